// The answers of `gramvec neighbors` and `gramvec analogy`.

import { areKin, wordsOf } from "kinship.js";

/** The `count` nearest other tokens, and apart from them the term's forms and phrases that lie as near. */
export function neighbors(model, row, count) {
  const words = wordsOf(model.vocabulary.tokens[row]);
  const found = { others: [], relatives: [] };
  for (const neighbor of model.nearest(model.unit(row))) {
    if (neighbor.row !== row) found[areKin(words, wordsOf(neighbor.token)) ? "relatives" : "others"].push(neighbor);
    if (found.others.length === count) break;
  }
  return found;
}

/** The tokens nearest to b - a + c, apart from those three. */
export function analogy(model, rows, count) {
  const [a, b, c] = rows.map((row) => model.unit(row));
  const found = [];
  for (const neighbor of model.nearest(b.map((number, at) => number - a[at] + c[at]))) {
    if (!rows.includes(neighbor.row)) found.push(neighbor);
    if (found.length === count) break;
  }
  return found;
}
