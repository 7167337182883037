"""Looks concepts up across the layers of a thesaurus.

A form that the corpus never used is traced to one that it did, as WordNet's morphy does for English.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from heapq import nsmallest
from itertools import pairwise
from string import digits
from typing import Self

from se_lint.english import BEFORE_VERSION, IDLE_VERSION_PART, plurals, singulars, squash
from se_lint.thesaurus.concept import (
    BY_CHANGE,
    KEYS,
    KIND_ORDER,
    Concept,
    ConceptFile,
    Form,
    FormKind,
    Sense,
    fold,
    kind_bits,
)
from se_lint.thesaurus.file import Container, Thesaurus

# In tracing an unlisted phrase, a part of it is tried under this many of its names.
MOST_NAMES = 4
# A maker or a platform is this many times commoner than what goes by its name.
OWNER_RATIO = 5
VERSIONED = re.compile(
    r"(?P<name>.*?[a-z+#](?:\d(?= ))?)(?: v| |)(?P<version>(?:20\d\d|[1-9]\d?|0(?=\.))(?:\.\d\d?)*(?:\.x)?)"
)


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
        self._senses = lru_cache(maxsize=2_000)(self._read_senses)
        self._traced = lru_cache(maxsize=2_000)(self._trace)
        self.probe = lru_cache(maxsize=200_000)(self._probe)

    def __contains__(self, form: str) -> bool:
        """Whether the form is listed. `lookup` also traces some that are not."""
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
        key = key_of(form)
        return self._senses(key) or self._traced(key)

    def listed_senses(self, form: str) -> tuple[Sense, ...]:
        return self._senses(key_of(form))

    def is_teams(self, sense: Sense) -> bool:
        """Whether it comes from a layer above the default thesaurus."""
        return sense.layer < len(self.files) - 1

    def _trace(self, key: str) -> tuple[Sense, ...]:
        """The reading of a form that is not listed, if it is made from a listed one in a regular way."""
        for listed, kind in listed_forms(key, self._begins_a_key, self._other_names):
            for sense in self._senses(listed)[:1]:
                if sense.form.kind is not FormKind.MISSPELLING:
                    change = max(kind, sense.form.kind, key=BY_CHANGE.index)
                    return (sense._replace(form=Form(key, change, 0)),)
        return self._as_version(key) or self._with_owner(key)

    def _as_version(self, key: str) -> tuple[Sense, ...]:
        """A release that the corpus lacks, of a name that it has with other numbers: Angular 13."""
        found = VERSIONED.fullmatch(key) if len(key) <= LONGEST else None
        senses = found and (self._senses(found["name"]) or self._traced(found["name"]))
        if not (found and senses) or senses[0].form.kind is FormKind.MISSPELLING:
            return ()
        concept, _, layer = senses[0]
        if concept.term.islower() or not any(map(self._has_versions, {found["name"], fold(concept.term)})):
            return ()
        term = f"{concept.term} {IDLE_VERSION_PART.sub('', found['version'])}"
        form = Form(key, FormKind.TERM if key == fold(term) else FormKind.ALIAS, 0)
        if listed := self._senses(fold(term)):
            return (listed[0]._replace(form=form),)
        return (Sense(Concept(term, (Form(term, FormKind.TERM, 0),), (concept.term,)), form, layer),)

    def _has_versions(self, name: str) -> bool:
        starts = (f"{name}{gap}{digit}" for gap in ("", " ", " v") for digit in digits)
        keys = (key for start in starts for file in self.files for key in file.keys.iterkeys(start))
        return any((found := VERSIONED.fullmatch(key)) and found["name"] == name for key in keys)

    def _with_owner(self, key: str) -> tuple[Sense, ...]:
        """A name with its maker or platform before it: "Amazon ECR", "Python Polars"."""
        words = key.split() if len(key) <= LONGEST else []
        for cut in range(1, len(words)):
            owner, name = " ".join(words[:cut]), " ".join(words[cut:])
            for sense in self._senses(name)[:1]:
                if sense.form.kind is not FormKind.MISSPELLING and self._belongs_to(sense, owner):
                    return (sense._replace(form=Form(key, FormKind.ALIAS, 0)),)
        return ()

    def _belongs_to(self, sense: Sense, owner: str) -> bool:
        """Whether the name is related to the owner, or to others that go by the owner's name."""
        concept, owners = sense.concept, [it.concept for it in self._senses(owner)[:1]]
        is_official = concept.term in self.files[sense.layer].official
        if (concept.term.islower() and not is_official) or not owners:
            return False
        if owners[0].uses < OWNER_RATIO * concept.uses:
            return False
        if is_official and owners[0].term in concept.related and not owners[0].term.islower():
            return True
        names = {owner, fold(owners[0].term)}
        neighbours = (sense.concept for term in concept.related for sense in self._senses(fold(term))[:1])
        keys = ({fold(form.text) for form in each.forms} for each in neighbours)
        return any(f"{name} {key}" in group for group in keys for key in group for name in names)

    def _begins_a_key(self, start: str) -> bool:
        return any(next(file.keys.iterkeys(start), None) for file in self.files)

    def _other_names(self, key: str) -> list[str]:
        concepts = [sense.concept for sense in self._senses(key)[:2]]
        kinds = FormKind.TERM, FormKind.ALIAS
        return [fold(text) for concept in concepts for text in concept.texts(*kinds)[:MOST_NAMES]]

    def lookup(self, form: str) -> Concept | None:
        senses = self.senses(form)
        return senses[0].concept if senses else None

    def expansions(self, form: str) -> list[Concept]:
        """What the form abbreviates, likeliest first. "APIs" abbreviates whatever "API" does."""
        senses = self.senses(form)
        if senses and _is_form_of_term(senses[0]):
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
                if self._topmost(concept, depth)[1] == depth:
                    yield self._merged(concept, depth)

    def _probe(self, words: str) -> tuple[str, bool]:
        key = key_of(words)
        goes_on = self._begins_a_key(key + " ")
        return key if self.bits(key) else "", goes_on

    def _read_senses(self, key: str) -> tuple[Sense, ...]:
        senses: list[Sense] = []
        for depth, file in enumerate(self.files):
            seen = {fold(sense.concept.term) for sense in senses}
            found = []
            for concept in file.concepts_with(key):
                forms = [form for form in concept.forms if fold(form.text) == key]
                if not forms:
                    continue
                merged = self._merged(*self._topmost(concept, depth))
                if fold(merged.term) not in seen:
                    uses = sum(form.uses for form in forms)
                    found.append(Sense(merged, forms[0]._replace(uses=uses), depth))
            senses += sorted(found, key=lambda s: (s.form.kind is FormKind.ABBREVIATION, -s.form.uses))
        return tuple(senses)

    def _topmost(self, concept: Concept, depth: int) -> tuple[Concept, int]:
        """The concept as the highest layer has it, and that layer."""
        for above in reversed(range(depth)):
            file, key = self.files[above], fold(concept.term)
            for other in file.concepts_with(key):
                if key in _claimed(other, file):
                    concept, depth = other, above
                    break
        return concept, depth

    def _merged(self, concept: Concept, depth: int) -> Concept:
        """The concept with all that the layers below it add."""
        keys = _claimed(concept, self.files[depth])
        is_settled = depth + 1 < len(self.files) and concept.term in self.files[depth].official
        for file in self.files[depth + 1 :]:
            for key in list(keys):
                for other in (it for it in file.concepts_with(key) if fold(it.term) == key):
                    # A small corpus may never show how a term is written.
                    is_unsure = concept.term == key and not is_settled
                    concept = _merge(concept, other, other.term if is_unsure else concept.term)
                    keys |= _claimed(other, file)
        return concept


def _claimed(concept: Concept, file: ConceptFile) -> dict[str, None]:
    """The keys of the lower layers' terms that this concept takes over. A glossary may rename one."""
    replaced = concept.texts(FormKind.VARIANT) if file.is_glossary else ()
    return dict.fromkeys(map(fold, (concept.term, *replaced)))


def _is_form_of_term(sense: Sense) -> bool:
    """Whether the form is the term itself, inflected or spelled another way."""
    form, term = sense.form, sense.concept.term
    is_respelled = form.kind is FormKind.ALIAS and squash(fold(form.text)) == squash(fold(term))
    return is_respelled or form.kind in (FormKind.INFLECTION, FormKind.VARIANT)


@lru_cache
def _kinds_of(bits: int) -> frozenset[FormKind]:
    return frozenset(kind for kind in KIND_ORDER if bits & kind_bits(kind))


def _merge(upper: Concept, lower: Concept, term: str) -> Concept:
    """One concept from the two that different layers hold for a term."""
    forms = [Form(term, FormKind.TERM, upper.forms[0].uses or lower.forms[0].uses), *upper.forms[1:]]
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


# Shorter strings coincide too often, and no form is longer.
SHORTEST, LONGEST = 5, 60
LANGUAGE_ENDING = re.compile(r"(?<=\w{4})(?:[ .]?js|lang)$")


def listed_forms(
    key: str, begins_a_key: Callable[[str], bool], other_names: Callable[[str], Iterable[str]]
) -> Iterator[tuple[str, FormKind]]:
    """Keys that may be listed, each with what `key` would be to it, the smallest change first."""
    if not SHORTEST <= len(squash(key)) <= LONGEST:
        return
    for text, kind in _rewordings(key, other_names):
        for spelling in _spacings(squash(text), begins_a_key):
            yield spelling, kind


def _rewordings(key: str, other_names: Callable[[str], Iterable[str]]) -> Iterator[tuple[str, FormKind]]:
    yield key, FormKind.VARIANT
    if (plain := IDLE_VERSION_PART.sub("", key)) != key:
        yield plain, FormKind.ALIAS
    for inflected in (*singulars(key), *plurals(key)):
        yield inflected, FormKind.INFLECTION
    if (bare := LANGUAGE_ENDING.sub("", key)) != key:
        yield bare, FormKind.ALIAS
    words = BEFORE_VERSION.sub(" ", plain).split()
    # One letter and an abbreviation would spell anything.
    for cut in range(1, len(words)) if len(words[0]) > 1 else ():
        head, tail = " ".join(words[:cut]), " ".join(words[cut:])
        yield from ((f"{name} {tail}", FormKind.ALIAS) for name in other_names(head))
        yield from ((f"{head} {name}", FormKind.ALIAS) for name in other_names(tail))


def _spacings(letters: str, begins_a_key: Callable[[str], bool]) -> list[str]:
    """The ways to put separators among the letters that some key begins with."""
    starts = [letters[:1]]
    for before, letter in pairwise(letters):
        gaps = [""] if before.isdigit() and letter.isdigit() else ["", " ", ".", "_"]
        starts = [longer for start in starts for gap in gaps if begins_a_key(longer := start + gap + letter)]
        if not starts:
            break
    return starts
