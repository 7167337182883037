"""The words that a writer may have meant."""

import re
from collections.abc import Iterator
from math import log
from typing import NamedTuple

from se_lint.spelling.formation import is_british_form, is_verbed_name
from se_lint.spelling.locales import locale_key
from se_lint.spelling.neighbours import SHORT_WORD, Neighbours, slips_allowed
from se_lint.spelling.slips import ADDED_ECHO, DISTANT, SlipRates
from se_lint.thesaurus.lexicon import TRUSTED, Entry, Lexicon
from se_lint.thesaurus.ngrams import Ngrams
from se_lint.thesaurus.stack import Thesaurus

MOST_CANDIDATES = 8
# In log units: a candidate this far behind the best cannot catch up through its context.
FARTHEST_BEHIND = 10.0
COMMON_WEIGHT = 5000
MISSED_SPACE_RATE = -10.0
# Joining two content words makes a name or a coinage. A slip has a very common word on one side.
LEAST_WEIGHT_OF_JOINED_WORD = 150_000
LEAST_USES_OF_JOINED_PAIR = 40

_HEX = re.compile("[a-f]{7,}")
_STUTTER = re.compile(r"(.{3,4})\1")


class Candidate(NamedTuple):
    # The log of how often it is meant and comes out as the typed word.
    expected: float
    # A word, or two that were run together.
    text: str
    entry: Entry
    distance: int
    slip_rate: float


class Candidates:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._lexicon = thesaurus.view(Lexicon)
        self._ngrams = thesaurus.view(Ngrams)
        self._neighbours = thesaurus.view(Neighbours.of)
        self._rates = thesaurus.view(SlipRates.of)

    def make(self, word: str, meant: str, entry: Entry, distance: int) -> Candidate:
        rate = self._rates.log_chance(meant, word) if distance < 3 else DISTANT
        return Candidate(log(entry.weight + 1) + rate, meant, entry, distance, rate)

    def _run_together(self, word: str) -> Iterator[Candidate]:
        entry_of = self._lexicon.entry
        for cut in range(1, len(word) - 1):
            left = entry_of(word[:cut])
            if not 0 < left.dictionary <= 35 or (cut == 1 and word[0] != "a"):
                continue
            right = entry_of(word[cut:])
            if 0 < right.dictionary <= 35 and max(left.weight, right.weight) >= LEAST_WEIGHT_OF_JOINED_WORD:
                pair = f"{word[:cut]} {word[cut:]}"
                if (uses := self._ngrams.count(pair)) >= LEAST_USES_OF_JOINED_PAIR:
                    entry = Entry(uses, 0, uses // 4, min(100, uses // 10), dictionary=35, flags=TRUSTED)
                    yield Candidate(log(uses) + MISSED_SPACE_RATE, pair, entry, 1, MISSED_SPACE_RATE)

    def _stuttered(self, word: str) -> Iterator[Candidate]:
        """Three or four letters typed twice, as in `dependendencies`, are too many edits to search for."""
        meant = _STUTTER.sub(r"\1", word, 1)
        if (
            meant != word
            and len(meant) > SHORT_WORD
            and (entry := self._lexicon.entry(meant)).flags & TRUSTED
        ):
            yield Candidate(log(entry.weight + 1) + ADDED_ECHO, meant, entry, 2, ADDED_ECHO)

    def find(self, word: str) -> list[Candidate]:
        """The likeliest first, before any context is seen."""
        if is_british_form(word, self._lexicon) or is_verbed_name(word) or _HEX.fullmatch(word):
            return []
        entry_of = self._lexicon.entry
        own = entry_of(word).weight
        near = self._neighbours.near(word, slips_allowed(word))
        if len(word) == SHORT_WORD and not near and not own:
            # Two slips can leave little of a longer word, but only a common one is worth the guess.
            wider = self._neighbours.near(word, 2)
            near = {it: 2 for it in wider if len(it) > len(word) and entry_of(it).weight > COMMON_WEIGHT}
        if 0 < entry_of(word).dictionary <= 80:
            near = {it: distance for it, distance in near.items() if locale_key(it) != locale_key(word)}
        if word.endswith("ys") and self._lexicon.is_english(plural := word[:-2] + "ies"):
            near[plural] = 1
        # Each further slip costs about this much, so most distant words need no exact rate.
        rough = {meant: log(entry_of(meant).weight + 1) - 6 * distance for meant, distance in near.items()}
        floor = max(rough.values(), default=0) - FARTHEST_BEHIND
        found = [
            self.make(word, meant, entry, near[meant])
            for meant in sorted(rough, key=lambda meant: (-rough[meant], meant))[: 2 * MOST_CANDIDATES]
            if rough[meant] > floor
            and (entry := entry_of(meant)).weight > own * (1 if near[meant] > 1 else 0.7)
        ]
        found += self._run_together(word)
        found += self._stuttered(word)
        found.sort(reverse=True)
        return [it for it in found[:MOST_CANDIDATES] if it.expected > found[0].expected - FARTHEST_BEHIND]
