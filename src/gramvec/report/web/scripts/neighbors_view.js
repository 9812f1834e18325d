// A term's neighbours in each chosen model, with a map of them.

import { termLink } from "address.js";
import { column, listLength, rankedList, sharedTokens, sideBySide, unknown } from "columns.js";
import { counted, html, quoted } from "dom.js";
import { offer } from "loading.js";
import { mapPanel } from "map_panel.js";
import { neighbors } from "queries.js";
import { gainedChips, passagesPanel, shiftPanel } from "shift_details.js";
import { plain } from "vocabulary.js";

const ON_MAP = innerWidth < 600 ? 30 : 50;
const RELATIVES = 5;

export function neighborsAnswer(view, entries) {
  const results = entries.map((entry) => {
    const row = entry.model?.vocabulary.find(view.term) ?? -1;
    return row < 0 ? { entry } : { entry, row, ...neighbors(entry.model, row, ON_MAP) };
  });
  const known = results.filter((result) => result.others);
  const listed = (result) => result.others.slice(0, listLength(view));
  const shared = sharedTokens(known.map(listed));
  const term = known.length ? known[0].entry.model.vocabulary.tokens[known[0].row] : view.term;
  const columns = results.map((result) =>
    result.others
      ? neighborsColumn(view, term, result, listed(result), shared)
      : unknown(result.entry, view.term, (token) => ({ ...view, term: token })),
  );
  const lists = sideBySide(view, columns, known.length);
  const map = known.length > 0 && mapPanel(view, known);
  const named = [quoted(term), plain(term) !== plain(view.term) && html("small", {}, " for ", quoted(view.term))];
  if (!offer.comparison) return { question: ["Nearest to ", ...named], answer: [lists, map] };
  return { question: named, answer: [shiftPanel(term), lists, passagesPanel(term, view.models), map] };
}

function neighborsColumn(view, term, { entry, row, relatives }, listed, shared) {
  const { vocabulary } = entry.model;
  const spelling = vocabulary.tokens[row];
  const count = vocabulary.counts?.[row];
  const remark = html("span", {}, spelling !== term && ["as ", quoted(spelling), " "], count > 0 && uses(count));
  const chips = relatives.slice(0, view.more ? Infinity : RELATIVES).map(({ token }) => termLink(view, token));
  return column(
    entry,
    remark,
    rankedList(view, vocabulary, listed, shared),
    offer.comparison && gainedChips(view, term, entry.name),
    chips.length > 0 && [html("h5", {}, "Its forms and phrases"), html("p", { class: "chips relatives" }, chips)],
  );
}

const uses = (count) => (count === 1 ? "1 use" : `${counted(count)} uses`);
