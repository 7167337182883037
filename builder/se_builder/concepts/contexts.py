"""What its contexts say of each word and run of words: its use as a name, its capitals, and its meaning.

Skip-gram learns little about a form seen a dozen times, and nothing about a run of words that is no phrase.
So the mean of a form's contexts is mapped into the trained space, by a regression fitted on frequent words.
"""

import re
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from se_builder.concepts.definitions import load_definitions
from se_builder.corpus.grams import END, Array, Grams
from se_builder.runtime.build import Build
from se_builder.terms.phrases import FUNCTION_WORDS, Phrases, among, well_formed
from se_builder.terms.vectors import Space, load_spaces
from se_lint.text.tokens import TOKEN

USAGE_FILE = "usage.npz"
# What follows one of these is a noun phrase.
# se-lint: ignore-next-line -- a list of words
NOUN_OPENERS = frozenset("a an the my your our its in on of for with from into via using about".split())  # noqa: SIM905
CASES = ("lower", "capitalized", "upper", "mixed", "starts a sentence")
WITH_A_CAPITAL = re.compile(r"[ \t\n(/`][a-z]*+[A-Z][^\s(/]*")


class GramUsage:
    def __init__(self, folder: Path) -> None:
        with np.load(folder / USAGE_FILE) as arrays:
            # By gram id: uses with punctuation or a function word on both sides.
            self.alone: Array = arrays["alone"]
            # Those of them that follow an article or a preposition.
            self.as_noun: Array = arrays["as_noun"]
            # By word id: the uses in lower case, Capitalized in mid-sentence, UPPER and miXed.
            self.cases: Array = arrays["cases"]


def count_usage(build: Build, out: Path) -> None:
    grams = Grams(build.folder("count-software"))
    alone, as_noun = np.zeros((2, len(grams.counts)), np.int32)
    is_edge, is_opener = among(grams, FUNCTION_WORDS), among(grams, NOUN_OPENERS)
    is_edge[: END + 1] = True
    for path in grams.streams:
        stream = np.load(path)
        found, is_noun = _standing_alone(grams.locate(stream), is_edge[stream], is_opener[stream])
        np.add.at(alone, found, 1)
        np.add.at(as_noun, found[is_noun], 1)

    cases = np.zeros((len(grams.words), len(CASES)), np.int32)
    ids = grams.word_ids
    for counts in build.map(_count_cases, build.shards("software"), "letter case"):
        known = [(ids[word], case, n) for (word, case), n in counts.items() if word in ids]
        rows = np.array(known, np.int32).reshape(-1, 3)
        cases[rows[:, 0], rows[:, 1]] += rows[:, 2]
    cases[:, 0] = np.maximum(0, grams.counts[: grams.word_count] - cases.sum(axis=1))
    np.savez(out / USAGE_FILE, alone=alone, as_noun=as_noun, cases=cases[:, :-1])


def _standing_alone(located: list[Array], edge: Array, opener: Array) -> tuple[Array, Array]:
    opens = np.roll(edge, 1) & ~edge
    closes = np.roll(edge, -1) & ~edge
    after_opener = np.roll(opener, 1)
    found, is_noun = [], []
    for extra, ids in enumerate(located):
        places = np.flatnonzero(opens & np.roll(closes, -extra) & (ids > 0))
        found.append(ids[places])
        is_noun.append(after_opener[places])
    return np.concatenate(found), np.concatenate(is_noun)


def _count_cases(shard: Path) -> Counter[tuple[str, int]]:
    text = "\n" + shard.read_text(encoding="utf-8").replace(". ", "\t").replace("? ", "\t")
    counts: Counter[tuple[str, int]] = Counter()
    for found, uses in Counter(WITH_A_CAPITAL.findall(text)).items():
        if (token := TOKEN.match(found, 1)) and not token[0].islower():
            counts[token[0].lower().removesuffix("()"), CASES.index(_case_of(token[0], found[0]))] += uses
    return counts


def _case_of(written: str, before: str) -> str:
    if written.isupper():
        return "upper"
    if written != written.capitalize():
        return "mixed"
    return "starts a sentence" if before in "\t\n" else "capitalized"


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


def induce_meanings(build: Build, out: Path) -> None:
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
    usage = GramUsage(build.folder("usage"))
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
