"""The words that a writer may have meant.

One edit leaves the start or the end of a word whole, and two nearly always do. So two tries, of words
and of reversed words, each led by the word's length, narrow the search to a few hundred comparisons.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from math import log
from typing import Any, NamedTuple

import marisa_trie

from se_lint.english import how_canadian, is_verbed_name, locale_key, with_ise
from se_lint.spelling.error_model import ADDED_ECHO, DISTANT, ErrorModel
from se_lint.spelling.formation import is_british_form, is_derived, is_plain_coinage
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import AMERICAN, BRITISH, OFFENSIVE, TRUSTED, Entry, Lexicon, Ngrams

SECTIONS = ("speller.starts", "speller.ends")
LONGEST_WORD = 30
SHORT_WORD = 5


def edits_allowed(word: str) -> int:
    return 1 if len(word) <= SHORT_WORD else 2 if len(word) < 10 else 3


def close_words(word: str, others: Sequence[str], edits: int) -> list[tuple[str, int, int]]:
    """Each of the others within so many edits, with its distance and its position."""
    return _search()(word, others, score_cutoff=edits) if others else []


@cache
def _search() -> Callable[..., list[Any]]:
    # The import takes a tenth of a small run.
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    return partial(extract, scorer=OSA.distance, limit=None)


def _length_key(length: int) -> str:
    return chr(ord("0") + length)


def neighbour_tries(words: Iterable[str]) -> list[marisa_trie.Trie]:
    ordered = sorted(words)
    return [marisa_trie.Trie(_length_key(len(word)) + word[::step] for word in ordered) for step in (1, -1)]


class CandidateSearch:
    def __init__(self, layers: Sequence[Sequence[marisa_trie.Trie]], remembered: int = 1 << 14) -> None:
        self._sides = [[tries[side] for tries in layers] for side in (0, 1)]
        # Many words come in alphabetical order, so a start is seldom needed again.
        self._starting = lru_cache(maxsize=remembered // 10)(partial(self._read_bucket, 0))
        self._ending = lru_cache(maxsize=remembered)(partial(self._read_bucket, 1))

    @classmethod
    def of(cls, thesaurus: Thesaurus) -> "CandidateSearch":
        layers = [layer for layer in thesaurus.layers if SECTIONS[0] in layer]
        return cls([[layer.trie(name) for name in SECTIONS] for layer in layers], thesaurus.remembered // 12)

    def _read_bucket(self, side: int, length: int, letters: str) -> list[str]:
        """The words of a length that have these letters at their start (side 0) or their end (side 1)."""
        lead, step, keys = _length_key(length), -1 if side else 1, [""]
        for trie in self._sides[side]:
            keys += trie.keys(lead + letters[::step])
        return " ".join(keys).replace(f" {lead}", " ")[::step].split()

    def near(self, word: str, edits: int) -> dict[str, int]:
        """The other words within so many edits, with their distances."""
        size, reach = len(word), min(edits, 2)
        first, last = (word[:1], word[-1:]) if size <= SHORT_WORD else (word[:2], word[-3:])
        pool: list[str] = []
        if edits == 1 and size > 2:
            # Only a swap of the two middle letters touches both halves.
            first, last = word[: size // 2], word[size // 2 :]
            pool += self._read_bucket(0, size, first[:-1] + last[0] + first[-1] + last[1:])
        for length in range(max(1, size - reach), size + reach + 1):
            pool += self._starting(length, first)
            pool += self._ending(length, last)
        return {other: distance for other, distance, _ in close_words(word, pool, edits) if distance}


MOST_CANDIDATES = 8
# In log units: a candidate this far behind the best cannot catch up through its context.
FARTHEST_BEHIND = 10.0
COMMON_WEIGHT = 5000
MISSED_SPACE_RATE = -10.0
# Joining two content words makes a name or a coinage. A typo has a very common word on one side.
LEAST_WEIGHT_OF_JOINED_WORD = 150_000
LEAST_USES_OF_JOINED_PAIR = 40

_HEX = re.compile("[a-f]{7,}")
_VOWEL_PAIR = re.compile("(?=([aeiou][^aeiou]{1,2}[aeiou]))")
_STUTTER = re.compile(r"(.{3,4})\1")


class Candidate(NamedTuple):
    # The log of how often it is meant and comes out as the typed word.
    expected: float
    # A word, or two that were run together.
    text: str
    entry: Entry
    distance: int
    edit_rate: float


class Candidates:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._lexicon = thesaurus.view(Lexicon)
        self._ngrams = thesaurus.view(Ngrams)
        self._neighbours = thesaurus.view(CandidateSearch.of)
        self._rates = thesaurus.view(ErrorModel.of)

    def make(self, word: str, meant: str, entry: Entry, distance: int) -> Candidate:
        rate = self._rates.log_chance(meant, word) if distance < 3 else DISTANT
        return Candidate(log(entry.weight + 1) + rate, meant, entry, distance, rate)

    def _run_together(self, word: str) -> Iterator[Candidate]:
        entry_of = self._lexicon.entry
        for cut in range(1 if word.startswith("a") else 2, len(word) - 1):
            left = entry_of(word[:cut])
            if not 0 < left.dictionary <= 35:
                continue
            right = entry_of(word[cut:])
            if 0 < right.dictionary <= 35 and max(left.weight, right.weight) >= LEAST_WEIGHT_OF_JOINED_WORD:
                pair = f"{word[:cut]} {word[cut:]}"
                if (uses := self._ngrams.count(pair)) >= LEAST_USES_OF_JOINED_PAIR:
                    entry = Entry(uses, 0, uses // 4, min(100, uses // 10), dictionary=35, flags=TRUSTED)
                    yield Candidate(log(uses) + MISSED_SPACE_RATE, pair, entry, 1, MISSED_SPACE_RATE)

    def _stuttered(self, word: str) -> Iterator[Candidate]:
        """Three or four letters typed twice, as in `dependendencies`, are too many edits to search for."""
        found = len(word) > SHORT_WORD + 3 and _STUTTER.search(word)
        meant = word[: found.end(1)] + word[found.end() :] if found else ""
        if len(meant) > SHORT_WORD and (entry := self._lexicon.entry(meant)).flags & TRUSTED:
            yield Candidate(log(entry.weight + 1) + ADDED_ECHO, meant, entry, 2, ADDED_ECHO)

    def is_well_formed(self, word: str) -> bool:
        """Whether its form alone accounts for it, so that nothing else can have been meant."""
        # Anything can be -ified, and a typo seldom turns the start of such a long word into another word.
        if word.endswith(("ification", "ifying")) and is_plain_coinage(word, self._lexicon):
            return not self._lexicon.entry(word).is_likely_typo
        return is_british_form(word, self._lexicon) or is_verbed_name(word) or bool(_HEX.fullmatch(word))

    def among(self, word: str, near: Iterable[tuple[str, int]]) -> Iterator[Candidate]:
        """Candidates from words that the caller has found, each with its distance."""
        is_listed = 0 < self._lexicon.entry(word).dictionary <= 80
        for meant, distance in near:
            entry = self._lexicon.entry(meant)
            if not entry.flags & OFFENSIVE and not (is_listed and locale_key(meant) == locale_key(word)):
                yield self.make(word, meant, entry, distance)

    def find(self, word: str) -> list[Candidate]:
        """The likeliest first, before any context is seen."""
        entry_of = self._lexicon.entry
        own = entry_of(word).weight
        near = self._neighbours.near(word, edits_allowed(word))
        if len(word) == SHORT_WORD and not near and not own:
            # Two edits can leave little of a longer word, but only a common one is worth the guess.
            wider = self._neighbours.near(word, 2)
            near = {it: 2 for it in wider if len(it) > len(word) and entry_of(it).weight > COMMON_WEIGHT}
        if 0 < entry_of(word).dictionary <= 80:
            near = {it: distance for it, distance in near.items() if locale_key(it) != locale_key(word)}
        if word.endswith("ys") and self._lexicon.is_english(plural := word[:-2] + "ies"):
            near[plural] = 1
        # Two vowels that changed places, as in `costum`, can spoil both the start and the end.
        for pair in _VOWEL_PAIR.finditer(word):
            swapped = word[: pair.start()] + pair[1][-1] + pair[1][1:-1] + pair[1][0] + word[pair.end(1) :]
            if swapped != word and self._lexicon.is_english(swapped):
                near.setdefault(swapped, 2)
        # Two edits hardly ever happen to leave a well-formed word.
        if max(near.values(), default=0) >= 2 and is_derived(word, self._lexicon):
            near = {it: distance for it, distance in near.items() if distance == 1}
        # Each further edit costs about this much, so most distant words need no exact rate.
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


# For each locale, the flag of its own spellings and of the other's.
# The flags of the spellings that each may reject. Australia follows Britain, and Canada goes word by word.
LOCALES = {"en-US": BRITISH, "en-GB": AMERICAN, "en-AU": AMERICAN, "en-CA": AMERICAN | BRITISH}


class Locales:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._entry = thesaurus.view(Lexicon).entry
        self._neighbours = thesaurus.view(CandidateSearch.of)
        self.local_spelling = lru_cache(maxsize=1 << 16)(self._local_spelling)

    def _local_spelling(self, word: str, locale: str) -> str:
        """The lower-case word as the locale spells it."""
        if locale == "en-AU":
            british = self.local_spelling(word, "en-GB")
            return with_ise(british) if self._entry(with_ise(british)).flags & BRITISH else british
        if locale not in LOCALES or not self._entry(word).flags & LOCALES[locale]:
            return word
        twins = [
            other
            for other in self._neighbours.near(word, 2)
            if locale_key(other) == locale_key(word) and self._entry(other).dictionary
        ]
        if locale == "en-CA":
            best = max(map(how_canadian, [word, *twins]))
            twins = [twin for twin in twins if how_canadian(twin) == best > how_canadian(word)]
        else:
            twins = [twin for twin in twins if not self._entry(twin).flags & LOCALES[locale]]
        return max(twins, key=lambda twin: (self._entry(twin).weight, twin), default=word)
