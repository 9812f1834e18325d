// Starts the explorer. The controls change the address, and the address decides what is shown.

import { addressOf, currentView, go, isLinkedTo } from "address.js";
import { analogyAnswer } from "analogy_view.js";
import { addCompletion } from "completion.js";
import { byId, pause } from "dom.js";
import { offer, open } from "loading.js";
import { neighborsAnswer } from "neighbors_view.js";
import { showShifts } from "shifts_list.js";

const COMPLETIONS = 8;
const ANALOGY = { a: "man", b: "king", c: "woman" };
const forms = { neighbors: byId("neighbors-form"), analogy: byId("analogy-form") };
let view;
let turn = 0;

async function show() {
  const asked = ++turn;
  const explorer = byId("explorer");
  view = currentView();
  explorer.setAttribute("aria-busy", true);
  setControls();
  await pause();
  const entries = await Promise.all(view.models.map(open));
  if (asked !== turn) return;
  fillInExamples(entries[0].model?.vocabulary);
  const { question, answer } = (view.view === "analogy" ? analogyAnswer : neighborsAnswer)(view, entries);
  const hadFocus = byId("answer").contains(document.activeElement);
  const lastQuestion = byId("question").textContent;
  byId("question").replaceChildren(...question.filter(Boolean));
  byId("answer").replaceChildren(...answer.filter(Boolean));
  if (hadFocus) byId("question").focus({ preventScroll: byId("question").textContent === lastQuestion });
  if (offer.comparison) showShifts(view);
  explorer.setAttribute("aria-busy", false);
}

function fillInExamples(vocabulary) {
  const examples = { term: offer.comparison?.orders.evidence[0] ?? vocabulary?.example() };
  const isBlank = view.view === "analogy" && !(view.a || view.b || view.c);
  if (isBlank && Object.values(ANALOGY).every((word) => vocabulary?.tokens.includes(word))) {
    Object.assign(examples, ANALOGY);
  }
  for (const [name, example] of Object.entries(examples)) {
    view[name] ||= example ?? "";
    const input = byId("explorer").querySelector(`input[name=${name}]`);
    if (input !== document.activeElement) input.value = view[name];
  }
}

function setControls() {
  for (const [name, form] of Object.entries(forms)) {
    form.hidden = (name === "analogy") !== (view.view === "analogy");
    const tab = byId(`${name}-tab`);
    tab.href = addressOf({ ...view, view: name === "analogy" ? name : "" });
    tab.setAttribute("aria-current", !form.hidden);
    for (const input of form.querySelectorAll("input")) input.value = view[input.name];
  }
  for (const box of byId("choices").elements) box.checked = view.models.includes(box.value);
}

/** Takes from each model in turn, so that all have a say. */
async function complete(text) {
  const entries = await Promise.all(view.models.map(open));
  const lists = entries.map(({ model }) => model?.vocabulary.complete(text, COMPLETIONS) ?? []);
  const inTurn = Array.from({ length: COMPLETIONS }, (_, at) => lists.map((list) => list[at])).flat();
  return [...new Set(inTurn.filter(Boolean))].slice(0, COMPLETIONS);
}

for (const form of Object.values(forms)) {
  const inputs = [...form.querySelectorAll("input")];
  for (const input of inputs) addCompletion(input, complete, () => form.requestSubmit());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const blank = inputs.find((input) => !input.value.trim());
    if (blank) blank.focus();
    else go({ ...view, ...Object.fromEntries(new FormData(form)), more: "" });
  });
}

byId("choices").addEventListener("change", (event) => {
  const models = [...byId("choices").elements].filter((box) => box.checked).map((box) => box.value);
  if (models.length) go({ ...view, models });
  else event.target.checked = true;
});

addEventListener("hashchange", show);
if (isLinkedTo()) byId("explorer").closest("section")?.scrollIntoView();
show();
