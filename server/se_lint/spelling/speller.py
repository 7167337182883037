"""Decides whether an unusual word is a slip, and for what."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from math import exp
from operator import mul
from typing import Any, NamedTuple

from se_lint.spelling.candidates import Candidate, Candidates
from se_lint.spelling.evidence import Witness
from se_lint.spelling.features import RankEvidence
from se_lint.spelling.formation import is_plain_coinage
from se_lint.spelling.project_evidence import MOST_FOR_A_USED_TERM, own_names, preference, suspicion, vouching
from se_lint.spelling.strangers import doubt_for_a_name, stands_as_a_person, strangers_near
from se_lint.spelling.surroundings import ALONE, Place, Surroundings
from se_lint.spelling.thresholds import FIRST_LOOK, FOR_A_COINAGE, FOR_A_NOTORIOUS_SLIP, PLAIN_SLIP
from se_lint.spelling.trees import Forest, chance, load_model
from se_lint.spelling.vocabulary import Vocabulary
from se_lint.thesaurus.lexicon import CLEARED, MISSPELLED, TRUSTED, Lexicon
from se_lint.thesaurus.stack import Thesaurus


class Ranked(NamedTuple):
    score: float
    candidate: Candidate
    evidence: RankEvidence


class Verdict(NamedTuple):
    # The chance that the word is a slip.
    probability: float = 0.0
    # Lower-case corrections, the best first, and the chance of each if the word is a slip.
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
        self._witness = thesaurus.view(Witness)
        self.candidates = lru_cache(maxsize=1 << 12)(self._finder.find)
        self.odds_alone = lru_cache(maxsize=1 << 17)(self._odds_alone)

    @cached_property
    def model(self) -> dict[str, Any]:
        return load_model("words")

    def rank(self, word: str, around: Surroundings, vocabulary: Vocabulary | None = None) -> list[Ranked]:
        candidates = self.candidates(word)
        if vocabulary and around.place is not Place.DEFINITION:
            own = [
                self._finder.make(word, name, entry, 1)
                for name, entry in own_names(word, vocabulary, self._lexicon)
                if self.odds_alone(name) < vouching(name, Place.PROSE, vocabulary, self._lexicon)
            ]
            candidates = own + [it for it in candidates if all(it.text != name.text for name in own)]
        ranked = []
        for candidate in candidates:
            if around.place <= Place.PROSE or candidate.text.isalpha():
                evidence = self._witness.rank(word, candidate, around)
                ranked.append(Ranked(sum(map(mul, self.model["ranker"], evidence)), candidate, evidence))
        return sorted(ranked, reverse=True)

    def features(self, word: str, around: Surroundings, ranked: Sequence[Ranked]) -> tuple[float, ...]:
        score, best, evidence = ranked[0]
        witness = self._witness
        context = witness.context(word, best.text, around, evidence, score, shares_of(ranked)[0])
        return witness.word(word) + witness.pair(word, best) + context

    def _odds_alone(self, word: str) -> float:
        """A quick first opinion from a small model, which spares most words the full one."""
        if not (candidates := self.candidates(word)):
            return -50.0
        return self._forest("first_look")(self._witness.word(word) + self._witness.pair(word, candidates[0]))

    def deserves_a_look(self, word: str, place: Place, vocabulary: Vocabulary) -> bool:
        """Whether any context could get the word reported."""
        lexicon = self._lexicon
        margin = 0 if lexicon.entry(word).flags & CLEARED else self.odds_alone(word) - FIRST_LOOK
        if margin > 0 and margin + MOST_FOR_A_USED_TERM > vouching(word, place, vocabulary, lexicon):
            return True
        return place is not Place.DEFINITION and any(own_names(word, vocabulary, lexicon))

    def _is_among_strangers(self, around: Surroundings) -> bool:
        """As in another language or a list of names. Other plain slips make no such company."""
        strangers = strangers_near(around, self._lexicon)
        enough = max(3, 0.45 * len(set(around.passage)))
        return (
            len(strangers) >= enough and sum(self.odds_alone(it) < PLAIN_SLIP for it in strangers) >= enough
        )

    def judge(self, word: str, around: Surroundings = ALONE, vocabulary: Vocabulary | None = None) -> Verdict:
        """`word` is in lower case."""
        entry = self._lexicon.entry(word)
        if entry.flags & TRUSTED or not (ranked := self.rank(word, around, vocabulary)):
            return Verdict()
        if self._is_among_strangers(around):
            return Verdict()
        odds = self._forest("judge")(self.features(word, around, ranked))
        odds -= doubt_for_a_name(word, around, ranked[0].candidate.entry, self._lexicon)
        if entry.is_notorious and not stands_as_a_person(around, self._lexicon):
            odds += FOR_A_NOTORIOUS_SLIP
        elif is_plain_coinage(word, self._lexicon) and not entry.flags & MISSPELLED:
            odds -= FOR_A_COINAGE
        if vocabulary:
            odds -= vouching(word, around.place, vocabulary, self._lexicon)
            scores = (
                it._replace(score=it.score + preference(vocabulary, it.candidate.text)) for it in ranked
            )
            ranked = sorted(scores, reverse=True)
            odds += suspicion(word, ranked[0].candidate.text, vocabulary, self._lexicon)
        return Verdict(chance(odds), tuple(it.candidate.text for it in ranked), tuple(shares_of(ranked)))
