"""Step 1 of the paper, second half: runs of words that act as one term (equation 1)."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

import numpy as np

from se_builder.corpus.counting import save_array
from se_builder.corpus.grams import BREAK, END, LONGEST, Array, Grams
from se_builder.runtime.build import Build
from se_lint.english import (
    ADVERBS,
    AUXILIARIES,
    CONJUNCTIONS,
    CONTRACTIONS,
    DETERMINERS,
    LINKING_WORDS,
    PREPOSITIONS,
    PRONOUNS,
)

# These may stand inside a phrase, as in "ruby on rails" and "drag and drop".
CONNECTORS = LINKING_WORDS - {"an"} | {"or"}
# Function words that can also start or end a term: "next js", "drop down", "least privilege".
ALSO_IN_TERMS = frozenset(
    """above across all along already always among anyway around behind below beneath beside beyond despite
    dont down enough except few fewer inside last later least less many near never next none now off often
    once only onto out outside several shall soon still throughout till toward towards twice under unless up
    upon whatever""".split()  # noqa: SIM905  # se-lint: ignore dont
)
FILLERS = frozenset(
    """doing else even having however other own please quite rather really so though using
    where""".split()  # noqa: SIM905
)
FUNCTION_WORDS = (
    FILLERS
    | ADVERBS
    | AUXILIARIES
    | CONJUNCTIONS
    | CONNECTORS
    | CONTRACTIONS
    | DETERMINERS
    | PREPOSITIONS
    | PRONOUNS
) - ALSO_IN_TERMS
# Overlaps are settled in a few rounds. Only a long chain of ever commoner phrases would need more.
ROUNDS = 3


class Phrases:
    """What this step left in a folder. The arrays go by gram id."""

    def __init__(self, folder: Path) -> None:
        self.scores: Array = np.asarray(np.load(folder / "scores.npy", mmap_mode="r"))
        self.is_phrase: Array = np.asarray(np.load(folder / "is_phrase.npy", mmap_mode="r"))
        # Uses that are left once phrases are merged.
        self.counts: Array = np.asarray(np.load(folder / "counts.npy", mmap_mode="r"))
        self.streams = sorted(folder.glob("stream-*.npy"))


def among(grams: Grams, words: Collection[str]) -> Array:
    """For each word id, whether it is one of `words`."""
    return np.fromiter(map(words.__contains__, grams.words), bool, grams.word_count)


def phrase_scores(grams: Grams, discount: int) -> Array:
    """Equation 1 times the corpus's size, at the split of each run that holds together least."""
    scores = np.zeros(len(grams), np.float32)
    prefixes = np.concatenate([np.zeros(grams.word_count, np.int32), (grams.keys >> 32).astype(np.int32)])
    suffixes = np.zeros(len(grams), np.int32)
    for length in range(2, LONGEST + 1):
        ids = np.arange(*grams.level_starts[length - 1 : length + 1])
        last = grams.last_words[ids]
        suffixes[ids] = last if length == 2 else grams.extend(suffixes[prefixes[ids]], last)
        lefts, rights = [prefixes[ids]], [suffixes[ids]]
        while len(lefts) < length - 1:
            lefts.append(prefixes[lefts[-1]])
            rights.append(suffixes[rights[-1]])
        chance = np.zeros(len(ids))
        for left, right in zip(lefts, reversed(rights), strict=True):
            chance = np.maximum(chance, grams.counts[left].astype(float) * grams.counts[right])
        scores[ids] = (grams.counts[ids] - discount) / chance * grams.total
    return scores


def well_formed(grams: Grams, ids: Array) -> Array:
    """Question titles would otherwise give "how to" and "is there a way"."""
    is_function = among(grams, FUNCTION_WORDS)
    parts = grams.parts[ids]
    at_an_end = is_function[parts[:, 0]] | is_function[grams.last_words[ids]]
    inside = (is_function & ~among(grams, CONNECTORS))[parts].any(axis=1)
    return np.asarray(~at_an_end & ~inside)


def merge_phrases(stream: Array, grams: Grams, is_phrase: Array) -> Array:
    """Longer phrases go first. Of two of one length that overlap, the commoner wins."""
    merged = stream.copy()
    taken = np.zeros(len(stream), bool)
    for length, ids in reversed(list(enumerate(grams.locate(stream), 1))[1:]):
        starts = np.flatnonzero(is_phrase[ids])
        for _ in range(ROUNDS):
            starts = starts[~(taken[starts] | taken[starts + length - 1])]
            uses = grams.counts[ids[starts]]
            wins = np.ones(len(starts), bool)
            for gap in range(1, length):
                overlap = starts[gap:] - starts[:-gap] < length
                wins[:-gap] &= ~(overlap & (uses[gap:] > uses[:-gap]))
                wins[gap:] &= ~(overlap & (uses[gap:] <= uses[:-gap]))
            won = starts[wins]
            for offset in range(length):
                taken[won + offset] = True
                merged[won + offset] = BREAK if offset else ids[won]
    return np.asarray(merged[merged != BREAK])


def merge_shard(counted: Path, out: Path, path: Path) -> None:
    is_phrase = np.load(out / "is_phrase.npy")
    save_array(out / path.name, merge_phrases(np.load(path), Grams(counted), is_phrase))


def count_ids(streams: list[Path], size: int) -> Array:
    counts = np.zeros(size, np.int64)
    for path in streams:
        np.add.at(counts, np.load(path), 1)
    counts[END] = 0
    return counts


def find_phrases(build: Build, out: Path) -> None:
    counted = build.folder("count-software")
    grams = Grams(counted)
    scores = phrase_scores(grams, build.settings.phrase_discount)
    is_phrase = scores > build.settings.phrase_threshold
    is_phrase[is_phrase] = well_formed(grams, np.flatnonzero(is_phrase))
    np.save(out / "scores.npy", scores)
    np.save(out / "is_phrase.npy", is_phrase)
    build.map(partial(merge_shard, counted, out), grams.streams, "merging")
    np.save(out / "counts.npy", count_ids([out / path.name for path in grams.streams], len(grams)))
