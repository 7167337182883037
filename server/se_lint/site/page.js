// Loads the data, follows the address, and runs the search box.
"use strict";

const RESULTS = 10;
const SLOW_MS = 8000;

// The prefix keeps the address of a term such as "view" from naming an element.
const [query, popup, results, hint, statusLine, view, credit] = "query popup results hint status view credit"
  .split(" ")
  .map((name) => document.getElementById(`site-${name}`));
const siteTitle = document.title;
const parts = new Map();
let index, perPart;

function receiveIndex(data) {
  index = new Index(data.lines);
  perPart = data.perPart;
  credit.textContent = data.credit;
  if (!popup.hidden) search();
}

function receivePart({ part, rows }) {
  parts.set(part, rows);
}

// A file that is cut short loads without an error, so only what it delivers counts.
async function load(src, hasArrived) {
  if (hasArrived()) return;
  await new Promise((done) => document.head.append(element("script", { src, onload: done, onerror: done })));
  if (!hasArrived()) throw new Error(`${src} could not be loaded.`);
}

async function senseOf(concept, asked) {
  const part = Math.floor(concept / perPart);
  await load(`data/part-${part}.js`, () => parts.has(part));
  const [kinds, related, links] = parts.get(part)[concept % perPart];
  const texts = index.forms(concept);
  const sources = new Map(links.filter(([, source]) => source));
  const forms = kinds.map(([kind, uses], at) => ({ text: texts[at], kind, uses, source: texts[sources.get(at)] }));
  const form = forms.find(({ text }) => text === asked) ?? forms.find(({ text }) => fold(text) === fold(asked));
  return { term: texts[0], forms, form, related: related.map((other) => index.term(other)) };
}

async function contentFor(asked, senseTerm) {
  await load("data/index.js", () => index);
  if (!asked) return homeView(index);
  const senses = await Promise.all(index.exactly(asked).map((concept) => senseOf(concept, asked)));
  if (!senses.length) return missingView(asked, index.search(asked, RESULTS).map(({ concept }) => index.term(concept)));
  const isTerm = ({ form }) => form.kind === "term";
  senses.sort((a, b) => isTerm(b) - isTerm(a) || (isTerm(a) ? 0 : b.form.uses - a.form.uses));
  return conceptView(asked, senses, senses.find(({ term }) => term === senseTerm) ?? senses[0]);
}

function decoded(text) {
  try {
    return decodeURIComponent(text).trim().slice(0, 200);
  } catch {
    return text.slice(0, 200);
  }
}

// Where each entry of the history was left. The browser would restore that before the entry is drawn.
history.scrollRestoration = "manual";
const scrolled = new Map();
let shownEntry;
let latestShowing = 0;

async function show() {
  const showing = ++latestShowing;
  const tell = (...message) => showing === latestShowing && statusLine.replaceChildren(...message);
  const retry = element("button", { onclick: show }, "Try again");
  const [asked, senseTerm] = location.hash.slice(1).split("&sense=").map(decoded);
  if (!history.state) history.replaceState(Math.random(), "");
  tell("Loading…");
  const slow = setTimeout(tell, SLOW_MS, "Still loading…", retry);
  try {
    const content = await contentFor(asked, senseTerm);
    if (showing !== latestShowing) return;
    tell();
    scrolled.set(shownEntry, scrollY);
    view.replaceChildren(...content);
    document.title = asked ? `${asked} · ${siteTitle}` : siteTitle;
    // The link that had the focus is gone, and a screen reader should say where this is.
    if (popup.hidden) (asked ? view.querySelector("h1") : query).focus({ preventScroll: true });
    shownEntry = history.state;
    scrollTo(0, scrolled.get(shownEntry) ?? 0);
  } catch (error) {
    tell(error.message, retry);
  } finally {
    clearTimeout(slow);
  }
}

function go(address) {
  openPopup(false);
  if (address !== (location.hash || "#")) history.pushState(null, "", address);
  show();
}

function openPopup(open) {
  popup.hidden = !open;
  query.ariaExpanded = String(open && !results.hidden);
  if (!open) select(null);
}

function select(item) {
  for (const other of results.children) other.ariaSelected = String(other === item);
  query.setAttribute("aria-activedescendant", item?.id ?? "");
}

// No result is selected at first, so Enter takes what was typed and never opens a mere guess.
function search() {
  const typed = query.value.trim();
  const matches = index?.search(typed, RESULTS) ?? [];
  const options = matches.map(({ concept, form }, at) => {
    const term = index.term(concept);
    const onclick = () => go(form === term ? addressOf(term) : addressOf(form, term));
    const properties = { id: `site-result-${at}`, role: "option", onclick };
    return element("li", properties, element("span", {}, term), form !== term && element("small", {}, form));
  });
  results.replaceChildren(...options);
  results.hidden = !options.length;
  select(null);
  openPopup(true);
  if (!typed) hint.textContent = "Type a term, an abbreviation or a misspelling, such as k8s.";
  else if (!index) hint.textContent = "The thesaurus has not loaded yet.";
  else if (matches.some(({ form }) => fold(form) === fold(typed))) hint.textContent = "";
  else hint.textContent = options.length ? "No exact match. These are close." : "Not found, and nothing is close.";
}

function onKey(event) {
  if (event.isComposing) return;
  const current = results.querySelector("[aria-selected=true]");
  if (event.key === "Escape" && !popup.hidden) openPopup(false);
  else if (event.key === "Enter") {
    if (current) current.click();
    else if (query.value.trim()) go(addressOf(query.value.trim()));
    else search();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    if (popup.hidden) search();
    if (event.key === "ArrowDown") select(current?.nextSibling ?? results.firstChild);
    else select(current?.previousSibling ?? results.lastChild);
  } else return;
  event.preventDefault();
}

const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

addEventListener("popstate", show);
addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href^='#']");
  if (!link || hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"));
});
addEventListener("keydown", (event) => {
  // After other text, a slash is part of a term: TCP/IP.
  if (event.key !== "/" || hasModifier(event) || (event.target === query && query.selectionStart > 0)) return;
  event.preventDefault();
  query.focus();
  query.select();
});
query.addEventListener("input", search);
query.addEventListener("keydown", onKey);
query.addEventListener("blur", () => openPopup(false));
// Keeps the focus in the box, or the list would close before the click.
popup.addEventListener("mousedown", (event) => event.preventDefault());
show();
