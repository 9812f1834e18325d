// The map of a term's neighbourhood in one model, with its buttons.

import { go, termAddress } from "address.js";
import { html } from "dom.js";
import { mapDrawing } from "map_drawing.js";
import { layOut } from "map_layout.js";
import { savePng, saveSvg } from "map_saving.js";
import { addZooming } from "map_zooming.js";

const CLUSTERS = 4;

/** `results` has the neighbours in each model that knows the term. */
export function mapPanel(view, results) {
  const { entry, row, others } = results.find((result) => result.entry.name === view.map) ?? results[0];
  if (others.length < 2) return null;
  const term = entry.model.vocabulary.tokens[row];
  const shown = [{ row, token: term, cosine: 1 }, ...others];
  const places = layOut(shown.map((point) => entry.model.unit(point.row)), CLUSTERS);
  const points = shown.map((point, at) => ({ ...point, ...places[at], href: termAddress(view, point.token) }));
  const { element, draw } = mapDrawing(points, `Map of the neighbours of ${term}. Plus and minus zoom; arrows move.`);
  const { zoomIn, zoomOut } = addZooming(element, draw);
  const button = (text, label, onclick) => html("button", { "aria-label": label, title: label, onclick }, text);
  const file = `${term} in ${entry.name}`;
  const tools = html(
    "span",
    { class: "tools" },
    button("+", "Zoom in", zoomIn),
    button("−", "Zoom out", zoomOut),
    button("SVG", "Save as SVG", () => saveSvg(element, file)),
    button("PNG", "Save as PNG", () => savePng(element, file)),
  );
  const caption = "Terms that are alike lie together and share a colour. The axes mean nothing.";
  const source = results.length > 1 ? modelMenu(view, results, entry) : html("span", { class: "note" }, entry.title);
  return html(
    "figure",
    { class: "map-panel" },
    html("header", {}, html("div", {}, html("h4", {}, `Map of the ${others.length} nearest`), source), tools),
    element,
    html("figcaption", { class: "note" }, caption),
  );
}

function modelMenu(view, results, chosen) {
  const option = ({ entry }) => html("option", { value: entry.name, selected: entry === chosen }, entry.title);
  const onchange = (event) => go({ ...view, map: event.target.value });
  return html("select", { "aria-label": "Shown on the map", onchange }, results.map(option));
}
