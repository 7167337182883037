"""The candidate forms of a corpus, with all that is known of each."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from se_builder.build import Build
from se_builder.grams import Array, Grams
from se_builder.mining.meanings import Meanings, Vectors
from se_builder.mining.termhood import FIXED, choose_terms, cohesion
from se_builder.mining.usage import Usage
from se_lint.thesaurus.concept import fold
from se_lint.thesaurus.lexicon import PROPER, Lexicon

WELL_WRITTEN = re.compile(r"\.?[a-z0-9]+(?:\+\+|#)?(?:(?:[-_. ]| \.|::|\+\+)[a-z0-9]+(?:\+\+|#)?)*")
LONGEST = 48
# With this many uses, half of what a form's vector holds is noise.
NOISY_USES = 20
# What to expect of two forms that are related in spelling, before their contexts are seen.
USUAL_LIKENESS, USUAL_SPREAD = 0.6, 0.25
CHANCE_SPREAD = 0.17
LARGEST_COMMON_LIST = 50
# Shares of uses with capitals that mark an acronym, and with any capital that mark a name.
ACRONYM_SHARE, NAME_SHARE = 0.3, 0.4
HOUSEHOLD_RATE = 1e-4


@dataclass(slots=True)
class Candidate:
    """The texts that share a look-up key: "front-end" and "front end"."""

    # The gram ids of the texts, commonest first.
    grams: tuple[int, ...]
    uses: int
    is_term: bool
    # Uses as a whole noun phrase.
    as_noun: int = 0


class Forms(Mapping[str, Candidate]):
    """Candidates by look-up key, commonest first."""

    def __init__(self, grams: Grams, meanings: Meanings, cases: Array, lexicon: Lexicon) -> None:
        self.grams = grams
        self.lexicon = lexicon
        self._meanings = meanings
        self._cases = cases
        self._candidates: dict[str, Candidate] = {}

    @classmethod
    def of(cls, build: Build, lexicon: Lexicon, rare: Iterable[str]) -> Self:
        """Every gram that has a vector, and the `rare` words."""
        grams, usage = Grams(build.folder("count-software")), Usage(build.folder("usage"))
        meanings = Meanings(build.folder("meanings"))
        forms = cls(grams, meanings, usage.cases, lexicon)
        is_term = choose_terms(build, grams, usage, meanings, lexicon)
        ids = np.union1d(meanings.ids, np.array([grams.word_ids[word] for word in rare], np.int32))
        ids = np.union1d(ids, np.flatnonzero(is_term))
        ids = ids[grams.documents[ids] >= build.settings.min_documents]
        ids = ids[np.argsort(-grams.counts[ids], kind="stable")]
        found: dict[str, Candidate] = {}
        rows = zip(
            ids.tolist(), grams.texts(ids), grams.counts[ids].tolist(), is_term[ids].tolist(), strict=True
        )
        for gram, text, uses, term in rows:
            if len(text) <= LONGEST and WELL_WRITTEN.fullmatch(text):
                candidate = found.setdefault(fold(text), Candidate((), 0, False))
                candidate.grams += (gram,)
                candidate.uses += uses
                candidate.is_term |= term
                candidate.as_noun += int(usage.as_noun[gram])
        forms._candidates = dict(sorted(found.items(), key=lambda item: -item[1].uses))
        return forms

    def __getitem__(self, key: str) -> Candidate:
        return self._candidates[key]

    def __contains__(self, key: object) -> bool:
        return key in self._candidates

    def __iter__(self) -> Iterator[str]:
        return iter(self._candidates)

    def __len__(self) -> int:
        return len(self._candidates)

    def uses(self, key: str) -> int:
        candidate = self._candidates.get(key)
        return candidate.uses if candidate else 0

    def texts(self, key: str) -> list[tuple[str, int]]:
        """How the key is written, with hyphens or spaces, and how often."""
        ids = self[key].grams
        return [
            (text, int(self.grams.counts[gram]))
            for gram, text in zip(ids, self.grams.texts(ids), strict=True)
        ]

    def vectors(self, keys: list[str]) -> Vectors:
        return self._meanings.of([self[key].grams[0] for key in keys])

    def reliability(self, key: str) -> float:
        """The cosine to expect between the form's vector and one from endless text."""
        uses = self.grams.documents[self[key].grams[0]]
        return math.sqrt(uses / (uses + NOISY_USES))

    def likeness(self, one: str, other: str) -> float:
        """The cosine that endless text would give. For rare forms it stays near what is usual."""
        first, second = self.vectors([one, other])
        signal = self.reliability(one) * self.reliability(other) * bool(first.any() and second.any())
        noise = (CHANCE_SPREAD / USUAL_SPREAD) ** 2 * (1 - signal**2)
        return (signal * float(first @ second) + noise * USUAL_LIKENESS) / (signal**2 + noise)

    def cohesion(self, key: str) -> float:
        """How many times commoner than by chance a phrase's last word follows the rest."""
        gram = self[key].grams[0]
        # A hyphen binds more firmly than a space.
        return FIXED if gram < self.grams.word_count else float(cohesion(self.grams, np.array([gram]))[0])

    def case_shares(self, key: str) -> tuple[float, float, float]:
        """The shares of a word's uses that are Capitalized, UPPER and miXed. Zero for a phrase."""
        gram = self[key].grams[0]
        if gram >= len(self._cases):
            return 0.0, 0.0, 0.0
        lower, capitalized, upper, mixed = self._cases[gram].tolist()
        total = lower + capitalized + upper + mixed + 1
        return capitalized / total, upper / total, mixed / total

    def is_english(self, word: str, largest_list: int = LARGEST_COMMON_LIST) -> bool:
        entry = self.lexicon.entry(word)
        return 0 < entry.dictionary <= largest_list and not entry.flags & PROPER

    def is_plain_word(self, word: str, largest_list: int = LARGEST_COMMON_LIST) -> bool:
        """English, and used as such. The word lists also have "db" and "svn"."""
        return self.is_english(word, largest_list) and not self.is_in_capitals(word)

    def is_in_capitals(self, word: str) -> bool:
        return word in self and sum(self.case_shares(word)[1:]) >= ACRONYM_SHARE

    def is_name(self, key: str) -> bool:
        """A term with a word that is mostly written with a capital, or that English lacks."""
        if key not in self or not self[key].is_term:
            return False
        return any(
            word in self
            and word[0] not in "0123456789"
            and (sum(self.case_shares(word)) >= NAME_SHARE or not self.lexicon.entry(word).dictionary)
            for word in key.split()
        )

    def is_household(self, key: str) -> bool:
        return self.uses(key) > HOUSEHOLD_RATE * self.grams.total
