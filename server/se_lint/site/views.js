// What each kind of page shows. Terms enter the page only as text nodes.
"use strict";

const KINDS = ["term", "variant", "alias", "abbreviation", "inflection", "misspelling"];
const RELATIONS = {
  variant: "is another spelling of",
  alias: "is another name for",
  abbreviation: "stands for",
  inflection: "is a form of",
  misspelling: "is a misspelling of",
};
const FEATURED = 40;

function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

function svgElement(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

const heading = (text) => element("h1", { tabIndex: -1 }, text);
const note = (text) => element("p", { className: "quiet" }, text);
const card = (title, ...children) => element("section", {}, element("h2", {}, title), ...children);
const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
const items = (links) => links.map((link) => element("li", {}, link));
const chips = (title, links) => (links.length ? card(title, element("ul", { className: "chips" }, items(links))) : "");

// The address of a form, or of one of its senses.
const addressOf = (form, sense) => `#${encodeURIComponent(form)}${sense ? `&sense=${encodeURIComponent(sense)}` : ""}`;
const linkTo = (term) => element("a", { href: addressOf(term) }, element("span", {}, term));

function homeView(index) {
  const all = [...index.lines.keys()];
  const rich = all.filter((concept) => concept < 50 * FEATURED && /^[^\t]*[A-Z].*\t.*\t/.test(index.lines[concept]));
  const featured = (rich.length < FEATURED ? all : rich).slice(0, FEATURED);
  return [
    heading("The words of software, and how people write them"),
    note(`${counted(all.length, "term")} in ${counted(index.keys.length, "form")}. Press / to search; typos are fine.`),
    chips("Most used", featured.map((concept) => linkTo(index.term(concept)))),
  ];
}

function missingView(asked, closeTerms) {
  return [
    heading("Not found"),
    note(`“${asked}” is not in the thesaurus${closeTerms.length ? "" : ", and nothing is close to it"}.`),
    chips("Close matches", closeTerms.map(linkTo)),
  ];
}

// `senses` are the concepts that have the form that was asked for, and `shown` is one of them.
function conceptView(asked, senses, shown) {
  const { term, forms, related, form } = shown;
  const uses = forms.reduce((sum, each) => sum + each.uses, 0);
  const relation = RELATIONS[form.kind];
  const senseLinks = senses.map((sense) =>
    element(
      "a",
      { href: addressOf(asked, sense.term), ariaCurrent: sense === shown ? "page" : null },
      element("span", {}, sense.term),
      " ",
      element("small", {}, `${sense.form.kind}, ${counted(sense.form.uses, "use")}`),
    ),
  );
  const graph = related.length ? graphOf(term, related) : note("The thesaurus knows of none.");
  return [
    heading(term),
    relation ? element("p", { className: "lead" }, element("b", {}, asked), ` ${relation} ${term}.`) : "",
    note(`${counted(uses, "use")} in ${counted(forms.length, "form")}`),
    senses.length > 1 ? chips(`${senses.length} senses`, senseLinks) : "",
    element("div", { className: "columns" }, card("Related terms", graph), card("Forms", formsTable(forms))),
  ];
}

function formsTable(forms) {
  const top = Math.log1p(Math.max(1, ...forms.map((form) => form.uses)));
  const sorted = [...forms].sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.uses - a.uses);
  const rows = sorted.map(({ text, kind, uses, source }) => {
    const origin = element("small", { className: "kind" }, source ? `${kind}, from ${source}` : kind);
    const bar = element("div", { className: "bar", style: `width: ${(100 * Math.log1p(uses)) / top}%` });
    return element(
      "tr",
      { className: kind },
      element("th", { scope: "row" }, element("span", {}, text), " ", origin),
      element("td", { className: "uses" }, uses.toLocaleString(), bar),
    );
  });
  const head = [element("th", { scope: "col" }, "Form"), element("th", { scope: "col", className: "uses" }, "Uses")];
  return element("table", {}, element("thead", {}, element("tr", {}, head)), element("tbody", {}, rows));
}

// The term in the middle, and its related terms on both sides. A side's rows are all of one height.
function graphOf(term, related) {
  const half = Math.ceil(related.length / 2);
  const [left, right] = [related.slice(0, half), related.slice(half)];
  const nodes = (terms) => element("ul", {}, items(terms.map(linkTo)));
  const edges = (terms, from, to) =>
    svgElement(
      "svg",
      { viewBox: "0 0 2 2", preserveAspectRatio: "none", "aria-hidden": true },
      ...terms.map((_, row) => {
        const y = (2 * row + 1) / terms.length;
        return svgElement("path", { d: `M${from} 1C1 1 1 ${y} ${to} ${y}` });
      }),
    );
  const middle = element("strong", {}, term);
  return element("div", { className: "graph" }, nodes(left), edges(left, 2, 0), middle, edges(right, 0, 2), nodes(right));
}
