"use strict";
// Tokens reach the page only through textContent, so none of them can become markup.
const KINDS = { w: "", p: "phrase", t: "tag", s: "synset" };
const MOST_SUGGESTIONS = 8;
const byId = (id) => document.getElementById(id);
const fold = (text) => text.normalize("NFKC").toLowerCase().replace(/[\s_]+/g, " ").trim();

const models = JSON.parse(byId("lookups").textContent);
for (const model of models) {
  model.queries = model.tokens.slice(0, model.near.length);
  model.folded = model.queries.map(fold);
}

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function tokenButton(token) {
  const button = element("button", token);
  button.addEventListener("click", () => {
    byId("query").value = token;
    show();
  });
  return button;
}

function neighborItem(model, place, hundredths) {
  const token = model.tokens[place];
  const name = element("span", "", "token");
  name.append(place < model.queries.length ? tokenButton(token) : element("span", token));
  const bar = element("span", "", "bar");
  bar.style.setProperty("--share", Math.max(hundredths, 0) / 100);
  const item = document.createElement("li");
  item.append(name, element("small", KINDS[model.kinds[place]]), bar, element("span", (hundredths / 100).toFixed(2), "number"));
  return item;
}

function show() {
  const model = models[byId("model").selectedIndex];
  const typed = byId("query").value;
  const key = fold(typed);
  const place = model.queries.includes(typed) ? model.queries.indexOf(typed) : key ? model.folded.indexOf(key) : -1;
  const longer = model.queries.filter((_, at) => at !== place && model.folded[at].startsWith(key));
  const found = place < 0 ? [] : model.near[place].map((near, at) => neighborItem(model, near, model.cosines[place][at]));
  const count = (number) => number.toLocaleString("en");
  byId("status").textContent =
    place >= 0 ? `Nearest to “${model.tokens[place]}”, by cosine`
    : key ? `“${typed.trim()}” is not among the tokens on this page.`
    : "Type a word or phrase, or pick one.";
  byId("suggestions").replaceChildren(...(place < 0 ? longer.slice(0, MOST_SUGGESTIONS).map(tokenButton) : []));
  byId("found").replaceChildren(...found);
  byId("scope").textContent =
    `The page holds the ${count(model.queries.length)} commonest words and phrases, with their neighbours among the ${count(model.searched)} commonest.`;
}

byId("lookup").addEventListener("input", show);
byId("lookup").addEventListener("submit", (event) => event.preventDefault());
// The very commonest words are function words, whose neighbours say little.
byId("query").value = models[0].queries[Math.min(300, models[0].queries.length >> 1)];
show();
