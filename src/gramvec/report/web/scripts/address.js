// A view lives in the page's address, so that it can be linked to, and reload and Back keep it.

import { html } from "dom.js";
import { offer } from "loading.js";

const PREFIX = "#explore?";
const TEXTS = ["view", "term", "a", "b", "c", "map", "more", "order"];

export const isLinkedTo = () => location.hash.startsWith(PREFIX);

let query = "";

/** The view that the address names. A jump to a section has none, and keeps the last one in its history entry. */
export function currentView() {
  if (isLinkedTo()) query = location.hash.slice(PREFIX.length);
  else query = history.state?.query ?? query;
  history.replaceState({ query }, "");
  const given = new URLSearchParams(query);
  const models = offer.models.map((entry) => entry.name).filter((name) => given.getAll("model").includes(name));
  const texts = Object.fromEntries(TEXTS.map((name) => [name, given.get(name) ?? ""]));
  return { ...texts, models: models.length ? models : offer.chosen };
}

export function addressOf(view) {
  const texts = TEXTS.filter((name) => view[name]).map((name) => [name, view[name]]);
  return PREFIX + new URLSearchParams([...texts, ...view.models.map((name) => ["model", name])]);
}

export function go(view) {
  location.hash = addressOf(view);
}

export const termAddress = (view, term) => addressOf({ ...view, view: "", term, more: "" });

export function termLink(view, term) {
  return html("a", { href: termAddress(view, term), class: "token", dir: "auto" }, term);
}
