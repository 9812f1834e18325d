// The list of a comparison's shifted terms, beside the explorer.

import { addressOf, termAddress } from "address.js";
import { byId, html } from "dom.js";
import { shiftOf } from "findings.js";
import { offer } from "loading.js";

let shownOrder;

export function showShifts(view) {
  const list = byId("shifts");
  const order = view.order === "size" ? "size" : "evidence";
  const terms = offer.comparison.orders[order];
  // The list is kept while its order is, and with it the focus and the place to which it was scrolled.
  if (order !== shownOrder) list.replaceChildren(...items(terms.map(shiftOf)));
  shownOrder = order;
  list.querySelectorAll("a").forEach((link, at) => {
    link.href = termAddress(view, terms[at]);
    link.setAttribute("aria-current", terms[at] === view.term);
  });
  for (const name of Object.keys(offer.comparison.orders)) {
    byId(`by-${name}`).href = addressOf({ ...view, order: name });
    byId(`by-${name}`).setAttribute("aria-current", name === order);
  }
}

function items(shifts) {
  const widest = Math.max(...shifts.map(({ high }) => high)) || 1;
  const onclick = () => byId("question").scrollIntoView({ block: "nearest" });
  return shifts.map(({ term, shift, low, high }) => {
    const style = `--low: ${low / widest}; --at: ${shift / widest}; --high: ${high / widest}`;
    const interval = html("span", { class: "interval", style });
    const size = html("span", { class: "cosine" }, shift.toFixed(2));
    return html("li", {}, html("a", { onclick }, html("span", { dir: "auto" }, term), interval, size));
  });
}
