"""What each short form stands for, by the definitions that can be believed, and its senses' shares."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from se_builder.concepts.alignment import SKIPPED_LINK, alignment_cost, letters_of
from se_builder.concepts.contexts import Vectors, unit
from se_builder.concepts.definitions import Definition
from se_builder.concepts.forms import FIRM, Forms
from se_builder.terms.phrases import FUNCTION_WORDS
from se_lint.english import squash
from se_lint.thesaurus.concept import fold

COMMON_SHORT_RATE = 2e-5
SAME_SIMILARITY = 0.85
# A possessive, or a loose dash.
MALFORMED = re.compile(r"'s?$| -|- ")
LEAST_DOUBTED_SIMILARITY = 0.3


class Expansion(NamedTuple):
    short: str
    # As written, with hyphens. It may be a name too long or too rare to be among the forms.
    name: str
    similarity: float
    # Documents that define it so.
    definitions: int = 0
    # The verdict of the rule that proposed it, and by how much its similarity passed what the rule asks.
    is_accepted: bool = True
    margin: float = -math.inf
    # Documents that have the two near each other, and rows of tables that have the pair.
    meetings: int = 0
    rows: int = 0
    definition: Definition | None = None
    # The share of the short form's uses that have this sense, if a model has judged it.
    share: float = 0.0


def _vector_of_name(forms: Forms, definition: Definition) -> Vectors:
    key = fold(definition.name)
    context = [word for word in definition.context if word != definition.short]
    vector = unit(forms.vector_of_words(key.split()) + forms.vector_of_words(context))
    return unit(vector + 2 * forms.reliability(key) * forms.vectors([key])[0]) if key in forms else vector


def defined_expansions(
    forms: Forms, definitions: Sequence[Definition], min_documents: int
) -> Iterator[Expansion]:
    for definition in definitions:
        short, key = fold(definition.short), fold(definition.name)
        seen_in = forms.grams.documents[forms[key].grams[0]] if key in forms else definition.documents
        if seen_in < min_documents or squash(key) == squash(short) or MALFORMED.search(definition.name):
            continue
        similarity = 0.0
        if short in forms:
            similarity = float(forms.vectors([short])[0] @ _vector_of_name(forms, definition))
        is_credible = _is_credible(forms, definition, similarity)
        if is_credible or (short in forms and similarity >= LEAST_DOUBTED_SIMILARITY):
            yield Expansion(
                short, definition.name, similarity, definition.documents, is_credible, definition=definition
            )


def _is_credible(forms: Forms, definition: Definition, similarity: float) -> bool:
    short, key = fold(definition.short), fold(definition.name)
    if forms.uses(short) + forms.lexicon.entry(short).reference < 3:
        return False
    if " " not in key and not _is_shortened_word(forms, short, key, similarity):
        return False
    # A manual in another language defines its own abbreviations.
    if sum(forms.uses(word) < 5 and not forms.is_english(word, 95) for word in key.split()) > 1:
        return False
    if _is_beyond_chance(forms, definition):
        return True
    if not definition.software + definition.reference:
        # General text defines much that has nothing to do with software.
        is_used = key in forms or any(word in forms and forms[word].is_term for word in key.split())
        return is_used and similarity >= (0.3 if key in forms else 0.4) + 0.1 * (len(short) == 2)
    # "It (is that)" is chance, and "PHP (PHPMailer)" is an example.
    if not definition.is_formal and (forms.is_english(short, 10) or key.split()[0] in FUNCTION_WORDS):
        return False
    # One writer's joke, such as "you aggravate my lamentation", is no sense of a well-known short form.
    is_well_known = forms.uses(short) > COMMON_SHORT_RATE * forms.grams.total / 4
    start = key.rpartition(" ")[0]
    is_used = key in forms or (
        definition.is_formal and " " in start and start in forms and forms[start].is_term
    )
    if is_well_known and definition.documents == 1 and not is_used and not definition.reference:
        return False
    if key.startswith(short) and not forms.is_english(key.split()[0], 70):
        return False
    odds = (
        1.2 * math.log(definition.documents)
        + 1.5 * definition.is_formal
        + 0.8 * (min(len(letters_of(short)), 4) - 3)
        + 0.7 * (key in forms)
        + 4 * max(similarity, 0)
        - 1.3 * min(3, alignment_cost(short, key))
        - 1.0 * (" " not in key)
        # The commoner a short form, the more often chance puts fitting words beside it.
        - max(0, math.log10((1 + forms.uses(short)) / (COMMON_SHORT_RATE * forms.grams.total)))
    )
    return odds >= 1.3


def _is_beyond_chance(forms: Forms, definition: Definition) -> bool:
    """Plain initials with more to back them. They count even if the short form mostly means another thing."""
    short, key = fold(definition.short), fold(definition.name)
    if alignment_cost(short, key) > SKIPPED_LINK or not (definition.is_formal or definition.documents > 2):
        return False
    is_edited = definition.reference > 0 and len(short) > 3
    is_term = key in forms and forms[key].is_term
    return is_edited or (is_term and (definition.documents > 2 or forms.lift(key) >= FIRM))


def _is_shortened_word(forms: Forms, short: str, word: str, similarity: float) -> bool:
    """One word in brackets is more often an example than a full name: "JSON (Jackson)"."""
    if len(short) > min(5, 0.65 * len(word)) or (
        forms.is_plain_word(short, 35) and not word.startswith(short)
    ):
        return False
    if short.isalpha() and not word.isalpha():
        return False
    if word not in forms or 2 * forms.uses(word) >= forms.uses(short) or similarity >= SAME_SIMILARITY:
        return True
    return forms.is_english(word, 70) and sum(forms.case_shares(word)) < 0.4


MOST_SENSES = 6
# A word with one capital in this share of its uses is mostly a name.
NAME_CAPITALS = 0.5
# A table's row counts as this many documents that define the abbreviation.
DEFINITIONS_PER_ROW = 3
# From a similarity at which no use of a short form means the name, to one at which all do.
UNRELATED, SAME = 0.1, 0.5
CUES = 20
CUE_WORDS = 15_000
# A commoner word is likelier to turn up in the few words around an abbreviation.
CUE_FREQUENCY_WEIGHT = 0.03


def share_uses(forms: Forms, senses: Sequence[Expansion]) -> list[tuple[Expansion, float]]:
    """The likeliest senses of one short form, with their shares. What is left means the form itself."""
    short = senses[0].short
    # "Can" is the bus only where it is CAN, and Mac a code only where it is MAC.
    is_word = short in forms and forms.is_english(short, 20)
    if short in forms and forms.is_plain_word(short) and forms.case_shares(short)[0] >= NAME_CAPITALS:
        is_word |= all(" " in fold(sense.name) for sense in senses if sense.definitions)
    as_abbreviation = max(0.002, forms.case_shares(short)[1]) if is_word else 1
    if all(sense.share for sense in senses):
        likeliest = sorted(senses, key=lambda sense: (-sense.share, sense.name))[:MOST_SENSES]
        scale = as_abbreviation / max(1, sum(it.share for it in likeliest))
        return [(sense, scale * sense.share) for sense in likeliest]
    weights = [
        (1 + sense.definitions + DEFINITIONS_PER_ROW * sense.rows) ** 0.8
        * (1 + forms.uses(fold(sense.name))) ** 0.3
        * math.exp(5 * sense.similarity)
        for sense in senses
    ]
    abbreviating = min(
        1, max(0.02, (max(sense.similarity for sense in senses) - UNRELATED) / (SAME - UNRELATED))
    )
    abbreviating *= as_abbreviation
    ranked = sorted(zip(weights, senses, strict=True), key=lambda it: (-it[0], it[1].name))[:MOST_SENSES]
    return [(sense, abbreviating * weight / sum(weights)) for weight, sense in ranked]


class Cues:
    def __init__(self, forms: Forms, words: Sequence[str]) -> None:
        self._words = [w for w in words if len(w) > 2 and " " not in w and w not in FUNCTION_WORDS][
            :CUE_WORDS
        ]
        self._vectors = forms.vectors(self._words)
        self._bonus = CUE_FREQUENCY_WEIGHT * np.log(
            [forms.uses(word) for word in self._words], dtype=np.float32
        )

    def near(self, vector: Vectors) -> list[str]:
        scores = self._vectors @ vector + self._bonus
        best = np.argpartition(-scores, CUES)[:CUES] if len(scores) > CUES else np.arange(len(scores))
        return [self._words[at] for at in best[np.argsort(-scores[best], kind="stable")]]
