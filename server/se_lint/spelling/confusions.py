"""Real words that get typed in place of each other, and the word pairs that give them away."""

from collections.abc import Iterator
from enum import StrEnum
from math import exp

from se_lint.spelling.slips import SlipRates
from se_lint.thesaurus.stack import Thesaurus

# The error model learns from non-words, so it cannot see these.
WRONG_ENDING_RATE = 4e-4
WRONG_APOSTROPHE_RATE = 3e-3
SHORT_WORD_RATE = 5e-5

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


def confusion_rate(meant: str, typed: str, rates: SlipRates) -> float:
    if meant.replace("'", "") == typed.replace("'", ""):
        return WRONG_APOSTROPHE_RATE
    if meant in inflections(typed) or typed in inflections(meant):
        return WRONG_ENDING_RATE
    return max(exp(rates.log_chance(meant, typed)), SHORT_WORD_RATE * (len(meant) <= 5))


class SuspectPairs:
    def __init__(self, thesaurus: Thesaurus) -> None:
        default = thesaurus.layers[-1]
        self.pairs = set(str(default.section("speller.suspect-pairs"), "utf-8").split("\n"))
        self.pairs.update(f"{word} {word}" for word in NEVER_DOUBLED | SELDOM_DOUBLED)
        self._readings = default.trie("speller.suspect-readings")

    def readings(self, pair: str) -> Iterator[tuple[Change, str]]:
        """What may have been meant: where the pair changes, and to which word."""
        first, _, second = pair.partition(" ")
        if first == second and (first in NEVER_DOUBLED or first in SELDOM_DOUBLED):
            yield Change.DOUBLED, first
        for key in self._readings.keys(f"{pair}\t"):
            yield Change(key[len(pair) + 1]), key[len(pair) + 2 :]
