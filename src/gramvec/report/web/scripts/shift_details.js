// What a comparison found of one term: its shift, its course over the groups, and passages from each.

import { termLink } from "address.js";
import { courseChart } from "course_chart.js";
import { html } from "dom.js";
import { detailsOf, shiftOf } from "findings.js";
import { offer } from "loading.js";

const chance = (name, value) => (value < 0.001 ? `${name} < 0.001` : `${name} = ${value.toFixed(3)}`);

export function shiftPanel(term) {
  const found = shiftOf(term);
  if (!found || found.p === null) {
    return html("p", { class: "finding" }, "This term was not tested: it is too rare in at least one group.");
  }
  const { level, groups, ordered } = offer.comparison;
  const [shift, low, high] = [found.shift, found.low, found.high].map((number) => number.toFixed(2));
  const sentence = html(
    "p",
    {},
    html("strong", {}, found.differs ? "Its use differs. " : "No difference beyond chance. "),
    `The shift is ${shift} (${low} to ${high}); ${chance("p", found.p)}, ${chance("q", found.q)}.`,
    groups.length > 2 && (found.trend_q ?? 1) < level &&
      ` It has a trend from the first group to the last (${chance("q", found.trend_q)}).`,
  );
  const course = detailsOf("course", term);
  const shifts = course.map((point) => ({ ...point, value: point.shift }));
  const rates = course.map((point) => ({ group: point.group, value: point.per_million }));
  const charts = course.length > 0 && groups.length > 2 && [
    courseChart(`Shift from ${groups[0]}`, shifts, ordered),
    courseChart("Uses in a million words", rates, ordered),
  ];
  return html("div", { class: "finding" }, sentence, charts && html("div", { class: "charts" }, charts));
}

/** The neighbours that are nearer in this group than in the others. */
export function gainedChips(view, term, group) {
  const links = detailsOf("gained", term)
    .filter((row) => row.group === group)
    .map((row) => termLink(view, row.neighbor));
  return links.length > 0 && [html("h5", {}, "Nearer here than elsewhere"), html("p", { class: "chips" }, links)];
}

export function passagesPanel(term, groups) {
  const passages = detailsOf("passages", term);
  if (!passages.length) {
    const advice = "Only the listed terms have passages here. In Python, comparison.examples(term) gives any term’s.";
    return html("p", { class: "passages note" }, advice);
  }
  const quotation = ({ before, match, after, document }) =>
    html("blockquote", { dir: "auto" }, before, html("mark", {}, match), after, html("cite", {}, document));
  const column = (group) => {
    const quotations = passages.filter((passage) => passage.group === group).map(quotation);
    return quotations.length > 0 && html("section", {}, html("h5", { dir: "auto" }, group), quotations);
  };
  const columns = html("div", { class: "columns" }, groups.map(column));
  return html("div", { class: "passages" }, html("h4", {}, "Passages"), columns);
}
