"""Real words that get typed in place of each other, and the word pairs that give them away."""

import json
from collections.abc import Collection, Iterator
from enum import StrEnum
from functools import lru_cache
from math import exp

from se_lint.spelling.slips import SlipRates
from se_lint.thesaurus.stack import Thesaurus

# The error model learns from non-words, so it cannot see these.
WRONG_ENDING_RATE = 4e-4
WRONG_APOSTROPHE_RATE = 3e-3
SHORT_WORD_RATE = 5e-5

LOOKUPS_WORTH_A_SET = 100_000

# Grammar never doubles the first kind. The second may end one phrase and start the next: "log in in time".
NEVER_DOUBLED = frozenset(
    ("the", "an", "and", "of", "be", "are", "was", "from", "with", "will", "should", "would", "must", "when")
)
SELDOM_DOUBLED = frozenset(
    ("a", "to", "in", "is", "for", "on", "or", "by", "as", "if", "we", "can", "not", "has")
)


class Change(StrEnum):
    """Which word of a suspect pair was meant otherwise."""

    FIRST = "<"
    SECOND = ">"
    JOIN = "+"
    DOUBLED = "="


def inflections(word: str) -> set[str]:
    """The regular ones, whether or not they exist."""
    if word.endswith("y"):
        return {word + "s", word + "ed", word[:-1] + "ies", word[:-1] + "ied"}
    stem = word.removesuffix("e")
    return {word + "s", stem + "es", stem + "ed", stem + "ing"} if len(word) > 2 else set()


def usual_rate(meant: str, typed: str, rates: SlipRates) -> float:
    if meant.replace("'", "") == typed.replace("'", ""):
        return WRONG_APOSTROPHE_RATE
    if meant in inflections(typed) or typed in inflections(meant):
        return WRONG_ENDING_RATE
    return max(exp(rates.log_chance(meant, typed)), SHORT_WORD_RATE * (len(meant) <= 5))


class Confusions:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._rates = thesaurus.view(SlipRates.of)
        self._measured = json.loads(bytes(thesaurus.layers[-1].section("speller.confusions")))

    def rate(self, meant: str, typed: str) -> float:
        """How often a writer who means one real word types the other."""
        return self._measured.get(f"{meant}>{typed}") or usual_rate(meant, typed, self._rates)


class SuspectPairs:
    def __init__(self, thesaurus: Thesaurus) -> None:
        default = thesaurus.layers[-1]
        self._pairs: Collection[str] = default.trie("speller.suspect-pairs")
        self._readings = default.trie("speller.suspect-readings")
        self._lookups = 0
        self.readings = lru_cache(maxsize=1 << 12)(lambda pair: tuple(self._read(pair)))

    def __iter__(self) -> Iterator[str]:
        return iter(self._pairs)

    def for_lookups(self, number: int) -> Collection[str]:
        """The pairs. Their trie opens at once, but a set is quicker to search, so a long run makes one."""
        if self._lookups <= LOOKUPS_WORTH_A_SET < self._lookups + number:
            self._pairs = set(self._pairs)
        self._lookups += number
        return self._pairs

    def _read(self, pair: str) -> Iterator[tuple[Change, str]]:
        """What may have been meant: where the pair changes, and to which word."""
        first, _, second = pair.partition(" ")
        if first == second and (first in NEVER_DOUBLED or first in SELDOM_DOUBLED):
            yield Change.DOUBLED, first
        for key in self._readings.keys(f"{pair}\t"):
            yield Change(key[len(pair) + 1]), key[len(pair) + 2 :]
