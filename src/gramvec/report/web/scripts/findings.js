// A comparison's tables, which `comparison_page.py` wrote column by column.

import { offer } from "loading.js";

function rowsOf(table, term) {
  const row = (at) => Object.fromEntries(Object.entries(table).map(([name, values]) => [name, values[at]]));
  const rows = [];
  for (let at = table.term.indexOf(term); at >= 0; at = table.term.indexOf(term, at + 1)) rows.push(row(at));
  return rows;
}

export const shiftOf = (term) => rowsOf(offer.comparison.shifts, term)[0];

/** `name` is course, passages or gained. Only listed terms have them. */
export const detailsOf = (name, term) => rowsOf(offer.comparison.details[name], term);
