"""Counts pairs and triples of words, and finds the pairs that are mostly a typo (`more then`)."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from se_builder.corpus.counting import Frequent, count_runs
from se_builder.corpus.grams import BREAK, END, MARKERS, Array
from se_builder.lexicon.words import PAUSE_TOKEN, WordStream
from se_builder.runtime.build import Build
from se_lint.english import inflections
from se_lint.spelling.candidates import CandidateSearch, neighbour_tries
from se_lint.spelling.error_model import ErrorModel, skeleton
from se_lint.spelling.real_words import NEVER_DOUBLED, SELDOM_DOUBLED, PairRepair, usual_rate
from se_lint.thesaurus.lexicon import PAUSE, STEPS_PER_DOUBLING, TRUSTED, Entry, ngram_hash

MOST_WORDS = 262_142
PAUSE_ID = END + 1
# What the file has room for, at three bytes each.
MOST_PAIRS, MOST_TRIPLES = 1_750_000, 1_300_000


def _renumber(path: Path, numbers: Mapping[str, int]) -> NDArray[np.int32]:
    stream = WordStream.load(path)
    table = np.array([numbers.get(token.lower(), BREAK) for token in stream.tokens], np.int32)
    words: NDArray[np.int32] = table[stream.numbers]
    repeats_pause = np.zeros(len(words), bool)
    repeats_pause[1:] = (words[1:] == PAUSE_ID) & (words[:-1] == PAUSE_ID)
    return words[~repeats_pause]


def _commonest(rows: Array, most: int) -> Array:
    return rows if len(rows) <= most else rows[rows[:, 1] > np.partition(rows[:, 1], -most)[-most]]


class NgramCounts:
    def __init__(self, build: Build, streams: Sequence[Path], weights: Mapping[str, int]) -> None:
        """A stream that is named twice counts twice."""
        commonest = sorted(weights, key=lambda word: (-weights[word], word))[:MOST_WORDS]
        self._words = [*MARKERS, PAUSE, *commonest]
        numbers = {word: number for number, word in enumerate(self._words)} | {PAUSE_TOKEN: PAUSE_ID}
        with TemporaryDirectory(prefix=".", dir=build.work) as folder:
            files = {path: Path(folder, f"stream-{number}.npy") for number, path in enumerate(streams)}
            for path, file in files.items():
                np.save(file, _renumber(path, numbers))
            renumbered = [files[path] for path in streams]
            rows = count_runs(build, renumbered, Path(folder), 3, len(self._words), Frequent(uses=2))
        pairs, triples = np.split(rows, [np.searchsorted(rows[:, 0], len(self._words) << 32)])
        self._pair_keys = pairs[:, 0].copy()
        self._counted = {2: _commonest(pairs, MOST_PAIRS), 3: _commonest(triples, MOST_TRIPLES)}

    def items(self, size: int) -> Iterator[tuple[str, int]]:
        keys, counts, _ = self._counted[size].T
        last = [keys & 0xFFFFFFFF] if size == 3 else []
        pairs = self._pair_keys[(keys >> 32) - len(self._words)] if last else keys
        words = np.array(self._words, object)
        columns = [words[ids] for ids in (pairs >> 32, pairs & 0xFFFFFFFF, *last)]
        return zip(map(" ".join, zip(*columns, strict=True)), counts.tolist(), strict=True)

    def sections(self) -> dict[str, bytes]:
        hashes = np.fromiter((ngram_hash(text) for size in (2, 3) for text, _ in self.items(size)), np.uint32)
        counts = np.concatenate([self._counted[size][:, 1] for size in (2, 3)])
        # Where two hashes collide, the commoner n-gram comes first and is the one found.
        order = np.lexsort((-counts, hashes))
        hashes = hashes[order]
        steps = np.minimum(255, np.round(np.log2(counts[order] + 1) * STEPS_PER_DOUBLING))
        return {
            "speller.ngram-buckets": np.searchsorted(hashes >> 16, np.arange(65537)).astype("<u4").tobytes(),
            "speller.ngram-hashes": (hashes & 0xFFFF).astype("<u2").tobytes(),
            "speller.ngram-counts": steps.astype(np.uint8).tobytes(),
        }


# A long run holds them all in memory.
MOST_SUSPECT_PAIRS = 90_000
LEAST_USES_OF_MEANT_PAIR = 25
LEAST_RATIO = 20
COMMONEST_WORDS = 300
SPLIT_WORDS = 4000
LEAST_RATIO_FOR_JOINING = 150
# A confusion is measured in this many of the meant word's most telling pairs, each with so many uses.
MEASURED_PAIRS, LEAST_USES_TO_MEASURE = 10, 200
HIGHEST_RATE = 0.04


def _confusable(entries: Mapping[str, Entry], rates: ErrorModel) -> dict[str, dict[str, float]]:
    """For each common word, the real words that get typed in its place, and how often."""
    real = {
        word: entry.weight
        for word, entry in entries.items()
        if (entry.flags & TRUSTED or len(word) == 2)
        and entry.weight >= 100
        and (entry.dictionary or len(word) < 4)
    }
    neighbours = CandidateSearch([neighbour_tries(real)])
    commonest = nlargest(COMMONEST_WORDS, real, key=real.__getitem__)
    sound_alike = defaultdict(set)
    for word in commonest:
        sound_alike[word[0] + re.sub("[aeiou']", "", word[1:])].add(word)
    alike = {word: group for group in sound_alike.values() for word in group if len(word) > 3}

    confusable: dict[str, dict[str, float]] = defaultdict(dict)
    for word in real:
        others = {*neighbours.near(word, 1), *alike.get(word, ()), *inflections(word)}
        for other in others.intersection(real) - {word}:
            for meant, typed in ((word, other), (other, word)):
                if 0 < entries[meant].dictionary <= 50 and (len(typed) > 1 or typed == "a"):
                    confusable[meant][typed] = usual_rate(meant, typed, rates)
    return confusable


def _replaced(words: list[str], side: int, typed: str) -> str:
    return f"{words[0]} {typed}" if side else f"{typed} {words[1]}"


def _measured_rates(
    confusable: Mapping[str, Mapping[str, float]], entries: Mapping[str, Entry], pairs: Mapping[str, int]
) -> dict[str, float]:
    """Some words that sound alike (than, then) are confused far more often than the error model expects.

    Where a neighbour all but demands the meant word, a typo takes a like share of every phrase, and a
    far smaller one than the typed word has in the text at large.
    """
    phrases = defaultdict(list)
    for pair, uses in pairs.items():
        if uses >= LEAST_USES_TO_MEASURE and PAUSE not in (words := pair.split()):
            for side in (0, 1):
                phrases[words[side]].append((uses / entries[words[1 - side]].weight, uses, side, words))
    measured = {}
    for meant, found in sorted(phrases.items()):
        telling = nlargest(MEASURED_PAIRS, found)
        for typed, usual in confusable.get(meant, {}).items() if len(found) >= MEASURED_PAIRS else ():
            shares = [pairs.get(_replaced(words, side, typed), 0) / uses for _, uses, side, words in telling]
            low, middle, _ = quantiles(shares, method="inclusive")
            at_large = entries[typed].weight / entries[meant].weight
            is_steady = 2 * usual < middle < min(HIGHEST_RATE, at_large / 50) and low > middle / 3
            if is_steady and skeleton(typed) == skeleton(meant):
                measured[f"{meant}>{typed}"] = round(low, 5)
    return measured


def _split_apart(entries: Mapping[str, Entry], pairs: Mapping[str, int]) -> Iterator[str]:
    english = {word: entry for word, entry in entries.items() if 0 < entry.dictionary <= 35}
    for word in nlargest(SPLIT_WORDS, english, key=lambda word: english[word].weight):
        for cut in range(2, len(word) - 1):
            pair = f"{word[:cut]} {word[cut:]}"
            if english[word].weight >= LEAST_RATIO_FOR_JOINING * (pairs.get(pair, 0) + 3) and all(
                half in english for half in pair.split()
            ):
                yield pair


def suspect_pair_sections(
    entries: Mapping[str, Entry], pairs: Mapping[str, int], rates: ErrorModel
) -> dict[str, bytes]:
    confusable = _confusable(entries, rates)
    measured = _measured_rates(confusable, entries, pairs)
    for key, rate in measured.items():
        meant, typed = key.split(">")
        confusable[meant][typed] = rate
    expected: Counter[str] = Counter()
    readings = defaultdict(list)
    for pair, uses in pairs.items():
        words = pair.split()
        if uses < LEAST_USES_OF_MEANT_PAIR or PAUSE in words:
            continue
        for side, change in enumerate((PairRepair.FIRST, PairRepair.SECOND)):
            for typed, rate in confusable.get(words[side], {}).items():
                mistyped = _replaced(words, side, typed)
                seen = pairs.get(mistyped, 0)
                # A pair that is rarely a typo, or mostly meant as it stands, is not worth a look.
                if uses * rate > 0.002 and seen + 1 <= uses * max(1 / LEAST_RATIO, 4 * rate):
                    expected[mistyped] += round(1e6 * uses * rate * min(1, 300 * uses * rate / (seen + 1)))
                    readings[mistyped].append(change + words[side])
    suspects = {
        pair: readings[pair]
        for pair in nlargest(MOST_SUSPECT_PAIRS, sorted(expected), key=expected.__getitem__)
    }
    for pair in _split_apart(entries, pairs):
        suspects.setdefault(pair, []).append(PairRepair.JOIN)
    keys = sorted(f"{pair}\t{reading}" for pair, options in suspects.items() for reading in options)
    doubled = (f"{word} {word}" for word in NEVER_DOUBLED | SELDOM_DOUBLED)
    return {
        "speller.confusions": json.dumps(measured, sort_keys=True, separators=(",", ":")).encode(),
        "speller.suspect-pairs": marisa_trie.Trie(sorted({*suspects, *doubled})).tobytes(),
        "speller.suspect-readings": marisa_trie.Trie(keys).tobytes(),
    }
