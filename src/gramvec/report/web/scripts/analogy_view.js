// A is to B as C is to what, by each chosen model.

import { column, listLength, rankedList, sharedTokens, sideBySide, unknown } from "columns.js";
import { counted, quoted } from "dom.js";
import { analogy } from "queries.js";

const PLACES = ["a", "b", "c"];

export function analogyAnswer(view, entries) {
  if (!PLACES.every((place) => view[place])) return { question: ["Name three terms."], answer: [] };
  const results = entries.map((entry) => {
    const rows = PLACES.map((place) => entry.model?.vocabulary.find(view[place]) ?? -1);
    const lacking = PLACES[rows.indexOf(-1)];
    return { entry, lacking, found: lacking ? null : analogy(entry.model, rows, listLength(view)) };
  });
  const lists = results.map((result) => result.found).filter(Boolean);
  const columns = results.map(({ entry, lacking, found }) => {
    if (!found) return unknown(entry, view[lacking], (token) => ({ ...view, [lacking]: token }));
    const { vocabulary } = entry.model;
    const remark = `Among ${counted(vocabulary.tokens.length)} tokens`;
    return column(entry, remark, rankedList(view, vocabulary, found, sharedTokens(lists)));
  });
  return {
    question: [quoted(view.a), " is to ", quoted(view.b), " as ", quoted(view.c), " is to …"],
    answer: [sideBySide(view, columns, lists.length)],
  };
}
