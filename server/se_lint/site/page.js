// The page: loading data, the search box, and the views. Terms enter the page only as text nodes.
"use strict";

const KINDS = ["term", "variant", "alias", "abbreviation", "inflection", "misspelling"];
const RESULTS = 10;
const FEATURED = 40;

const [query, results, view] = ["query", "results", "view"].map((id) => document.getElementById(id));
const siteTitle = document.title;
const parts = new Map();
let index, perPart;

function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

const note = (text) => element("p", { className: "quiet" }, text);
const card = (title, ...children) => element("section", {}, element("h2", {}, title), ...children);
const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

function linkTo(concept, ...more) {
  const term = index.forms(concept)[0];
  return element("a", { href: `#${encodeURIComponent(term)}` }, element("span", {}, term), ...more);
}

function chips(title, concepts) {
  const items = concepts.map((concept) => element("li", {}, linkTo(concept)));
  return items.length ? card(title, element("ul", { className: "chips" }, items)) : "";
}

function load(src) {
  const failed = () => view.replaceChildren(note(`${src} could not be loaded.`));
  return new Promise((onload) => document.head.append(element("script", { src, onload, onerror: failed })));
}

function receiveIndex(data) {
  index = new Index(data.lines);
  perPart = data.perPart;
  document.getElementById("credit").textContent = data.credit;
}

function receivePart({ part, rows }) {
  parts.set(part, rows);
}

async function detailsOf(concept) {
  const part = Math.floor(concept / perPart);
  if (!parts.has(part)) await load(`data/part-${part}.js`);
  const [kinds, related, links] = parts.get(part)[concept % perPart];
  const texts = index.forms(concept);
  const forms = kinds.map(([kind, uses], number) => ({ text: texts[number], kind, uses, number }));
  forms.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.uses - a.uses);
  return { forms, related, links };
}

function formsTable(forms) {
  const top = Math.log1p(Math.max(1, ...forms.map((form) => form.uses)));
  const rows = forms.map(({ text, kind, uses }) =>
    element(
      "tr",
      { className: kind },
      element("th", { scope: "row" }, text),
      element("td", { className: "kind" }, kind),
      element("td", { className: "uses" }, uses.toLocaleString()),
      element("td", { className: "bar" }, element("div", { style: `width: ${(100 * Math.log1p(uses)) / top}%` })),
    ),
  );
  const titles = [["Form"], ["Kind"], ["Uses", "uses"], ["Log scale"]];
  const head = titles.map(([title, className = ""]) => element("th", { scope: "col", className }, title));
  return element("table", {}, element("thead", {}, element("tr", {}, head)), element("tbody", {}, rows));
}

async function conceptView([concept, ...otherSenses], asked) {
  const { forms, related, links } = await detailsOf(concept);
  const uses = forms.reduce((sum, form) => sum + form.uses, 0);
  const kinds = KINDS.filter((kind) => forms.some((form) => form.kind === kind));
  const legend = kinds.map((kind) => element("span", { className: `kind ${kind}` }, kind));
  const graph = card("Synonym graph", drawGraph(forms, links), element("p", { className: "legend" }, legend));
  return [
    element("h1", {}, forms[0].text),
    note(`${counted(uses, "use")} in ${counted(forms.length, "form")}`),
    element(
      "div",
      { className: "columns" },
      element("div", {}, card("Forms", formsTable(forms))),
      element("div", {}, chips(`${asked} can stand for`, otherSenses), chips("Related terms", related), graph),
    ),
  ];
}

function homeView() {
  const all = [...index.lines.keys()];
  const rich = all.filter((concept) => concept < 50 * FEATURED && /^[^\t]*[A-Z].*\t.*\t/.test(index.lines[concept]));
  return [
    element("h1", {}, "The words of software, and how people write them"),
    note(`${counted(all.length, "term")} in ${counted(index.keys.length, "form")}. Press / to search; typos are fine.`),
    chips("Most used", (rich.length < FEATURED ? all : rich).slice(0, FEATURED)),
  ];
}

function missingView(asked) {
  const close = index.search(asked, RESULTS).map((match) => match.concept);
  return [element("h1", {}, asked), note("This is not in the thesaurus."), chips("Close matches", close)];
}

function askedTerm() {
  try {
    return decodeURIComponent(location.hash.slice(1)).slice(0, 200);
  } catch {
    return location.hash.slice(1, 200);
  }
}

async function show() {
  const asked = askedTerm();
  const found = index.exactly(asked);
  const content = !asked ? homeView() : found.length ? await conceptView(found, asked) : missingView(asked);
  if (asked !== askedTerm()) return;
  view.replaceChildren(...content);
  document.title = asked ? `${asked} · ${siteTitle}` : siteTitle;
  scrollTo(0, 0);
}

function openResults(open) {
  results.hidden = !open;
  query.ariaExpanded = String(open);
}

function select(item) {
  for (const other of results.children) other.ariaSelected = String(other === item);
  query.setAttribute("aria-activedescendant", item.id);
}

function search() {
  const items = index.search(query.value, RESULTS).map(({ concept, form }, at) => {
    const matched = form !== index.forms(concept)[0] && element("small", {}, form);
    return element("li", { id: `result-${at}`, role: "option" }, linkTo(concept, matched));
  });
  results.replaceChildren(...(items.length ? items : [element("li", { className: "none" }, "No such term")]));
  if (items.length) select(items[0]);
  openResults(query.value.trim() !== "");
}

function onKey(event) {
  const current = results.querySelector("[aria-selected=true]");
  if (event.key === "Escape") return openResults(false);
  if (!current || event.isComposing) return;
  if (event.key === "Enter") current.firstChild.click();
  else if (event.key === "ArrowDown") select(current.nextSibling ?? results.firstChild);
  else if (event.key === "ArrowUp") select(current.previousSibling ?? results.lastChild);
  else return;
  event.preventDefault();
  openResults(event.key !== "Enter");
}

load("data/index.js").then(() => {
  addEventListener("hashchange", show);
  addEventListener("click", (event) => event.target !== query && openResults(false));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === query) return;
    event.preventDefault();
    query.select();
    query.focus();
  });
  query.addEventListener("input", search);
  query.addEventListener("keydown", onKey);
  if (query.value) search();
  show();
});
