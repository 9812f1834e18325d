// One model's answer as a column, for neighbours and analogies alike.

import { addressOf, termLink } from "address.js";
import { counted, html, quoted } from "dom.js";
import { offer } from "loading.js";

const SUGGESTIONS = 6;

export const listLength = (view) => (view.more ? 30 : 10);

export function column(entry, remark, ...content) {
  const heading = html("header", {}, html("h4", { dir: "auto" }, entry.title), html("span", { class: "note" }, remark));
  return html("section", { class: "column" }, heading, ...content);
}

/** `shared` has the tokens to mark as being in another column too. */
export function rankedList(view, vocabulary, found, shared) {
  const item = ({ row, token, cosine }) => {
    const kind = vocabulary.kind(row);
    return html(
      "li",
      { class: shared.has(token) && "shared" },
      html("span", {}, termLink(view, token), (kind === "tag" || kind === "synset") && html("small", {}, kind)),
      html("span", { class: "bar", style: `--share: ${Math.max(cosine, 0).toFixed(3)}` }),
      html("span", { class: "cosine" }, cosine.toFixed(2)),
    );
  };
  return html("ol", { class: "ranked" }, found.map(item));
}

export function sharedTokens(lists) {
  const tokens = lists.flat().map((neighbor) => neighbor.token);
  return new Set(tokens.filter((token, at) => tokens.indexOf(token) < at));
}

/** Why a model has no answer. `changed(token)` is the view with a suggestion in the text's place. */
export function unknown(entry, text, changed) {
  if (entry.problem) return column(entry, "", html("p", { class: "unknown" }, entry.problem));
  const { vocabulary } = entry.model;
  const held = offer.comparison ? "terms that are common enough in this group" : "tokens here";
  const among = vocabulary.tokens.length < entry.size ? "commonest tokens, which the page holds" : held;
  const link = (token) => html("a", { href: addressOf(changed(token)), dir: "auto" }, token);
  const links = vocabulary.suggest(text, SUGGESTIONS).map(link);
  return column(
    entry,
    "",
    html("p", { class: "unknown" }, quoted(text), ` is not among the ${counted(vocabulary.tokens.length)} ${among}.`),
    links.length > 0 && [html("h5", {}, "Did you mean"), html("p", { class: "chips suggestions" }, links)],
  );
}

/** The columns, with a key and a link to longer or shorter lists. */
export function sideBySide(view, columns, answered) {
  const other = addressOf({ ...view, more: view.more ? "" : "1" });
  const key = html(
    "p",
    { class: "note key" },
    html("span", {}, "Numbers are cosines."),
    answered > 1 && html("span", {}, html("strong", {}, "Bold"), " is in another list too."),
    html("a", { href: other }, view.more ? "Show fewer" : "Show more"),
  );
  const grid = html("div", { class: "columns" }, columns);
  return html("div", { class: "lists", style: `--columns: ${columns.length}` }, grid, answered > 0 && key);
}
