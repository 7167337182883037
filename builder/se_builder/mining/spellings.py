"""The search from the other side: spelling neighbours first, then their likeness in meaning."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from rapidfuzz.distance import OSA
from symspellpy import SymSpell, Verbosity
from symspellpy.editdistance import AbstractDistanceComparer, DistanceAlgorithm, EditDistance

from se_builder.build import Build
from se_builder.grams import Grams
from se_builder.mining.meanings import BLOCK, Meanings

FILE = "neighbours.tsv"
# A word seen once has no meaning to compare, so it needs a very common neighbour, one slip away.
SEEN_ONCE_FILE = "seen-once.tsv"
SEEN_ONCE_RATIO = 2000
SHORTEST_SEEN_ONCE = 6
# A neighbour has at least this many times the word's uses.
MIN_RATIO = 4
MIN_NEIGHBOUR_USES = 12
SHORTEST_WITH_TWO_SLIPS = 5
LONGEST = 30
# In choosing the best neighbour, the natural logarithm of its uses is weighed against these.
COST_OF_EDIT = 5.0
WORTH_OF_MEANING = 14.0
MOST_CANDIDATES = 8
TASKS = 2


def run(build: Build, out: Path) -> None:
    folder = build.folder("count-software")
    grams = Grams(folder)
    meanings = Meanings(build.folder("meanings"))
    found = build.map(partial(_spelling_neighbours, folder), range(TASKS), "spelling neighbours")
    words, neighbours, edits = np.array([row for rows in found for row in rows], np.int32).reshape(-1, 3).T
    similarity = np.zeros(len(words), np.float32)
    for start in range(0, len(words), BLOCK):
        block = slice(start, start + BLOCK)
        similarity[block] = np.einsum("ij,ij->i", meanings.of(words[block]), meanings.of(neighbours[block]))
    score = np.log(grams.counts[neighbours]) - COST_OF_EDIT * edits + WORTH_OF_MEANING * similarity
    order = np.lexsort((neighbours, -score, words))
    best = order[np.unique(words[order], return_index=True)[1]]
    is_repeated = grams.counts[words[best]] > 1
    for name, chosen in ((FILE, best[is_repeated]), (SEEN_ONCE_FILE, best[~is_repeated])):
        rows = (
            (grams.words[words[at]], grams.words[neighbours[at]], f"{similarity[at]:.3f}") for at in chosen
        )
        (out / name).write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")


def load_spelling_neighbours(folder: Path) -> dict[str, str]:
    """For each word with a much commoner one near it in spelling, the likeliest one. Commonest first."""
    text = "".join((folder / name).read_text(encoding="utf-8") for name in (FILE, SEEN_ONCE_FILE))
    return {word: neighbour for word, neighbour, _ in map(str.split, text.splitlines())}


class _CompiledDistance(AbstractDistanceComparer):  # type: ignore[misc]
    """symspellpy's own distance is written in Python, and would take most of the time."""

    def distance(self, one: str, other: str, limit: int) -> int:
        distance = OSA.distance(one, other, score_cutoff=limit)
        return distance if distance <= limit else -1


def _spelling_neighbours(folder: Path, task: int) -> list[tuple[int, int, int]]:
    grams = Grams(folder)
    ids = {w: n for n, w in enumerate(grams.words) if w.isalpha() and w.isascii() and 2 < len(w) <= LONGEST}
    uses = {word: int(grams.counts[number]) for word, number in ids.items()}
    return [(ids[word], ids[neighbour], edits) for word, neighbour, edits in _search(uses, task)]


def _search(uses: dict[str, int], task: int) -> Iterator[tuple[str, str, int]]:
    """Words come commonest first, so the index holds just those common enough for the word at hand."""
    comparer = EditDistance(DistanceAlgorithm.USER_PROVIDED, _CompiledDistance())
    index = SymSpell(max_dictionary_edit_distance=2, prefix_length=9, distance_comparer=comparer)
    words = list(uses)
    indexed = 0
    for word in words[task::TASKS]:
        while uses[words[indexed]] >= max(MIN_NEIGHBOUR_USES, MIN_RATIO * uses[word]):
            index.create_dictionary_entry(words[indexed], uses[words[indexed]])
            indexed += 1
        is_repeated = uses[word] > 1
        if is_repeated or len(word) >= SHORTEST_SEEN_ONCE:
            edits = 2 if is_repeated and len(word) >= SHORTEST_WITH_TWO_SLIPS else 1
            for found in index.lookup(word, Verbosity.ALL, edits)[:MOST_CANDIDATES]:
                if is_repeated or found.count >= SEEN_ONCE_RATIO:
                    yield word, found.term, found.distance
