"""Looks concepts up across the layers of a thesaurus."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from heapq import nsmallest
from typing import Self

from se_lint.thesaurus.concept import Concept, FormKind, Sense, fold
from se_lint.thesaurus.concept_format import KEYS, KIND_ORDER, ConceptFile, kind_bits
from se_lint.thesaurus.container import Container
from se_lint.thesaurus.stack import Thesaurus


def key_of(form: str) -> str:
    """`fold`, made safe for a trie: stray bytes of a file arrive as surrogates, which it refuses."""
    return fold(form.encode(errors="replace").decode())


class Concepts:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._open(thesaurus.layers)

    @classmethod
    def of_files(cls, containers: Iterable[Container]) -> Self:
        """A reader of just these files, without the default thesaurus under them."""
        concepts = cls.__new__(cls)
        concepts._open(containers)
        return concepts

    def _open(self, containers: Iterable[Container]) -> None:
        self.files = [ConceptFile(container) for container in containers if KEYS in container]
        self._senses = lru_cache(maxsize=20_000)(self._read_senses)
        self.probe = lru_cache(maxsize=200_000)(self._probe)

    def __contains__(self, form: str) -> bool:
        return bool(self.bits(key_of(form)))

    def bits(self, key: str) -> int:
        """The `kind_bits` of a key that is already folded."""
        bits = 0
        for file in self.files:
            number = file.keys.get(key)
            if number is not None:
                bits |= file.kinds[number]
        return bits

    def kinds(self, form: str) -> frozenset[FormKind]:
        """What the form is, in any concept. Much quicker than `senses`."""
        return _kinds_of(self.bits(key_of(form)))

    def senses(self, form: str) -> tuple[Sense, ...]:
        """Every reading of the form: by layer, then as itself before as an abbreviation, then by uses."""
        return self._senses(key_of(form))

    def lookup(self, form: str) -> Concept | None:
        senses = self.senses(form)
        return senses[0].concept if senses else None

    def expansions(self, form: str) -> list[Concept]:
        """What the form abbreviates, likeliest first. "APIs" abbreviates whatever "API" does."""
        senses = self.senses(form)
        if senses and senses[0].form.kind in (FormKind.INFLECTION, FormKind.VARIANT):
            senses += self.senses(senses[0].concept.term)
        return list(dict.fromkeys(s.concept for s in senses if s.form.kind is FormKind.ABBREVIATION))

    def complete(self, prefix: str, limit: int = 20) -> list[str]:
        """Representative terms that start with the prefix: an overlay's first, then the most used."""
        start = key_of(prefix + "x")[:-1]  # The x keeps a final space.
        terms: dict[str, str] = {}
        for file in self.files:
            ranks = file.ranks
            found = ((-ranks[number], key) for key, number in file.keys.iteritems(start) if ranks[number])
            for _, key in nsmallest(limit, found):
                own = (sense.concept.term for sense in self._senses(key) if sense.form.kind is FormKind.TERM)
                terms.setdefault(key, next(own, key))
        return list(terms.values())[:limit]

    def __iter__(self) -> Iterator[Concept]:
        for depth, file in enumerate(self.files):
            for concept in file:
                if not self._namesakes(concept, self.files[:depth]):
                    yield reduce(_merge, self._namesakes(concept, self.files[depth + 1 :]), concept)

    def _probe(self, words: str) -> tuple[str, bool]:
        key = key_of(words)
        goes_on = any(next(file.keys.iterkeys(key + " "), None) for file in self.files)
        return key if self.bits(key) else "", goes_on

    def _read_senses(self, key: str) -> tuple[Sense, ...]:
        senses: list[Sense] = []
        for depth, file in enumerate(self.files):
            seen = {fold(sense.concept.term) for sense in senses}
            found = []
            for concept in file.concepts_with(key):
                forms = [form for form in concept.forms if fold(form.text) == key]
                if forms and fold(concept.term) not in seen:
                    above = self._namesakes(concept, self.files[:depth])
                    below = self._namesakes(concept, self.files[depth + 1 :])
                    merged = reduce(_merge, [*above, concept, *below])
                    uses = sum(form.uses for form in forms)
                    found.append(Sense(merged, forms[0]._replace(uses=uses), depth))
            senses += sorted(found, key=lambda s: (s.form.kind is FormKind.ABBREVIATION, -s.form.uses))
        return tuple(senses)

    @staticmethod
    def _namesakes(concept: Concept, files: list[ConceptFile]) -> list[Concept]:
        key = fold(concept.term)
        return [other for file in files for other in file.concepts_with(key) if fold(other.term) == key]


@lru_cache
def _kinds_of(bits: int) -> frozenset[FormKind]:
    return frozenset(kind for kind in KIND_ORDER if bits & kind_bits(kind))


def _merge(upper: Concept, lower: Concept) -> Concept:
    """One concept from the two that different layers hold for a term."""
    # A small corpus may never show how a term is written.
    term = lower.term if upper.term == fold(upper.term) else upper.term
    forms = [upper.forms[0]._replace(text=term), *upper.forms[1:]]
    positions = {form.text.lower(): position for position, form in enumerate(forms)}
    moved = [0]
    for form in lower.forms[1:]:
        moved.append(positions.setdefault(form.text.lower(), len(forms)))
        if moved[-1] == len(forms):
            forms.append(form)
    links = [(moved[a], moved[b]) for a, b in lower.links if moved[a] != moved[b]]
    return Concept(
        term,
        tuple(forms),
        tuple({fold(text): text for text in upper.related + lower.related}.values()),
        tuple(dict.fromkeys(upper.cues + lower.cues)),
        tuple(dict.fromkeys([*upper.links, *links])),
    )
