// A model's tokens: finding one as people type it, completing it, and suggesting others.

const KINDS = { w: "word", p: "phrase", t: "tag", s: "synset" };
const UNSPACED = "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const SPACE_IN_UNSPACED = new RegExp(` (?=[${UNSPACED}])|(?<=[${UNSPACED}]) `, "gu");

/** Without the differences that keyboards make: letter case, curly apostrophes, wide letters, `_` for a space. */
export function plain(text) {
  const composed = text.normalize("NFKC").replaceAll("İ", "i").toLowerCase();
  return composed.replace(/[’‘ʼ]/g, "'").replace(/[\s_]+/g, " ").trim();
}

/** Letters and digits only, so that it is the same however a model has parted the words. */
function key(text) {
  if (/^[a-z]+( [a-z]+)*$/.test(text)) return text; // most tokens, and much quicker
  const words = plain(text).replace(/\p{Cf}/gu, "").replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
  return words.trim().replace(SPACE_IN_UNSPACED, "") || plain(text);
}

export class Vocabulary {
  #keys;

  constructor(tokens, kinds, counts) {
    Object.assign(this, { tokens, kinds, counts });
  }

  get keys() {
    return (this.#keys ??= this.tokens.map(key));
  }

  kind(row) {
    return KINDS[this.kinds[row]];
  }

  /** The row of the spelling that is most like the text, or -1. */
  find(text) {
    for (const spelling of [text, text.replaceAll("_", " ").trim()]) {
      const row = this.tokens.indexOf(spelling);
      if (row >= 0) return row;
    }
    const tidied = plain(text);
    for (const wanted of [key(text), key(tidied.replace(/'s\b/g, ""))]) {
      const rows = this.#rowsWhere((other) => other === wanted);
      if (rows.length) return rows.find((row) => plain(this.tokens[row]) === tidied) ?? rows[0];
    }
    return -1;
  }

  /** Tokens that begin so: the text itself, then the commonest. */
  complete(text, count) {
    const start = key(text) + (/\s$/.test(text) ? " " : "");
    const rows = this.#commonestFirst(this.#rowsWhere((other) => other.startsWith(start)));
    const whole = rows.filter((row) => this.keys[row] === start);
    return [...new Set([...whole, ...rows.slice(0, count)])].slice(0, count).map((row) => this.tokens[row]);
  }

  /** For a text that is no token: near spellings, then its own words, then tokens that begin with it. */
  suggest(text, count) {
    const wanted = key(text);
    const allowed = wanted.length > 4 ? 2 : 1;
    const near = this.#commonestFirst(this.#rowsWhere((other) => isWithin(wanted, other, allowed)));
    const rows = [...near.filter((row) => isWithin(wanted, this.keys[row], 1)), ...near].slice(0, 2 * count);
    const words = wanted.split(" ", count).map((word) => this.keys.indexOf(word)).filter((row) => row >= 0);
    const tokens = [...rows, ...words].map((row) => this.tokens[row]);
    return [...new Set([...tokens, ...this.complete(text, count)])].slice(0, count);
  }

  /** A token to begin with. The very commonest are function words, whose neighbours say little. */
  example() {
    const start = Math.min(300, this.tokens.length >> 2);
    return this.tokens.slice(start, 4 * start).find((token) => /^\p{L}{6,}$/u.test(token)) ?? this.tokens[start];
  }

  #rowsWhere(test) {
    const rows = [];
    const keys = this.keys;
    for (let row = 0; row < keys.length; row++) if (test(keys[row])) rows.push(row);
    return rows;
  }

  #commonestFirst(rows) {
    return this.counts ? rows.sort((one, other) => this.counts[other] - this.counts[one]) : rows;
  }
}

/** Whether so many edits turn one text into the other, from the places `i` and `j` on. A swap is one edit. */
function isWithin(one, other, edits, i = 0, j = 0) {
  if (Math.abs(one.length - i - (other.length - j)) > edits) return false;
  while (i < one.length && one[i] === other[j]) {
    i++;
    j++;
  }
  if (i === one.length || j === other.length) return true;
  if (edits === 0) return false;
  const swapped = one[i] === other[j + 1] && one[i + 1] === other[j];
  return (
    isWithin(one, other, edits - 1, i + 1, j + 1) ||
    isWithin(one, other, edits - 1, i + 1, j) ||
    isWithin(one, other, edits - 1, i, j + 1) ||
    (swapped && isWithin(one, other, edits - 1, i + 2, j + 2))
  );
}
