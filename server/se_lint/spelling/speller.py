"""Decides whether an unusual word is a typo, and for what.

The model has three stages, each costlier and shown more than the last. The trees of `usage` spare most words
the search for candidates, and those of `word` spare most files a parse. The network, `judge`, gives the
verdict on one use. A third set of trees, `references`, judges whole names that docs quote.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import compress, takewhile
from math import exp, log
from operator import mul
from typing import Any, NamedTuple

from se_lint.spelling.candidates import Candidate, Candidates, close_words
from se_lint.spelling.context import ContextExtractor, ContextFeatures, FileFeatures
from se_lint.spelling.features import (
    WORD_FEATURES,
    FeatureExtractor,
    Ranked,
    RankFeatures,
    UsageFeatures,
    project_features,
)
from se_lint.spelling.formation import is_other_spelling
from se_lint.spelling.index import ProjectEvidence, ProjectIndex
from se_lint.spelling.network import Network
from se_lint.spelling.readings import OwnFeatures, ReadingExtractor, TypoFeatures
from se_lint.spelling.references import ReferenceFeatures
from se_lint.spelling.suspects import Suspect
from se_lint.spelling.trees import Forest, chance, load_model
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon

# An automatic fix needs this chance of a typo, and this share of it for the first suggestion.
FIX_CHANCE = 0.9
FIX_SHARE = 0.98
# A word that may have been coined on purpose needs more.
SURE_CHANCE = 0.99

# In log odds, for a word that nothing else can have been meant by.
NO_TYPO = -50.0
MOST_PROJECT_CANDIDATES = 3

USE_FEATURES = (
    *WORD_FEATURES,
    *TypoFeatures._fields,
    *OwnFeatures._fields,
    *ContextFeatures._fields,
    *FileFeatures._fields,
)
FEATURES = {
    "ranker": RankFeatures._fields,
    "usage": UsageFeatures._fields,
    "word": WORD_FEATURES,
    "judge": (*USE_FEATURES, "typo_elsewhere", "right_elsewhere", "odds_elsewhere"),
    "references": ReferenceFeatures._fields,
}


def sightings(as_typo: int, as_right: int) -> tuple[int, int, float]:
    """From the numbers of training projects in which a word was a typo, and only looked like one."""
    return as_typo, as_right, log((as_typo + 0.3) / (as_right + 0.3))


def _lists(word: str, words: str) -> bool:
    """`words` are sorted, with a space before and after each."""
    sought = f" {word} "

    def starting_by(at: int) -> str:
        start = words.rfind(" ", 0, at + 1)
        return words[start : start + len(sought)]

    return starting_by(bisect_left(range(len(words) - 1), sought, key=starting_by)) == sought


class Verdict(NamedTuple):
    # The chance that the word is a typo.
    probability: float = 0.0
    # Lower-case corrections, the best first, and the chance of each if the word is a typo.
    suggestions: tuple[str, ...] = ()
    shares: tuple[float, ...] = ()

    def reweighed(self, factors: Iterable[float]) -> "Verdict":
        """With further evidence on each suggestion."""
        weights = [share * factor for share, factor in zip(self.shares, factors, strict=True)]
        ranked = sorted(zip(weights, self.suggestions, strict=True), reverse=True)
        shares = tuple(weight / sum(weights) for weight, _ in ranked)
        return Verdict(self.probability, tuple(word for _, word in ranked), shares)


def _verdict(odds: float, ranked: Sequence[Ranked]) -> Verdict:
    weights = [exp(it.score - ranked[0].score) for it in ranked]
    shares = tuple(weight / sum(weights) for weight in weights)
    return Verdict(chance(odds), tuple(it.candidate.text for it in ranked), shares)


def no_project() -> ProjectEvidence:
    return ProjectEvidence(ProjectIndex())


class Speller:
    """Words are in lower case."""

    def __init__(self, thesaurus: Thesaurus, model: dict[str, Any] | None = None) -> None:
        if model:
            self.model = model
        self._forest = cache(lambda name: Forest(self.model[name]["trees"]))
        self._lexicon = thesaurus.view(Lexicon)
        self._finder = thesaurus.view(Candidates)
        self._words = thesaurus.view(FeatureExtractor)
        self._readings = thesaurus.view(ReadingExtractor)
        self._contexts = thesaurus.view(ContextExtractor)
        self._known_candidates = lru_cache(maxsize=thesaurus.remembered // 40)(self._finder.find)
        self._sightings = lru_cache(maxsize=1 << 10)(self._sightings_of)

    @cached_property
    def model(self) -> dict[str, Any]:
        return load_model("words")

    @cached_property
    def _network(self) -> Network:
        return Network(self.model["judge"])

    def candidates(self, word: str, project: ProjectEvidence) -> list[Candidate]:
        """The thesaurus's, and those of the project's words that it uses no less than this one."""
        if self._lexicon.is_trusted(word) or self._finder.is_well_formed(word):
            return []
        known = self._known_candidates(word)
        if any(is_other_spelling(word, it.text, self._lexicon) for it in known[:1]):
            return []
        texts, least = {it.text for it in known}, project.usage(word).files
        near = [it for it in project.near(word) if it[0] not in texts and project.usage(it[0]).files >= least]
        # A project that has one misspelling of a word often has another.
        near = [it for it in near if not self._lexicon.entry(it[0]).is_likely_typo]
        if known:
            # A rare word that is as close to the best known candidate is one more typo of it.
            near = [
                it
                for it in near
                if project.usage(it[0]).contexts > 2 or not close_words(it[0], [known[0].text], 2)
            ]
        near.sort(key=lambda it: (it[1], -project.usage(it[0]).files))
        return [*known, *self._finder.among(word, near[:MOST_PROJECT_CANDIDATES])]

    def rank(self, suspect: Suspect, project: ProjectEvidence) -> list[Ranked]:
        weights, ranked = self.model["ranker"]["weights"], []
        for candidate in project.derive(self.candidates, suspect.word):
            if (text := candidate.text).isalpha() or suspect.is_prose:
                is_name = suspect.is_part and project.name(suspect.corrected_name(text)).files > 0
                features = self._words.rank(suspect, candidate, project.usage(text), is_name)
                ranked.append(Ranked(sum(map(mul, weights, features)), candidate, features))
        return sorted(ranked, reverse=True)

    def usage_features(self, word: str, project: ProjectEvidence) -> UsageFeatures:
        return self._words.usage(word, project.usage(word), project.size())

    def word_features(self, word: str, ranked: list[Ranked], project: ProjectEvidence) -> tuple[float, ...]:
        return self.usage_features(word, project) + self._beyond_usage(word, ranked, project)

    def _beyond_usage(self, word: str, ranked: list[Ranked], project: ProjectEvidence) -> tuple[float, ...]:
        best = ranked[0].candidate
        here = project_features(project.usage(word), project.usage(best.text), ranked)
        return self._words.word(word) + self._words.pair(word, best) + here

    def features(
        self, suspect: Suspect, ranked: list[Ranked], project: ProjectEvidence, file: FileFeatures
    ) -> tuple[float, ...]:
        return (
            *self.word_features(suspect.word, ranked, project),
            *self._readings.as_typo(suspect, ranked, project),
            *self._readings.as_it_stands(suspect, ranked[0].candidate.text, project),
            *self._contexts.features(suspect, file),
            *file,
        )

    def are_in_doubt(self, projects: dict[str, ProjectEvidence]) -> list[bool]:
        """Each step is taken for all the words before the next, as the processor's caches then stay warm."""
        usages = {word: self.usage_features(word, project) for word, project in projects.items()}
        words = self._reaching_cut("usage", usages)
        for word in words:
            projects[word].derive(self.candidates, word)
        ranks = {word: self.rank(Suspect(word), projects[word]) for word in words}
        features = {
            word: usages[word] + self._beyond_usage(word, ranked, projects[word])
            for word, ranked in ranks.items()
            if ranked
        }
        return [*map(set(self._reaching_cut("word", features)).__contains__, projects)]

    def _reaching_cut(self, stage: str, features: Mapping[str, Sequence[float]]) -> list[str]:
        forest, cut = self._forest(stage), self.model[stage]["cut"]
        return [word for word, row in features.items() if forest(row) >= cut]

    def in_doubt(self, words: Collection[str], project: ProjectEvidence) -> list[str]:
        """Those whose uses are worth finding and judging. They are the same in all a project's files."""
        return [*compress(words, project.derive_all(self.are_in_doubt, words))]

    def _sightings_of(self, word: str) -> tuple[int, int, float]:
        seen = self.model["seen"]
        return sightings(
            *[sum(1 for _ in takewhile(partial(_lists, word), seen[it])) for it in ("typo", "alarm")]
        )

    def judge_use(self, suspect: Suspect, project: ProjectEvidence, file: FileFeatures) -> Verdict:
        if not (ranked := self.rank(suspect, project)):
            return Verdict()
        features = self.features(suspect, ranked, project, file)
        return _verdict(self._network(features + self._sightings(suspect.word)), ranked)

    def fitted_to_phrase(self, verdict: Verdict, suspect: Suspect) -> Verdict:
        """Lets the words beyond the neighbours count as those do, which is worth it only for a close call."""
        weight = self.model["ranker"]["weights"][RankFeatures._fields.index("fit_after")]
        return verdict.reweighed(
            exp(weight * self._words.outer_fit(suspect, it)) for it in verdict.suggestions
        )

    def judge_reference(self, features: ReferenceFeatures) -> float:
        return chance(self._forest("references")(features))

    def judge(self, word: str) -> Verdict:
        """The verdict, with no text and no project to go by."""
        ranked = self.rank(Suspect(word), project := no_project())
        odds = self._forest("word")(self.word_features(word, ranked, project)) if ranked else NO_TYPO
        return _verdict(odds, ranked)
