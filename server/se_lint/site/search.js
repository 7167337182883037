// Typo-tolerant search over every form. Concepts are numbered from the most used down.
"use strict";

const fold = (text) => text.toLowerCase().replace(/[-\s]+/g, " ").trim();

// One bit for each letter, which rules most forms out before their distance is computed.
function letterBits(text) {
  let bits = 0;
  for (let i = 0; i < text.length; i++) bits |= 1 << (text.charCodeAt(i) & 31);
  return bits;
}

function hasAtMostBits(bits, most) {
  for (let i = 0; i < most; i++) bits &= bits - 1;
  return bits === 0;
}

// Damerau-Levenshtein distances from the query to the key, and to the key's closest prefix.
function distances(query, key, most) {
  const length = Math.min(key.length, query.length + most);
  let twoBack = [];
  let previous = [];
  for (let j = 0; j <= length; j++) previous.push(j);
  for (let i = 1; i <= query.length; i++) {
    const row = [i];
    let least = i;
    for (let j = 1; j <= length; j++) {
      let cost = Math.min(previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (query[i - 1] === key[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && query[i - 1] === key[j - 2] && query[i - 2] === key[j - 1]) {
        cost = Math.min(cost, twoBack[j - 2] + 1);
      }
      row.push(cost);
      least = Math.min(least, cost);
    }
    if (least > most) return [Infinity, Infinity];
    twoBack = previous;
    previous = row;
  }
  return [length === key.length ? previous[length] : Infinity, Math.min(...previous)];
}

class Index {
  constructor(lines) {
    this.lines = lines ? lines.split("\n") : [];
    this.keys = lines ? lines.toLowerCase().replaceAll("-", " ").split(/[\t\n]/) : [];
    this.bits = Int32Array.from(this.keys, letterBits);
    this.owners = new Int32Array(this.keys.length);
    for (let at = 0, key = 0, concept = 0; at < lines.length; at++) {
      const code = lines.charCodeAt(at);
      if (code === 10) concept++;
      if (code === 9 || code === 10) this.owners[++key] = concept;
    }
  }

  forms(concept) {
    return this.lines[concept].split("\t");
  }

  term(concept) {
    return this.forms(concept)[0];
  }

  // The concepts that have the form, the one that it names coming first.
  exactly(form) {
    const key = fold(form);
    const found = new Set();
    for (let at = this.keys.indexOf(key); at >= 0; at = this.keys.indexOf(key, at + 1)) found.add(this.owners[at]);
    const closeness = (concept) => (this.term(concept) === form) + (fold(this.term(concept)) === key);
    return [...found].sort((a, b) => closeness(b) - closeness(a));
  }

  // The best concepts for what was typed, each with the form that matched.
  search(typed, limit) {
    const query = fold(typed);
    const most = query.length < 4 ? 0 : query.length < 7 ? 1 : 2;
    const wanted = letterBits(query);
    const best = new Map();
    let starting = 0;
    for (let at = 0; query && at < this.keys.length; at++) {
      const key = this.keys[at];
      const concept = this.owners[at];
      const isTerm = at === 0 || this.owners[at - 1] !== concept;
      let penalty = Infinity;
      if (key === query) penalty = isTerm ? -200 : -100;
      else if (starting >= 20 * limit || !hasAtMostBits(wanted & ~this.bits[at], most)) continue;
      else if (key.startsWith(query)) [penalty, starting] = [isTerm ? 0 : 2, starting + 1];
      else if (key.includes(` ${query}`)) penalty = 5;
      else if (most && key.length >= query.length - most) {
        const [whole, prefix] = distances(query, key, most);
        penalty = Math.min(whole <= most ? 1 + 4 * whole : Infinity, prefix <= 1 ? 8 + 4 * prefix : Infinity);
      }
      // Each step of the penalty outweighs a doubling of the concept's rank.
      const score = penalty + Math.log2(concept + 2);
      if (score < (best.get(concept)?.score ?? Infinity)) best.set(concept, { concept, at, score });
    }
    return [...best.values()]
      .sort((a, b) => a.score - b.score)
      .slice(0, limit)
      .map(({ concept, at }) => ({ concept, form: this.forms(concept)[at - this.owners.lastIndexOf(concept - 1, at) - 1] }));
  }
}
