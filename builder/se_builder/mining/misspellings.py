"""Tells a slip from a distinct term that is spelled nearly the same: "mysq" from "mysqli"."""

import math
from collections.abc import Mapping

from se_builder.mining.forms import Forms
from se_builder.mining.synonyms import HISSING, Link
from se_lint.spelling.slips import SlipRates
from se_lint.thesaurus.concept import FormKind

SURE = 0.0
DOUBTFUL = -2.5


def slip_odds(forms: Forms, rates: SlipRates, word: str, meant: str) -> float:
    """Roughly the log odds that `word` is a slip for `meant`."""
    entry = forms.lexicon.entry(word)
    if 0 < entry.dictionary <= 70 or forms.lexicon.is_trusted(word):
        return -math.inf
    uses = forms.uses(word)
    # Slips of this kind should have made about as many uses as there are.
    surprise = math.log(uses) - math.log(forms.uses(meant)) - rates.log_chance(meant, word)
    likeness = min(forms.likeness(word, meant), 0.85)
    repeats = uses / forms.grams.documents[forms[word].grams[0]]
    _, upper, mixed = forms.case_shares(word)
    _, meant_upper, meant_mixed = forms.case_shares(meant)
    return float(
        -0.9 * max(surprise, 1)
        + 9 * likeness
        + 0.5 * (min(len(word), 9) - 7)
        - 2 * math.log(repeats)
        - 4 * max(0, upper - meant_upper, mixed - meant_mixed)
        - 0.7 * math.log1p(entry.code_packages)
    )


def find_misspellings(
    forms: Forms, rates: SlipRates, neighbours: Mapping[str, str]
) -> tuple[list[Link], set[str]]:
    """The sure slips, and the words too likely to be slips to pass for terms."""
    links, doubtful = [], set()
    for word, meant in neighbours.items():
        is_plural = word == meant + "s" and not meant.endswith((*HISSING, "y", "ed"))
        if word in forms and meant in forms and not is_plural:
            odds = slip_odds(forms, rates, word, meant)
            if odds >= SURE and meant not in doubtful:
                links.append(Link(word, meant, FormKind.MISSPELLING))
            if odds >= DOUBTFUL:
                doubtful.add(word)
    return links, doubtful
