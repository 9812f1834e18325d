// A small chart of one value for each group, with its interval if it has one.

import { html, svg } from "dom.js";

const [WIDTH, HEIGHT] = [360, 150];
const [LEFT, TOP, BOTTOM] = [40, 10, 126];
const LETTER_WIDTH = 6.5;

/** `points` have `group`, `value` and perhaps `low` and `high`. A value is null where the term is too rare. */
export function courseChart(title, points, areOrdered) {
  const ceiling = roundedUp(Math.max(...points.map((point) => point.high ?? point.value)));
  const slot = (WIDTH - LEFT) / points.length;
  const x = (point) => LEFT + slot * (points.indexOf(point) + 0.5);
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * value) / ceiling;
  const known = points.filter((point) => point.value !== null);
  const described = (point) => `${point.group}: ${shortly(point.value)}`;

  const grid = [0, ceiling / 2, ceiling].flatMap((value) => [
    svg("path", { class: "axis", d: `M${LEFT} ${y(value)}H${WIDTH}` }),
    svg("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, shortly(value)),
  ]);
  const longest = Math.max(...points.map((point) => point.group.length));
  const every = Math.ceil((LETTER_WIDTH * longest) / slot); // so that names do not run together
  const names = points
    .filter((_, at) => at % every === 0)
    .map((point) => svg("text", { x: x(point), y: HEIGHT - 7, "text-anchor": "middle" }, point.group));
  const line = areOrdered && svg("polyline", { points: known.map((point) => [x(point), y(point.value)]).join(" ") });
  const intervals = known
    .filter((point) => point.high > point.low)
    .map((point) => svg("path", { class: "whisker", d: `M${x(point)} ${y(point.low)}V${y(point.high)}` }));
  const dots = known.map((point) =>
    svg("circle", { cx: x(point), cy: y(point.value), r: 3.5 }, svg("title", {}, described(point))),
  );

  const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": known.map(described).join("; ") };
  const chart = svg("svg", attributes, grid, names, intervals, line, dots);
  return html("figure", { class: "chart" }, html("figcaption", {}, title), chart);
}

const shortly = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3, notation: "compact" });

function roundedUp(value) {
  if (!(value > 0)) return 1;
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10].find((step) => step * unit >= value);
}
