"""Finds the forms of concepts in running text, and chooses their senses by the text around them."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from se_lint.english import LINKING_WORDS, singulars
from se_lint.text.tokens import TOKEN
from se_lint.thesaurus.concept import Concept, Form, FormKind, Sense, fold
from se_lint.thesaurus.concepts import Concepts, key_of
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon

POSSESSIVES = ("'s", "’s")
# No form is longer than this, so text farther from a position cannot change what is found there.
REACH = 200
# `TOKEN` with a quick way for a plain word.
_TOKEN = re.compile(rf"(?=[\w.])(?:[A-Za-z]++(?=[ ,\n])|{TOKEN.pattern})", TOKEN.flags)
_NEXT_TOKEN = re.compile(f"[ ]{_TOKEN.pattern}", TOKEN.flags).match

# For some words: their key if they are a form, or ""; and whether a longer form starts with them.
Probe = Callable[[str], tuple[str, bool]]


class Mention(NamedTuple):
    start: int
    end: int
    # The form, as `fold` gives it.
    key: str


def find_mentions(
    thesaurus: Thesaurus, text: str, start: int = 0, end: int | None = None
) -> Iterator[Mention]:
    """Forms from left to right, the longest at each place. A phrase does not cross lines or punctuation."""
    return scan(thesaurus.view(Concepts).probe, text, start, len(text) if end is None else end)


def scan(probe: Probe, text: str, start: int, end: int) -> Iterator[Mention]:
    covered = start
    for token in _TOKEN.finditer(text, start, end):
        key, goes_on = probe(words := token[0])
        if not (key or goes_on or words[-2:] in POSSESSIVES):
            continue
        first, last = token.span()
        if first < covered:
            continue
        found = last
        while goes_on and (following := _NEXT_TOKEN(text, last, end)):
            last = following.end()
            longer, goes_on = probe(words := text[first:last])
            if longer:
                key, found = longer, last
        if words[-2:] in POSSESSIVES and (owner := probe(words[:-2])[0]):
            key, found = owner, last - 2
        if key:
            covered = found
            yield Mention(first, found, key)


def mention_at(thesaurus: Thesaurus, text: str, offset: int) -> Mention | None:
    """The form that holds the offset, or ends at it."""
    earliest = max(0, offset - REACH)
    start = text.rfind("\n", earliest, offset) + 1 or earliest
    mentions = find_mentions(thesaurus, text, start, min(len(text), offset + REACH))
    return next((mention for mention in mentions if mention.start <= offset <= mention.end), None)


CONTEXT_CHARACTERS = 240
# Evidence for a sense, as the natural logarithm of the odds that it gives.
SPELLED_OUT = 12.0
FIRST_CUE = 3.0
LAST_CUE = 1.5
RELATED_TERM = 1.5
OWN_WORD = 1.0
SHARED_TOPIC = 1.5
# A longer word starts with the abbreviation, and is related to the sense: `tfvars` to Terraform.
IN_COMPOUND = 6.0
LAYER_ABOVE = 6.0
# What it takes to read an ordinary word as an abbreviation: in capitals, and otherwise.
ENOUGH_IN_CAPITALS = 4.0
ENOUGH_IN_LOWER_CASE = 9.0
# In capitals, no evidence is needed for a sense with this share of all the word's uses: RAM.
USUAL_SHARE = 0.2
# The largest word list whose words count as ordinary. Larger ones hold "ide", a fish.
ORDINARY_LIST_SIZE = 50
COMMONEST_LIST_SIZE = 10
VOWELS = frozenset("aeiouy")


def context_of(text: str, start: int, end: int) -> str:
    return f"{text[max(0, start - CONTEXT_CHARACTERS) : start]} _ {text[end : end + CONTEXT_CHARACTERS]}"


def is_ordinary(thesaurus: Thesaurus, word: str) -> bool:
    return 0 < thesaurus.view(Lexicon).entry(key_of(word)).dictionary <= ORDINARY_LIST_SIZE


def choose_sense(thesaurus: Thesaurus, written: str, context: str) -> Sense | None:
    """The sense that the form, as written, has here. None for an unknown form or an ordinary word."""
    senses = thesaurus.view(Concepts).senses(written)
    own = [sense for sense in senses if sense.form.kind is not FormKind.ABBREVIATION]
    if len(own) == len(senses):
        return own[0] if own else None
    around = SenseContext(thesaurus, context)
    return _likeliest([*own[:1], *_possible_expansions(thesaurus, written, around)], senses, around)


def choose_expansion(thesaurus: Thesaurus, written: str, context: str) -> Concept | None:
    """What the form abbreviates here, even if it is better known than its full name, as JSON is."""
    around = SenseContext(thesaurus, context)
    possible = _possible_expansions(thesaurus, written, around)
    sense = _likeliest(possible, possible, around)
    return sense.concept if sense else None


class SenseContext:
    def __init__(self, thesaurus: Thesaurus, text: str) -> None:
        self._thesaurus = thesaurus
        self._written = text

    @cached_property
    def _text(self) -> str:
        return f" {fold(' '.join(_TOKEN.findall(self._written)))} "

    @cached_property
    def _words(self) -> set[str]:
        return set(self._text.split())

    @cached_property
    def _stems(self) -> set[str]:
        """The words, also those inside `prod.tfvars`, and their singulars."""
        words = self._words.union(re.findall(r"[^\W_]+", self._text))
        return words.union(*(singulars(word) for word in words if word[-1] == "s"))

    @cached_property
    def _topics(self) -> Counter[str]:
        """The terms that the words here are related to."""
        related = self._thesaurus.view(_RelatedTerms).of
        return Counter(chain.from_iterable(map(related, self._stems)))

    def spell_out(self, concept: Concept) -> bool:
        return any(map(self._holds, _full_names(concept.forms)))

    def evidence_for(self, sense: Sense) -> float:
        concept = sense.concept
        evidence = sum(weight for key, weight in _signs_of(sense) if self._holds(key))
        if sense.form.kind is FormKind.ABBREVIATION and self.spell_out(concept):
            evidence += SPELLED_OUT
        return evidence

    def topic_evidence_for(self, sense: Sense) -> float:
        """Too faint to make an abbreviation of an ordinary word, but it tells two senses apart."""
        term, short = sense.concept.term, fold(sense.form.text)
        votes = sum(self._topics[it] for it in (term, *sense.concept.related))
        related = self._thesaurus.view(_RelatedTerms).of
        is_in_compound = any(term in related(word) for word in self._stems if word.startswith(short))
        return SHARED_TOPIC * math.sqrt(votes) + IN_COMPOUND * is_in_compound

    def _holds(self, key: str) -> bool:
        if " " not in key:
            return key in self._stems
        return key.partition(" ")[0] in self._words and f" {key} " in self._text


@lru_cache(maxsize=1000)
def _signs_of(sense: Sense) -> tuple[tuple[str, float], ...]:
    """The words and phrases that speak for a sense, each with its evidence."""
    concept = sense.concept
    step = (FIRST_CUE - LAST_CUE) / max(1, len(concept.cues) - 1)
    weights = {word: OWN_WORD for word in fold(concept.term).split() if word not in LINKING_WORDS}
    weights.update((fold(term), RELATED_TERM) for term in concept.related)
    weights.update((cue, FIRST_CUE - step * rank) for rank, cue in enumerate(concept.cues))
    # A second use of the form says nothing about its sense.
    weights.pop(fold(sense.form.text), None)
    return tuple((fold(words), weight) for words, weight in weights.items())


@lru_cache(maxsize=1000)
def _full_names(forms: tuple[Form, ...]) -> tuple[str, ...]:
    return tuple(fold(form.text) for form in forms if form.kind is not FormKind.ABBREVIATION)


class _RelatedTerms:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._concepts = thesaurus.view(Concepts)
        self.of = lru_cache(maxsize=thesaurus.remembered // 6)(self._of)

    def _of(self, word: str) -> tuple[str, ...]:
        """Nothing for an abbreviation, whose own sense is in doubt."""
        senses = self._concepts.listed_senses(word)
        if not senses or any(sense.form.kind is FormKind.ABBREVIATION for sense in senses):
            return ()
        return senses[0].concept.related


def _possible_expansions(thesaurus: Thesaurus, written: str, around: SenseContext) -> list[Sense]:
    if written not in thesaurus.view(Concepts):
        return []
    senses = [s for s in thesaurus.view(Concepts).senses(written) if s.form.kind is FormKind.ABBREVIATION]
    list_size = thesaurus.view(Lexicon).entry(key_of(written)).dictionary
    # The largest of the lists also has "db" and "svn", which no one reads as words.
    is_unspoken = list_size == ORDINARY_LIST_SIZE and VOWELS.isdisjoint(written.lower())
    if not senses or not is_ordinary(thesaurus, written) or is_unspoken:
        return senses
    if list_size <= COMMONEST_LIST_SIZE and len(written) < 4 and not written.isupper():
        # "As" and "it" are in every sentence, whatever it is about.
        return []
    if not written.isupper():
        return [sense for sense in senses if around.evidence_for(sense) >= ENOUGH_IN_LOWER_CASE]
    usual = USUAL_SHARE * thesaurus.view(Lexicon).entry(key_of(written)).software
    team = len(thesaurus.layers) - 1
    return [
        sense
        for sense in senses
        if sense.layer < team or sense.form.uses >= usual or around.evidence_for(sense) >= ENOUGH_IN_CAPITALS
    ]


def _likeliest(choices: Sequence[Sense], senses: Sequence[Sense], around: SenseContext) -> Sense | None:
    def score(sense: Sense) -> float:
        # Layers come from corpora of different sizes, so only shares can be compared.
        in_layer = sum(1 + other.form.uses for other in senses if other.layer == sense.layer)
        prior = math.log((1 + sense.form.uses) / in_layer)
        # A small corpus that merely uses the form does not overrule what a large one knows of it.
        layer = sense.layer if sense.concept.forms[1:] else senses[-1].layer
        return prior - LAYER_ABOVE * layer + around.evidence_for(sense) + around.topic_evidence_for(sense)

    return max(choices, key=score) if len(choices) > 1 else next(iter(choices), None)
