// What the page offers, and opening a model when it is first wanted. `shelf.py` has put each in the page or beside it.

import { byId, html, pause } from "dom.js";
import { Model } from "model.js";

export const offer = JSON.parse(byId("offer").textContent);
const opened = new Map();

/** Gives `{name, title, size, model}`, or `problem` in place of `model`. */
export function open(name) {
  if (!opened.has(name)) opened.set(name, read(offer.models.findIndex((entry) => entry.name === name)));
  return opened.get(name);
}

async function read(place) {
  const entry = offer.models[place];
  const pieces = await (entry.file ? piecesBeside(entry.file) : piecesInside(`model-${place}`));
  try {
    return { ...entry, model: new Model(pieces) };
  } catch {
    const problem = entry.file
      ? `This model is in the file ${decodeURIComponent(entry.file)}, which must lie beside the page.`
      : "The page's file is cut short, and lacks this model.";
    return { ...entry, problem };
  }
}

async function piecesInside(id) {
  while (document.readyState === "loading" && !byId(id)?.nextSibling) await pause(10);
  const comments = [...(byId(id)?.childNodes ?? [])];
  byId(id)?.remove();
  return comments.map((comment) => comment.data);
}

function piecesBeside(file) {
  return new Promise((resolve) => {
    const finish = () => {
      resolve(script.pieces);
      script.remove();
    };
    const script = html("script", { src: file, onload: finish, onerror: finish });
    document.head.append(script);
  });
}
