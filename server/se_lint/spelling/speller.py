"""Decides whether an unusual word is a typo, and for what."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from math import exp
from operator import mul
from typing import Any, NamedTuple

from se_lint.spelling.candidates import Candidate, Candidates
from se_lint.spelling.features import FeatureExtractor, RankFeatures
from se_lint.spelling.formation import is_plain_coinage
from se_lint.spelling.index import ProjectEvidence
from se_lint.spelling.priors import (
    MOST_FOR_A_USED_TERM,
    doubt_for_a_name,
    own_names,
    preference,
    project_prior,
    rare_words_near,
    stands_as_a_person,
    suspicion,
)
from se_lint.spelling.suspects import ALONE, Place, WordContext
from se_lint.spelling.trees import Forest, chance, load_model
from se_lint.text.spans import Kind
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import CLEARED, MISSPELLED, PROPER, TRUSTED, Entry, Lexicon

# The chance of a typo at which a word is reported.
REPORT_CHANCE = {Place.UNKNOWN: 0.22, Place.PROSE: 0.22, Place.DEFINITION: 0.6, Place.MENTION: 0.9}
# Comments and strings are full of short names that nothing vouches for.
REPORT_CHANCE_IN_CODE = 0.4
# Calling a real word wrong needs more: by its neighbours alone, and as a rare word close to a common one.
REPORT_REAL_WORD_CHANCE = 0.87
REPORT_LISTED_WORD_CHANCE = 0.65

# An automatic fix needs this chance of a typo, and this share of it for the first suggestion.
FIX_CHANCE = 0.9
FIX_SHARE = 0.98
# Below this, a word with a capital or among names may yet be a name.
SURE_CHANCE = 0.97

# In log odds. Below this at the first look, no context makes a word worth reporting.
FIRST_LOOK = -3.5
# Above this at the first look, a word is a typo whatever stands around it.
PLAIN_TYPO = 2.0
# Taken off for a regular coinage, which the training text has too few of.
FOR_A_COINAGE = 2.0
# Added for a frequent typo. The builder has already cleared the frequent terms that look like one.
FOR_A_FREQUENT_TYPO = 1.5


def report_chance(place: Place, kind: Kind, entry: Entry) -> float:
    is_listed = 0 < entry.dictionary <= 70 and not entry.flags & PROPER
    in_code = kind is not Kind.PROSE
    return max(REPORT_CHANCE[place], REPORT_LISTED_WORD_CHANCE * is_listed, REPORT_CHANCE_IN_CODE * in_code)


class Ranked(NamedTuple):
    score: float
    candidate: Candidate
    evidence: RankFeatures


class Verdict(NamedTuple):
    # The chance that the word is a typo.
    probability: float = 0.0
    # Lower-case corrections, the best first, and the chance of each if the word is a typo.
    suggestions: tuple[str, ...] = ()
    shares: tuple[float, ...] = ()


def shares_of(ranked: Sequence[Ranked]) -> list[float]:
    odds = [exp(it.score - ranked[0].score) for it in ranked]
    total = sum(odds)
    return [it / total for it in odds]


class Speller:
    def __init__(self, thesaurus: Thesaurus, model: dict[str, Any] | None = None) -> None:
        if model:
            self.model = model
        self._forest = cache(lambda name: Forest(self.model[name]))
        self._lexicon = thesaurus.view(Lexicon)
        self._finder = thesaurus.view(Candidates)
        self._features = thesaurus.view(FeatureExtractor)
        self.candidates = lru_cache(maxsize=1 << 12)(self._finder.find)
        self.odds_alone = lru_cache(maxsize=1 << 17)(self._odds_alone)

    @cached_property
    def model(self) -> dict[str, Any]:
        return load_model("words")

    def rank(self, word: str, around: WordContext, project: ProjectEvidence | None = None) -> list[Ranked]:
        candidates = self.candidates(word)
        if project and around.place is not Place.DEFINITION:
            own = [
                self._finder.make(word, name, entry, 1)
                for name, entry in own_names(word, project, self._lexicon)
                if self.odds_alone(name) < project_prior(name, Place.PROSE, project, self._lexicon)
            ]
            candidates = own + [it for it in candidates if all(it.text != name.text for name in own)]
        ranked = []
        for candidate in candidates:
            if around.place <= Place.PROSE or candidate.text.isalpha():
                evidence = self._features.rank(word, candidate, around)
                ranked.append(Ranked(sum(map(mul, self.model["ranker"], evidence)), candidate, evidence))
        return sorted(ranked, reverse=True)

    def features(self, word: str, around: WordContext, ranked: Sequence[Ranked]) -> tuple[float, ...]:
        score, best, evidence = ranked[0]
        features = self._features
        context = features.context(word, best.text, around, evidence, score, shares_of(ranked)[0])
        return features.word(word) + features.pair(word, best) + context

    def _odds_alone(self, word: str) -> float:
        """A quick first opinion from a small model, which spares most words the full one."""
        if not (candidates := self.candidates(word)):
            return -50.0
        return self._forest("first_look")(
            self._features.word(word) + self._features.pair(word, candidates[0])
        )

    def deserves_a_look(self, word: str, place: Place, project: ProjectEvidence) -> bool:
        """Whether any context could get the word reported."""
        lexicon = self._lexicon
        margin = 0 if lexicon.entry(word).flags & CLEARED else self.odds_alone(word) - FIRST_LOOK
        if margin > 0 and margin + MOST_FOR_A_USED_TERM > project_prior(word, place, project, lexicon):
            return True
        return place is not Place.DEFINITION and any(own_names(word, project, lexicon))

    def _is_among_rare_words(self, around: WordContext) -> bool:
        """As in another language or a list of names. Other plain typos make no such company."""
        rare_words = rare_words_near(around, self._lexicon)
        enough = max(3, 0.45 * len(set(around.passage)))
        return (
            len(rare_words) >= enough and sum(self.odds_alone(it) < PLAIN_TYPO for it in rare_words) >= enough
        )

    def judge(
        self, word: str, around: WordContext = ALONE, project: ProjectEvidence | None = None
    ) -> Verdict:
        """`word` is in lower case."""
        entry = self._lexicon.entry(word)
        if entry.flags & TRUSTED or not (ranked := self.rank(word, around, project)):
            return Verdict()
        if self._is_among_rare_words(around):
            return Verdict()
        odds = self._forest("judge")(self.features(word, around, ranked))
        odds -= doubt_for_a_name(word, around, ranked[0].candidate.entry, self._lexicon)
        if entry.is_notorious and not stands_as_a_person(around, self._lexicon):
            odds += FOR_A_FREQUENT_TYPO
        elif is_plain_coinage(word, self._lexicon) and not entry.flags & MISSPELLED:
            odds -= FOR_A_COINAGE
        if project:
            odds -= project_prior(word, around.place, project, self._lexicon)
            scores = (it._replace(score=it.score + preference(project, it.candidate.text)) for it in ranked)
            ranked = sorted(scores, reverse=True)
            odds += suspicion(word, ranked[0].candidate.text, project, self._lexicon)
        return Verdict(chance(odds), tuple(it.candidate.text for it in ranked), tuple(shares_of(ranked)))
