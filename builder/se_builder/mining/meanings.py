"""A vector for every candidate form, however rare, from the mean of its contexts.

Skip-gram learns little about a form seen a dozen times, and nothing about a run of words that is no phrase.
The mean of a form's contexts is mapped into the trained space by a regression fitted on frequent words.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from se_builder.build import Build
from se_builder.grams import END, Array, Grams
from se_builder.mining.definitions import load_definitions
from se_builder.mining.usage import Usage
from se_builder.phrases import FUNCTION_WORDS, Phrases, among, well_formed
from se_builder.vectors import Space, load_spaces

Vectors = NDArray[np.float32]

WINDOW = 4
SAMPLED_USES = 400
# A context word commoner than this share of the corpus counts for less.
COMMON_SHARE = 1e-3
# With this many uses, the trained vector has half of the weight that it can reach.
HALF_TRUST_USES = 40
TRAINED_WEIGHT = 0.3
RIDGE = 0.15
FITTED_FORMS = 30_000
BLOCK = 50_000


class Meanings:
    def __init__(self, folder: Path) -> None:
        self.ids: Array = np.load(folder / "ids.npy")
        # Unit rows, or zero for a form seen with no context. Half precision, to spare memory.
        self.vectors: NDArray[np.float16] = np.load(folder / "vectors.npy")

    def of(self, ids: Array | list[int]) -> Vectors:
        """The vectors of these grams; zero for one that has none."""
        rows = np.minimum(np.searchsorted(self.ids, ids), len(self.ids) - 1)
        return np.asarray(self.vectors[rows] * (self.ids[rows] == ids)[:, None], np.float32)


def run(build: Build, out: Path) -> None:
    grams = Grams(build.folder("count-software"))
    ids = _candidates(build, grams)
    spaces = load_spaces(build.folder("vectors"))
    np.save(out / "ids.npy", ids)
    if spaces:
        vectors = _induce(grams, ids, max(spaces, key=lambda space: len(space.ids)), build.settings.seed)
    else:
        vectors = np.zeros((len(ids), 1), np.float16)
    np.save(out / "vectors.npy", vectors)


def _induce(grams: Grams, ids: Array, space: Space, seed: int) -> Array:
    trained = _evened_out(space)
    vectors = _mean_contexts(grams, ids, space, trained, np.random.default_rng(seed))

    rows = space.rows(ids)
    uses = np.where(rows >= 0, space.counts[rows], 0)
    fitted = np.argsort(-uses, kind="stable")[: min(FITTED_FORMS, np.count_nonzero(uses))]
    mean = vectors[fitted].mean(axis=0)
    contexts = (vectors[fitted] - mean).astype(np.float64)
    spread = contexts.T @ contexts
    # The ridge keeps the noise in a rare form's few contexts from being magnified.
    ridge = (RIDGE * np.trace(spread) / len(spread) + 1e-9) * np.eye(len(spread))
    mapping = np.linalg.solve(spread + ridge, contexts.T @ trained[rows[fitted]]).astype(np.float32)

    trust = (TRAINED_WEIGHT * uses / (uses + HALF_TRUST_USES)).astype(np.float32)[:, None]
    result = np.zeros(vectors.shape, np.float16)
    for start in range(0, len(ids), BLOCK):
        block = slice(start, start + BLOCK)
        induced = unit((vectors[block] - mean) @ mapping) * vectors[block].any(axis=1, keepdims=True)
        result[block] = unit((1 - trust[block]) * induced + trust[block] * trained[rows[block]])
    return result


def _evened_out(space: Space) -> Vectors:
    """Damps the few directions that tell only the kind of text, which would make all chat words alike."""
    frequent = space.vectors[np.argsort(-space.counts, kind="stable")[:FITTED_FORMS]].astype(np.float64)
    mean = frequent.mean(axis=0)
    variances, directions = np.linalg.eigh((frequent - mean).T @ (frequent - mean))
    scaling = (directions / (variances + 0.1 * variances.mean() + 1e-9) ** 0.25).astype(np.float32)
    return unit((space.vectors - mean.astype(np.float32)) @ scaling)


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9), np.float32)


def _candidates(build: Build, grams: Grams) -> Array:
    """Words seen twice, and the runs of words that might be a name."""
    usage = Usage(build.folder("usage"))
    wanted = (usage.alone + 2 * usage.as_noun >= 4) | Phrases(build.folder("phrases")).is_phrase
    wanted[wanted] = well_formed(grams, np.flatnonzero(wanted))
    wanted[: grams.word_count] = grams.counts[: grams.word_count] >= [
        3 - word.isalpha() for word in grams.words
    ]
    names = (grams.find(definition.name) for definition in load_definitions(build.folder("definitions")))
    wanted[[number for number in names if number is not None]] = True
    # The markers stay, so that the table is never empty.
    wanted[: END + 1] = True
    return np.flatnonzero(wanted).astype(np.int32)


def _mean_contexts(
    grams: Grams, ids: Array, space: Space, trained: Vectors, random: np.random.Generator
) -> Vectors:
    words = len(grams.words)
    word_rows = space.rows(np.arange(words))
    is_context = (word_rows >= 0) & ~among(grams, FUNCTION_WORDS)
    weights = (COMMON_SHARE / (COMMON_SHARE + grams.counts[:words] / grams.total)).astype(np.float32)
    row_of = np.zeros(len(grams.counts), np.int32)
    row_of[ids] = np.arange(len(ids))
    chance = np.zeros(len(grams.counts), np.float32)
    chance[ids] = SAMPLED_USES / np.maximum(1, grams.counts[ids])
    chance[: END + 1] = 0

    sums = np.zeros((len(ids), trained.shape[1]), np.float32)
    for path in grams.streams:
        stream = np.load(path)
        document = np.cumsum(stream == END, dtype=np.int32)
        places = np.flatnonzero(is_context[stream])
        for length, found in enumerate(grams.locate(stream), start=1):
            starts = np.flatnonzero(random.random(len(found), np.float32) < chance[found])
            if not len(starts) or not len(places):
                continue
            before = np.searchsorted(places, starts)[:, None] - np.arange(1, WINDOW + 1)
            after = np.searchsorted(places, starts + length)[:, None] + np.arange(WINDOW)
            window = np.hstack([before, after])
            near = places[np.clip(window, 0, len(places) - 1)]
            inside = (window >= 0) & (window < len(places)) & (document[near] == document[starts, None])
            forms, form_of_use = np.unique(row_of[found[starts]], return_inverse=True)
            context = stream[near[inside]]
            cells = (np.repeat(form_of_use, inside.sum(axis=1)), word_rows[context])
            sums[forms] += sparse.csr_array((weights[context], cells), (len(forms), len(trained))) @ trained
    for start in range(0, len(ids), BLOCK):
        sums[start : start + BLOCK] = unit(sums[start : start + BLOCK])
    return sums
