"""Shares a short form's uses among its senses, and finds the words that tell the senses apart."""

import math
from collections.abc import Sequence

import numpy as np

from se_builder.mining.abbreviations import Expansion
from se_builder.mining.forms import Forms
from se_builder.mining.meanings import Vectors
from se_builder.phrases import FUNCTION_WORDS
from se_lint.thesaurus.concept import fold

MOST_SENSES = 6
# From a likeness at which no use of a short form means the name, to one at which all do.
UNRELATED, SAME = 0.1, 0.5
CUES = 20
CUE_WORDS = 15_000
# A commoner word is likelier to turn up in the few words around an abbreviation.
CUE_FREQUENCY_WEIGHT = 0.03


def share_uses(forms: Forms, senses: Sequence[Expansion]) -> list[tuple[Expansion, float]]:
    """The likeliest senses of one short form, with their shares. What is left means the form itself."""
    short = senses[0].short
    weights = [
        (1 + sense.definitions) ** 0.8
        * (1 + forms.uses(fold(sense.name))) ** 0.3
        * math.exp(5 * sense.likeness)
        for sense in senses
    ]
    abbreviating = min(
        1, max(0.02, (max(sense.likeness for sense in senses) - UNRELATED) / (SAME - UNRELATED))
    )
    if short in forms and forms.is_english(short, 20):
        abbreviating *= max(0.02, forms.case_shares(short)[1])
    ranked = sorted(zip(weights, senses, strict=True), reverse=True)[:MOST_SENSES]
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
