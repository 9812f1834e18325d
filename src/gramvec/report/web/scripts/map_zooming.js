// Zooming and moving a map: by dragging, pinching, Ctrl and the wheel, or the keys. A plain wheel scrolls the page.

const MOST_ZOOM = 12;
const STEP = 1.5;
const DRAG_PIXELS = 4; // less is a click
const ARROWS = { ArrowLeft: [0.1, 0], ArrowRight: [-0.1, 0], ArrowUp: [0, 0.1], ArrowDown: [0, -0.1] };

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Calls `draw({scale, left, top})` after each change. Places are shares of the map's width and height. */
export function addZooming(element, draw) {
  let camera = { scale: 1, left: 0, top: 0 };

  function move(dx, dy, scale = camera.scale) {
    camera = { scale, left: clamp(camera.left + dx, 1 - scale, 0), top: clamp(camera.top + dy, 1 - scale, 0) };
    element.classList.toggle("zoomed", scale > 1);
    draw(camera);
  }

  function zoom(factor, [x, y] = [0.5, 0.5]) {
    const scale = clamp(camera.scale * factor, 1, MOST_ZOOM);
    const growth = scale / camera.scale - 1;
    move((camera.left - x) * growth, (camera.top - y) * growth, scale);
  }

  function placeOf(event) {
    const box = element.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  }

  const pointers = new Map();
  let dragged = 0;
  element.addEventListener("pointerdown", (event) => {
    pointers.set(event.pointerId, event);
    dragged = 0;
  });
  element.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    pointers.set(event.pointerId, event);
    dragged += gap(before, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    const [[x0, y0], [x1, y1]] = [before, event].map(placeOf);
    if (other) zoom(gap(event, other) / (gap(before, other) || 1), placeOf(other));
    else move(x1 - x0, y1 - y0);
  });
  for (const ending of ["pointerup", "pointercancel", "pointerleave"]) {
    element.addEventListener(ending, (event) => pointers.delete(event.pointerId));
  }
  element.addEventListener("click", (event) => dragged > DRAG_PIXELS && event.preventDefault());
  element.addEventListener("dragstart", (event) => event.preventDefault());
  element.addEventListener("dblclick", (event) => zoom(STEP, placeOf(event)));
  element.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(Math.exp(-clamp(event.deltaY, -30, 30) / 100), placeOf(event));
  });
  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS && camera.scale > 1) move(...ARROWS[event.key]);
    else if (event.key === "+" || event.key === "=") zoom(STEP);
    else if (event.key === "-") zoom(1 / STEP);
    else return;
    event.preventDefault();
  });
  new ResizeObserver(() => draw(camera)).observe(element);
  return { zoomIn: () => zoom(STEP), zoomOut: () => zoom(1 / STEP) };
}

const gap = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
