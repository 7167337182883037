"""Finds the pairs of real words that are most often a slip for a far commoner pair (`more then`)."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from heapq import nlargest
from statistics import quantiles

import marisa_trie

from se_lint.spelling.confusions import NEVER_DOUBLED, SELDOM_DOUBLED, Change, inflections, usual_rate
from se_lint.spelling.letters import skeleton
from se_lint.spelling.neighbours import Neighbours, neighbour_tries
from se_lint.spelling.slips import SlipRates
from se_lint.thesaurus.lexicon import TRUSTED, Entry
from se_lint.thesaurus.ngrams import PAUSE

# A long run holds them all in memory.
MOST_PAIRS = 90_000
LEAST_USES_OF_MEANT_PAIR = 25
LEAST_RATIO = 20
FUNCTION_WORDS = 300
SPLIT_WORDS = 4000
LEAST_RATIO_FOR_JOINING = 150
# A confusion is measured in this many of the meant word's most telling pairs, each with so many uses.
MEASURED_PAIRS, LEAST_USES_TO_MEASURE = 10, 200
HIGHEST_RATE = 0.04


def _confusable(entries: Mapping[str, Entry], rates: SlipRates) -> dict[str, dict[str, float]]:
    """For each common word, the real words that get typed in its place, and how often."""
    real = {
        word: entry.weight
        for word, entry in entries.items()
        if (entry.flags & TRUSTED or len(word) == 2)
        and entry.weight >= 100
        and (entry.dictionary or len(word) < 4)
    }
    neighbours = Neighbours([neighbour_tries(real)])
    commonest = nlargest(FUNCTION_WORDS, real, key=real.__getitem__)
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

    Where a neighbour all but demands the meant word, a slip takes a like share of every phrase, and a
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
    entries: Mapping[str, Entry], pairs: Mapping[str, int], rates: SlipRates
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
        for side, change in enumerate((Change.FIRST, Change.SECOND)):
            for typed, rate in confusable.get(words[side], {}).items():
                slipped = _replaced(words, side, typed)
                seen = pairs.get(slipped, 0)
                # A pair that is rarely a slip, or mostly meant as it stands, is not worth a look.
                if uses * rate > 0.002 and seen + 1 <= uses * max(1 / LEAST_RATIO, 4 * rate):
                    expected[slipped] += round(1e6 * uses * rate * min(1, 300 * uses * rate / (seen + 1)))
                    readings[slipped].append(change + words[side])
    suspects = {
        pair: readings[pair] for pair in nlargest(MOST_PAIRS, sorted(expected), key=expected.__getitem__)
    }
    for pair in _split_apart(entries, pairs):
        suspects.setdefault(pair, []).append(Change.JOIN)
    keys = sorted(f"{pair}\t{reading}" for pair, options in suspects.items() for reading in options)
    doubled = (f"{word} {word}" for word in NEVER_DOUBLED | SELDOM_DOUBLED)
    return {
        "speller.confusions": json.dumps(measured, sort_keys=True, separators=(",", ":")).encode(),
        "speller.suspect-pairs": marisa_trie.Trie(sorted({*suspects, *doubled})).tobytes(),
        "speller.suspect-readings": marisa_trie.Trie(keys).tobytes(),
    }
