// A model's vectors, searched in the form in which `packing.py` wrote them.

import { Vocabulary } from "vocabulary.js";

const FIRST_LETTER = 63;
const LETTERS = 64;
const ZERO = (LETTERS * LETTERS) / 2;
// Without its fine letter, a number is off by this standard deviation.
const COARSE_ERROR = LETTERS / Math.sqrt(12);
const ERRORS_ALLOWED = 5;

export class Model {
  constructor(pieces) {
    const { dim, tokens, kinds, counts, squares } = JSON.parse(pieces.at(-1));
    this.dim = dim;
    this.vocabulary = new Vocabulary(tokens, kinds, counts);
    this.lengths = new Float64Array(squares.map((square) => Math.sqrt(square) || Infinity));
    this.blocks = pieces.slice(0, -1).map((piece) => new TextEncoder().encode(piece));
    this.rowsInBlock = (this.blocks[0]?.length ?? 0) / 2 / dim;
  }

  /** A row's vector, at length 1. */
  unit(row, vector = new Float64Array(this.dim)) {
    const block = this.blocks[Math.floor(row / this.rowsInBlock)];
    const coarse = (row % this.rowsInBlock) * this.dim;
    const fine = coarse + block.length / 2;
    for (let at = 0; at < this.dim; at++) {
      const number = (block[coarse + at] - FIRST_LETTER) * LETTERS + (block[fine + at] - FIRST_LETTER) - ZERO;
      vector[at] = number / this.lengths[row];
    }
    return vector;
  }

  /** Every row as `{row, token, cosine}`, the nearest to `target` first. Only those that are read get sorted. */
  *nearest(target) {
    const length = Math.sqrt(dot(target, target)) || 1;
    const direction = target.map((number) => number / length);
    const estimates = this.#estimates(direction);
    for (let given = 0, wanted = 128; given < estimates.length; given = wanted, wanted *= 8) {
      yield* this.#best(direction, estimates, wanted).slice(given);
    }
  }

  /** Each row's cosine, from its coarse letters alone. */
  #estimates(direction) {
    const estimates = new Float64Array(this.lengths.length);
    this.blocks.forEach((block, at) => {
      const first = at * this.rowsInBlock;
      multiply(block, direction, estimates.subarray(first, first + this.rowsInBlock));
    });
    const sum = direction.reduce((total, number) => total + number);
    const offset = sum * (FIRST_LETTER * LETTERS + ZERO - (LETTERS - 1) / 2);
    for (let row = 0; row < estimates.length; row++) {
      estimates[row] = (estimates[row] * LETTERS - offset) / this.lengths[row];
    }
    return estimates;
  }

  /** Reads in full every row that could be among the best, given the error of its estimate. */
  #best(direction, estimates, count) {
    const doubt = (row) => (ERRORS_ALLOWED * COARSE_ERROR) / this.lengths[row];
    const atLeast = new Float64Array(estimates.length);
    for (let row = 0; row < estimates.length; row++) atLeast[row] = estimates[row] - doubt(row);
    const bar = nthLargest(atLeast, count);
    const found = [];
    const vector = new Float64Array(this.dim);
    for (let row = 0; row < estimates.length; row++) {
      if (estimates[row] + doubt(row) < bar) continue;
      found.push({ row, token: this.vocabulary.tokens[row], cosine: dot(direction, this.unit(row, vector)) });
    }
    return found.sort((one, other) => other.cosine - one.cosine).slice(0, count);
  }
}

export function dot(one, other) {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += one[at] * other[at];
  return sum;
}

/** A matrix of bytes times a vector. Four rows at a time, so that no addition waits for the one before. */
function multiply(bytes, vector, products) {
  const dim = vector.length;
  const last = products.length - 1;
  for (let row = 0; row <= last; row += 4) {
    const [a, b, c, d] = [row, Math.min(row + 1, last), Math.min(row + 2, last), Math.min(row + 3, last)];
    const startA = a * dim, startB = b * dim, startC = c * dim, startD = d * dim;
    let sumA = 0, sumB = 0, sumC = 0, sumD = 0;
    for (let at = 0; at < dim; at++) {
      const number = vector[at];
      sumA += number * bytes[startA + at];
      sumB += number * bytes[startB + at];
      sumC += number * bytes[startC + at];
      sumD += number * bytes[startD + at];
    }
    products[a] = sumA;
    products[b] = sumB;
    products[c] = sumC;
    products[d] = sumD;
  }
}

function nthLargest(values, n) {
  if (n >= values.length) return -Infinity;
  // The n-th largest of a sample is no larger than that of all, and leaves few values to sort.
  const step = Math.max(1, Math.floor(Math.sqrt(values.length / n)));
  const sample = Float64Array.from({ length: Math.floor(values.length / step) }, (_, at) => values[at * step]);
  const floor = sample.sort().at(-n);
  return values.filter((value) => value >= floor).sort().at(-n);
}
