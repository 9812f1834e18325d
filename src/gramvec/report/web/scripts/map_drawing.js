// Draws a map's points at one size and zoom. Labels keep their size, and those without room wait for a closer look.

import { setAttributes, svg } from "dom.js";

const MARGIN = { x: 44, y: 24 };
const LINE = 15;
const GAP = 7;
const LONGEST_LABEL = 32;

/** `points` have `x`, `y`, `cluster`, `token`, `cosine` and `href`, the most important first. */
export function mapDrawing(points, description) {
  const marks = points.map((point, at) => {
    const letters = [...point.token];
    const text = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL).join("")}…` : point.token;
    const dot = svg("circle", { r: at ? 3.5 : 5.5 });
    const label = svg("text", {}, text);
    const hint = svg("title", {}, `${point.token}: ${point.cosine.toFixed(2)}`);
    // The lists are the way in for a keyboard, so the map's fifty links are no stops for Tab.
    const link = svg("a", { href: point.href, tabindex: -1, class: at ? `cluster-${point.cluster}` : "centre" });
    link.append(hint, dot, label);
    return { ...point, link, dot, label };
  });
  const element = svg("svg", { class: "map", tabindex: 0, role: "group", "aria-label": description });
  element.append(...marks.map((mark) => mark.link));
  return { element, draw: (camera) => draw(element, marks, camera) };
}

function draw(element, marks, { scale, left, top }) {
  const { width, height } = element.getBoundingClientRect();
  if (!width) return;
  element.setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const mark of marks) mark.width ||= mark.label.getComputedTextLength();
  const places = marks.map(({ x, y }) => ({
    x: left * width + scale * (MARGIN.x + x * (width - 2 * MARGIN.x)),
    y: top * height + scale * (MARGIN.y + y * (height - 2 * MARGIN.y)),
  }));
  const taken = places.map(({ x, y }) => ({ x: x - 3, y: y - 3, width: 6, height: 6 }));
  const isInside = (box) => box.x > 2 && box.y > 2 && box.x + box.width < width - 2 && box.y + box.height < height - 2;
  marks.forEach((mark, at) => {
    const boxes = boxesAround(places[at], mark.width).filter(isInside);
    const free = boxes.find((box) => !taken.some((other) => overlap(box, other)));
    const box = free ?? boxes[0] ?? boxesAround(places[at], mark.width)[0];
    const isShown = Boolean(free) || at === 0;
    if (isShown) taken.push({ ...box, x: box.x - 3, width: box.width + 6 });
    mark.label.classList.toggle("crowded", !isShown);
    setAttributes(mark.dot, { cx: places[at].x.toFixed(1), cy: places[at].y.toFixed(1) });
    setAttributes(mark.label, { x: box.x.toFixed(1), y: (box.y + 0.77 * LINE).toFixed(1) });
  });
}

/** Right, left, above and below, and then the corners. */
function boxesAround({ x, y }, width) {
  const [right, left, centred] = [x + GAP, x - GAP - width, x - width / 2];
  const [level, above, below] = [y - LINE / 2, y - LINE - 4, y + 4];
  const corners = [x - 2, x + 2 - width].flatMap((across) => [[across, above], [across, below]]);
  const starts = [[right, level], [left, level], [centred, above], [centred, below], ...corners];
  return starts.map(([x, y]) => ({ x, y, width, height: LINE }));
}

function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
