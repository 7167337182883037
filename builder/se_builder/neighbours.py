"""Step 4 of the paper: each term's closest terms in each slice, merged by equation 5."""

from functools import partial
from pathlib import Path

import numpy as np

from se_builder.build import Build
from se_builder.grams import BREAK, Array, positions_in
from se_builder.phrases import Phrases
from se_builder.vectors import Space, load_spaces, similarity

TERMS_PER_TASK = 4096
TERMS_PER_PRODUCT = 256
GROUP = 32


class Neighbours:
    """What this step left in a folder."""

    def __init__(self, folder: Path) -> None:
        self.ids: Array = np.load(folder / "ids.npy")
        # A row for each of `ids`: gram ids, closest first and padded with 0, and their scores.
        self.nearest: Array = np.load(folder / "nearest.npy")
        self.scores: Array = np.load(folder / "scores.npy")

    def of(self, gram: int) -> list[tuple[int, float]]:
        row = int(self.ids.searchsorted(gram))
        if row == len(self.ids) or self.ids[row] != gram:
            return []
        pairs = zip(self.nearest[row].tolist(), self.scores[row].tolist(), strict=True)
        return [(other, score) for other, score in pairs if other]


def largest(values: Array, count: int) -> Array:
    """The columns of each row's `count` largest values, in no order."""
    count = min(count, values.shape[1])
    return np.argpartition(values, -count, axis=1)[:, -count:]


def closest_rows(vectors: Array, queries: Array, count: int) -> Array:
    """For each query, the `count` rows with the largest dot product, in no order.

    They all lie in the `count` groups of rows with the largest maxima, so only those are searched.
    """
    groups = -(-len(vectors) // GROUP)
    products = np.full((TERMS_PER_PRODUCT, GROUP * groups), -np.inf, np.float32)
    found = []
    for start in range(0, len(queries), TERMS_PER_PRODUCT):
        block = queries[start : start + TERMS_PER_PRODUCT]
        scores = products[: len(block)]
        np.matmul(block, vectors.T, out=scores[:, : len(vectors)])
        best_groups = largest(scores.reshape(len(block), GROUP, groups).max(axis=1), count)
        rows = (best_groups[:, :, None] + groups * np.arange(GROUP)).reshape(len(block), -1)
        best = largest(np.take_along_axis(scores, rows, 1), min(count, len(vectors)))
        found.append(np.take_along_axis(rows, best, 1))
    return np.concatenate(found)


def candidates_in(space: Space, searched: Array, terms: Array, count: int) -> Array:
    """Each term's closest grams in one slice, itself among them; 0 where the slice lacks it."""
    candidates = np.zeros((len(terms), count + 1), np.int32)
    rows, term_rows = np.flatnonzero(positions_in(searched, space.ids) >= 0), space.rows(terms)
    present = term_rows >= 0
    if present.any():
        found = closest_rows(space.vectors[rows], space.vectors[term_rows[present]], count + 1)
        candidates[present, : found.shape[1]] = space.ids[rows[found]]
    return candidates


def rank_block(vectors: Path, out: Path, count: int, start: int) -> tuple[Array, Array]:
    spaces, searched = load_spaces(vectors), np.load(out / "ids.npy")
    terms = searched[start : start + TERMS_PER_TASK]
    candidates = np.sort(np.hstack([candidates_in(space, searched, terms, count) for space in spaces]))
    candidates[(np.diff(candidates, prepend=BREAK) == 0) | (candidates == terms[:, None])] = BREAK
    scores = similarity(spaces, np.repeat(terms, candidates.shape[1]), candidates.ravel())
    scores = scores.reshape(candidates.shape)
    # The gaps have no score, and NaN sorts last.
    order = np.argsort(-scores, kind="stable")[:, :count]
    return np.take_along_axis(candidates, order, 1), np.nan_to_num(np.take_along_axis(scores, order, 1))


def find_neighbours(build: Build, out: Path) -> None:
    vectors, count = build.folder("vectors"), build.settings.neighbours
    ids = np.unique(np.concatenate([np.empty(0, np.int32), *(space.ids for space in load_spaces(vectors))]))
    ids = ids[Phrases(build.folder("phrases")).counts[ids] >= build.settings.neighbour_min_count]
    np.save(out / "ids.npy", ids)
    blocks = build.map(partial(rank_block, vectors, out, count), range(0, len(ids), TERMS_PER_TASK), "blocks")
    np.save(out / "nearest.npy", np.concatenate([np.empty((0, count), np.int32), *(b[0] for b in blocks)]))
    np.save(out / "scores.npy", np.concatenate([np.empty((0, count), np.float32), *(b[1] for b in blocks)]))
