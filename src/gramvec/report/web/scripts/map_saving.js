// Saves a map as it is zoomed, in the light colours that suit a paper.

import { html, svg } from "dom.js";

const PNG_SCALE = 3;

export function saveSvg(map, name) {
  download(addressOf(map), `${name}.svg`);
}

export async function savePng(map, name) {
  const image = html("img", { src: addressOf(map) });
  await image.decode();
  const canvas = html("canvas", { width: PNG_SCALE * image.width, height: PNG_SCALE * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  download(canvas.toDataURL(), `${name}.png`);
}

/** A copy that needs no style sheet. */
function addressOf(map) {
  const { width, height } = map.viewBox.baseVal;
  const copy = svg("svg", { width, height, viewBox: map.getAttribute("viewBox") });
  copy.append(svg("rect", { width, height, fill: "white" }));
  map.style.colorScheme = "light";
  for (const shape of map.querySelectorAll("circle, text:not(.crowded)")) {
    const [twin, style] = [shape.cloneNode(true), getComputedStyle(shape)];
    const names = shape.matches("text") ? ["fill", "font-family", "font-size", "font-weight"] : ["fill"];
    for (const name of names) twin.setAttribute(name, style.getPropertyValue(name));
    twin.textContent = shape.textContent.replace(/\p{Cc}/gu, " "); // XML has no control characters
    copy.append(twin);
  }
  map.style.colorScheme = "";
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
}

function download(href, name) {
  html("a", { href, download: name }).click();
}
