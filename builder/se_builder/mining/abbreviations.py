"""What each short form stands for: from definitions in the text, and from spelling that meaning confirms."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from se_builder.mining.alignment import alignment_cost, initials_of, is_numeronym, letters_of, words_of
from se_builder.mining.definitions import Definition
from se_builder.mining.forms import Forms
from se_builder.mining.meanings import Vectors, unit
from se_builder.mining.synonyms import squash
from se_builder.phrases import FUNCTION_WORDS
from se_lint.thesaurus.concept import fold

SHORT_FORM = re.compile(r"[a-z][a-z0-9+#]{1,9}")
# Of the names with its first letter, a short form is compared with the closest in meaning.
CLOSEST = 25
LEAST_LIKENESS = 0.4
BLOCK = 500
LEAST_USES = 5
DERIVING_ENDING = re.compile(r"(.)?(e?s|e?d|ing|e?rs?|ors?|ions?|ations?|ments?|able|ly|al|y|e|ive|ity|ize)")


class Expansion(NamedTuple):
    short: str
    # As written, with hyphens. It may be a name too long or too rare to be among the forms.
    name: str
    likeness: float
    # Documents that define it so.
    definitions: int = 0


def vector_of_words(forms: Forms, words: Sequence[str]) -> Vectors:
    """The mean of the words' vectors, in which common words count for less."""
    known = [word for word in words if word in forms and word not in FUNCTION_WORDS]
    weights = [1 / (1 + 2000 * forms.uses(word) / forms.grams.total) for word in known]
    return unit(np.array(weights, np.float32) @ forms.vectors(known))


def vector_of_name(forms: Forms, definition: Definition) -> Vectors:
    key = fold(definition.name)
    context = [word for word in definition.context if word != definition.short]
    vector = unit(vector_of_words(forms, key.split()) + vector_of_words(forms, context))
    return unit(vector + 2 * forms.reliability(key) * forms.vectors([key])[0]) if key in forms else vector


def defined_expansions(
    forms: Forms, definitions: Sequence[Definition], min_documents: int
) -> Iterator[Expansion]:
    for definition in definitions:
        short, key = fold(definition.short), fold(definition.name)
        seen_in = forms.grams.documents[forms[key].grams[0]] if key in forms else definition.documents
        if seen_in < min_documents or squash(key) == squash(short):
            continue
        likeness = 0.0
        if short in forms:
            likeness = float(forms.vectors([short])[0] @ vector_of_name(forms, definition))
        if _is_credible(forms, definition, likeness):
            yield Expansion(short, definition.name, likeness, definition.documents)


def _is_credible(forms: Forms, definition: Definition, likeness: float) -> bool:
    short, key = fold(definition.short), fold(definition.name)
    if forms.uses(short) + forms.lexicon.entry(short).reference < 3:
        return False
    technical = definition.software + definition.reference
    if not technical:
        # General text defines much that has nothing to do with software.
        return likeness >= (0.3 if key in forms else 0.4) + 0.1 * (len(short) == 2)
    odds = (
        1.2 * math.log(definition.documents)
        + 1.5 * definition.is_formal
        + 0.8 * (min(len(letters_of(short)), 4) - 3)
        + 0.7 * (key in forms)
        + 4 * max(likeness, 0)
        - 1.3 * min(3, alignment_cost(short, key))
        - 1.0 * (" " not in key)
    )
    return odds >= 1.3


def found_expansions(forms: Forms, shorts: Sequence[str], names: Sequence[str]) -> Iterator[Expansion]:
    """Pairs that no one defined: among the names closest in meaning, one that the letters spell out."""
    parts = {
        word
        for word in names
        if 2 < len(word) < 12 and word.isalpha() and forms.uses(word) > 2e-6 * forms.grams.total
    }
    by_initial: dict[str, list[str]] = {}
    for name in names:
        for letter in initials_of(name.lstrip(".").partition(" ")[0]):
            by_initial.setdefault(letter, []).append(name)
    shorts = [short for short in shorts if SHORT_FORM.fullmatch(short) and forms.uses(short) >= LEAST_USES]
    for letter, rivals in sorted(by_initial.items()):
        vectors = forms.vectors(rivals)
        starting = [short for short in shorts if short[0] == letter]
        for start in range(0, len(starting), BLOCK):
            block = starting[start : start + BLOCK]
            for short, cosines in zip(block, forms.vectors(block) @ vectors.T, strict=True):
                close = np.flatnonzero(cosines >= LEAST_LIKENESS)
                closest = close[np.argsort(-cosines[close], kind="stable")[:CLOSEST]].tolist()
                scored = [
                    (margin, rivals[at], float(cosines[at]))
                    for at in closest
                    if _is_subsequence(short, rivals[at])
                    if (margin := _margin(forms, short, rivals[at], float(cosines[at]), parts)) >= 0
                ]
                if scored:
                    _, name, cosine = max(scored)
                    yield Expansion(short, forms.texts(name)[0][0], cosine)


def _is_subsequence(short: str, name: str) -> bool:
    """A quick test that passes all that could be aligned."""
    letters = iter(name)
    return len(name) > len(short) + 1 and all(
        letter in letters for letter in short if letter not in "x0123456789"
    )


def _margin(forms: Forms, short: str, name: str, cosine: float, parts: set[str]) -> float:
    """How far the cosine exceeds what this kind of shortening needs."""
    words = words_of(name)
    if is_numeronym(short, name):
        return cosine
    cost = alignment_cost(short, name, parts)
    if (
        math.isinf(cost)
        or short in words
        or (re.findall(r"\d+", short) != re.findall(r"\d+", name)
        and cost > 0.2)
    ):
        return -1
    _, upper, mixed = forms.case_shares(short)
    is_word = forms.is_english(short)
    bonus = 0.015 * math.log(min(forms.uses(name), 1000) / 30)
    if len(words) > 1 and cost <= 0.5:
        needed = {2: 0.66, 3: 0.52}.get(len(short), 0.45) + 0.2 * cost + 0.1 * (upper + mixed < 0.15)
        return cosine + bonus - needed - 0.2 * (is_word and upper < 0.2)
    if len(letters_of(short)) > 0.75 * len(letters_of(name)) and not name.startswith(short):
        return -1
    if len(words) > 1:
        # Keeping a whole word makes a name of its own: "istream", "jtable".
        keeps_word = any(len(word) > 3 and word in short for word in words)
        return cosine + bonus - 0.62 - 0.06 * cost - 0.1 * keeps_word - is_word
    if not name.isalpha() or 5 * forms.uses(name) < forms.uses(short) or forms.uses(name) < 20:
        return -1
    if name.startswith(short):
        rest = name.removeprefix(short)
        if rest in parts or (
            forms.is_english(short, 60) and (len(short) > 4 or DERIVING_ENDING.fullmatch(rest))
        ):
            return -1
        return (
            cosine
            + bonus
            - 0.55
            - 0.12 * is_word
            - 0.1 * (len(short) == 2)
            - 0.15 * (not forms.is_english(name, 70))
        )
    if is_word:
        return -1
    return (
        cosine
        + bonus
        - 0.55
        - 0.04 * cost
        - 0.08 * (len(short) == 2)
        - 0.1 * (not forms.is_english(name, 70))
    )
