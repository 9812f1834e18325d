// Building elements. Strings become text nodes here and nowhere else, so no text of a user can become markup.

export const byId = (id) => document.getElementById(id);

/** `html("a", {href: "#x"}, "text", child)`. Attributes named `on…` are listeners; null and false are left out. */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isGiven(value)) element.setAttribute(name, value);
  }
}

function filled(element, attributes, children) {
  setAttributes(element, attributes);
  element.append(...children.flat().filter(isGiven));
  return element;
}

const isGiven = (value) => value !== null && value !== undefined && value !== false;

/** A term inside a sentence. Right-to-left text must not reorder what stands around it. */
export const quoted = (text) => html("q", {}, html("bdi", {}, text));

export const counted = (number) => number.toLocaleString("en");

/** Lets the browser paint, and take a key or a click. */
export const pause = (milliseconds = 0) => new Promise((resume) => setTimeout(resume, milliseconds));
