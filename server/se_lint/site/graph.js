// Draws a concept's synonym graph: the term in the middle, and the other forms fanned out on its two sides.
"use strict";

const MOST_NODES = 36;
const ROW = 30;
const REACH = 110;
const STEP = 34;
const LETTER = 8;

function svgElement(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

// A spanning tree from the term. A form that no edge reaches hangs from the term itself.
function branchesOf(nodes, links) {
  const seen = new Set([0]);
  const grow = (node) => {
    const next = links.flatMap(([a, b]) => (a === node.number ? [b] : b === node.number ? [a] : []));
    const children = nodes.filter((other) => next.includes(other.number) && !seen.has(other.number));
    for (const child of children) seen.add(child.number);
    node.children = children;
    for (const child of children) grow(child);
    node.leaves = Math.max(1, children.reduce((sum, child) => sum + child.leaves, 0));
    return node;
  };
  const branches = grow(nodes[0]).children;
  for (const node of nodes) {
    if (!seen.has(node.number) && seen.add(node.number)) branches.push(grow(node));
  }
  return branches;
}

function layOut(nodes, links) {
  const sides = [
    { sign: 1, rows: 0, branches: [] },
    { sign: -1, rows: 0, branches: [] },
  ];
  for (const branch of branchesOf(nodes, links)) {
    const side = sides[1].rows < sides[0].rows ? sides[1] : sides[0];
    side.branches.push(branch);
    side.rows += branch.leaves;
  }
  Object.assign(nodes[0], { x: 0, y: 0, sign: 0 });
  const reach = Math.max(REACH, (nodes[0].text.length * LETTER) / 2 + STEP);
  for (const { sign, rows, branches } of sides) {
    const place = (siblings, parent, top) => {
      for (const node of siblings) {
        const y = top + (node.leaves * ROW) / 2;
        const bow = 0.55 + 0.45 * Math.cos((Math.PI * y) / (rows * ROW));
        const x = parent.sign ? parent.x + sign * (parent.text.length * LETTER + 2 * STEP) : sign * reach * (0.3 + bow);
        place(node.children, Object.assign(node, { x, y, sign, parent }), top);
        top += node.leaves * ROW;
      }
    };
    place(branches, nodes[0], (-rows * ROW) / 2);
  }
}

function drawGraph(forms, links) {
  const mostUsed = forms.slice(1).sort((a, b) => b.uses - a.uses).slice(0, MOST_NODES - 1);
  const nodes = forms.filter((form, at) => !at || mostUsed.includes(form)).map((form) => ({ ...form }));
  layOut(nodes, links);
  const top = Math.max(...nodes.map((node) => node.uses));
  const radius = (node) => 4 + 9 * (Math.log1p(node.uses) / Math.log1p(top || 1)) ** 2;
  const edges = nodes.slice(1).map(({ x, y, kind, parent }) =>
    svgElement("line", { class: kind, x1: parent.x, y1: parent.y, x2: x, y2: y }),
  );
  const dots = nodes.map((node) => {
    const gap = radius(node) + 5;
    const label = node.sign
      ? { x: node.x + node.sign * gap, y: node.y + 5, "text-anchor": node.sign > 0 ? "start" : "end" }
      : { x: 0, y: -gap - 3, "text-anchor": "middle" };
    return svgElement(
      "g",
      { class: node.kind },
      svgElement("title", {}, `${node.text}: ${node.kind}, ${node.uses.toLocaleString()} uses`),
      svgElement("circle", { cx: node.x, cy: node.y, r: radius(node) }),
      svgElement("text", label, node.text),
    );
  });
  const ends = nodes.map((node) => node.x + node.sign * (node.text.length * LETTER + 24));
  const [left, right] = [Math.min(-REACH, ...ends), Math.max(REACH, ...ends)];
  const width = Math.max(520, right - left);
  const height = 2 * Math.max(50, ...nodes.map((node) => Math.abs(node.y) + ROW));
  const viewBox = `${(left + right - width) / 2} ${-height / 2} ${width} ${height}`;
  const label = `Synonym graph of ${forms[0].text}`;
  return svgElement("svg", { viewBox, role: "img", "aria-label": label }, ...edges, ...dots);
}
