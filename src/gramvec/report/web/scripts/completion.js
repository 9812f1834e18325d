// The list of completions under a search box, by mouse, touch or keyboard.

import { html } from "dom.js";

/** `complete(text)` promises tokens; `onPick()` is called once the box holds the one that was picked. */
export function addCompletion(input, complete, onPick) {
  const list = input.nextElementSibling;
  let active = -1;
  let turn = 0;

  function show(tokens) {
    turn++;
    const option = (token, at) => html("li", { role: "option", id: `${list.id}-${at}`, dir: "auto" }, token);
    list.replaceChildren(...tokens.map(option));
    list.hidden = !tokens.length;
    input.setAttribute("aria-expanded", !list.hidden);
    activate(-1);
  }

  function activate(at) {
    active = at;
    [...list.children].forEach((option, place) => option.setAttribute("aria-selected", place === at));
    input.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
  }

  function pick(option) {
    input.value = option.textContent;
    show([]);
    onPick();
  }

  input.addEventListener("input", async () => {
    const asked = ++turn;
    const tokens = input.value.trim() ? await complete(input.value) : [];
    if (asked === turn) show(tokens);
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || list.hidden) return;
    const count = list.children.length;
    if (event.key === "ArrowDown") activate((active + 1) % count);
    else if (event.key === "ArrowUp") activate((active > 0 ? active : count) - 1);
    else if (event.key === "Escape") show([]);
    else if (event.key === "Enter" && active >= 0) pick(list.children[active]);
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", () => show([]));
  input.form.addEventListener("submit", () => show([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the box would lose the focus first
  list.addEventListener("click", (event) => event.target.matches("li") && pick(event.target));
}
