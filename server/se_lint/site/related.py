"""Chooses the related terms to show.

A concept's nearest neighbours in the corpus are often its own versions ("Python 2.7") and phrases around it
("JavaScript or jQuery"). Those are not shown, but they lead to terms that are: that "Python script" is near
"Perl script" relates Python to Perl.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from se_lint.thesaurus.concept import Concept, FormKind, fold

SHOWN = 8
# Of those, how many may be narrower terms that hold the concept's own name: "thread pool" for "thread".
NARROWER_SHOWN = 2
# Weights, against 1 for a concept's nearest neighbour.
INCOMING = 0.6
# A link that is not returned, between concepts with no neighbour in common, is often chance.
UNSUPPORTED = 0.15
PARALLEL_PHRASES = 6
NEIGHBOUR_OF_NEIGHBOUR = 0.15
NARROWER = 0.5
# Beside a name, a lower-case word is mostly just its context: "usr" beside Python.
WORD_BESIDE_NAME = 0.25
# How strongly a well-known term is preferred.
FAME = 0.75
_VERSION = re.compile(r"(?<=[a-z+#.]{3}) ?v?\d[\d.]*x?$")
_JOINING_WORD = re.compile(r" (?:or|and|vs\.?|to|in|with|for|from|using) ")


class RelatedTerms:
    """Concepts go by their positions, and come with the most used first."""

    def __init__(self, concepts: Sequence[Concept]) -> None:
        self._concepts = concepts
        self._keys = [fold(concept.term) for concept in concepts]
        self._numbers = {key: number for number, key in reversed(list(enumerate(self._keys)))}
        self._fame = [math.sqrt(concept.uses + 1) for concept in concepts]
        self._subjects = list(map(self._subject, range(len(concepts))))
        self._listed = [self._listed_by(concept) for concept in concepts]
        self._near: list[dict[int, float]] = [defaultdict(float) for _ in concepts]
        for number in range(len(concepts)):
            for one, other, weight in self._links(number):
                self._near[one][other] += weight
        self._add_parallels()
        self._closest = [self._ranked(number, near)[:SHOWN] for number, near in enumerate(self._near)]

    def of(self, number: int) -> list[int]:
        """The closest first, without most narrower terms, nor those of another term that is shown."""
        near = defaultdict(float, self._near[number])
        for neighbour in self._closest[number]:
            for other in self._closest[neighbour]:
                near[other] += NEIGHBOUR_OF_NEIGHBOUR
        forms = self._concepts[number].forms
        own = [f" {fold(form.text)} " for form in forms if form.kind is not FormKind.MISSPELLING]
        narrower = {other for other in near if any(name in f" {self._keys[other]} " for name in own)}
        for other in narrower:
            near[other] *= NARROWER
        chosen: list[int] = []
        for other in self._ranked(number, near):
            is_covered = any(f" {self._keys[each]} " in f" {self._keys[other]} " for each in chosen)
            if not is_covered and len(narrower.intersection([*chosen, other])) <= NARROWER_SHOWN:
                chosen.append(other)
                if len(chosen) == SHOWN:
                    break
        return chosen

    def _subject(self, number: int) -> int | None:
        """The concept that this one counts as: Python for "Python 2.7", and none for a mere phrase."""
        if _JOINING_WORD.search(self._concepts[number].term):
            return None
        return min(number, self._numbers.get(_VERSION.sub("", self._keys[number]), number))

    def _listed_by(self, concept: Concept) -> list[int]:
        numbers = (self._numbers[key] for key in map(fold, concept.related) if key in self._numbers)
        return [subject for number in numbers if (subject := self._subjects[number]) is not None]

    def _links(self, number: int) -> Iterator[tuple[int, int, float]]:
        own, listed = self._subjects[number], self._listed[number]
        around = {own, *listed}
        for rank, other in enumerate(listed):
            support = len(around.intersection(self._listed[other]) - {other})
            weight = (math.sqrt(support) or UNSUPPORTED) / (1 + rank / 8)
            yield number, other, weight
            if own is not None:
                share = self._fame[number] / self._fame[own]
                yield other, own, INCOMING * weight * share
                if own != number:
                    yield own, other, weight * share

    def _add_parallels(self) -> None:
        """A famous name is in many phrases, so a pair counts by its share of theirs. Once is chance."""
        pairs: Counter[tuple[int, int]] = Counter()
        totals: Counter[int] = Counter()
        for key, concept in zip(self._keys, self._concepts, strict=True):
            for term in concept.related if " " in key else ():
                if names := self._contrasted(key, fold(term)):
                    pairs.update([names, names[::-1]])
                    totals.update(names)
        for (one, other), count in pairs.items():
            self._near[one][other] += PARALLEL_PHRASES * (count - 1) / math.sqrt(totals[one] * totals[other])

    def _contrasted(self, phrase: str, other: str) -> tuple[int, int] | None:
        """The two names that are all the difference between two phrases."""
        (first, _, last), (other_first, _, other_last) = phrase.rpartition(" "), other.rpartition(" ")
        if last == other_last and first in self._numbers and other_first in self._numbers:
            one, another = self._subjects[self._numbers[first]], self._subjects[self._numbers[other_first]]
            if one is not None and another is not None and self._is_name(one) and self._is_name(another):
                return one, another
        return None

    def _is_name(self, number: int) -> bool:
        return not self._concepts[number].term.islower()

    def _ranked(self, number: int, near: dict[int, float]) -> list[int]:
        fame, is_name = self._fame, self._is_name(number)

        def score(other: int) -> float:
            sort = WORD_BESIDE_NAME if is_name and not self._is_name(other) else 1
            return near[other] * sort * math.pow(min(fame[other], fame[number]), FAME)

        return sorted(near.keys() - {number}, key=lambda other: (-score(other), other))
