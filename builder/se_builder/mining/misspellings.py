"""Tells a slip from a distinct term that is spelled nearly the same: `mysq` from `mysqli`."""

import math
from collections.abc import Mapping

from se_builder.mining.forms import Forms
from se_builder.mining.synonyms import Link
from se_lint.spelling.slips import SlipRates
from se_lint.spelling.speller import Speller
from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.morphology import HISSING
from se_lint.thesaurus.stack import Thesaurus

# In log odds. The corpus and the speller each have a say, and either can veto.
SURE, DOUBTFUL, VETO = 1.0, -1.0, -1.5
# A letter before or after a word is also how names are coined: jgit, dockerd.
COINAGE = 2.5
# A word with this many uses has shown its meaning, which must then be that of its neighbour: reqwest.
WELL_SEEN_USES, WELL_SEEN_LIKENESS = 60, 0.5


def slip_odds(forms: Forms, rates: SlipRates, word: str, meant: str) -> float:
    """Roughly the log odds that `word` is a slip for `meant`."""
    entry = forms.lexicon.entry(word)
    if 0 < entry.dictionary <= 70 or forms.lexicon.is_trusted(word):
        return -math.inf
    uses = forms.uses(word)
    # Slips of this kind should have made about as many uses as there are.
    surprise = math.log(uses) - math.log(forms.uses(meant)) - rates.log_chance(meant, word)
    likeness = min(forms.likeness(word, meant), 0.85)
    if uses >= WELL_SEEN_USES and likeness < WELL_SEEN_LIKENESS:
        return -math.inf
    repeats = uses / forms.grams.documents[forms[word].grams[0]]
    cases = zip(forms.case_shares(word), forms.case_shares(meant), strict=True)
    return float(
        -0.9 * max(surprise, 1)
        + 9 * likeness
        + 0.5 * (min(len(word), 9) - 7)
        - 2 * math.log(repeats)
        - 4 * max(0, *(ours - theirs for ours, theirs in cases))
        - 0.7 * math.log1p(entry.code_packages)
    )


def find_misspellings(
    forms: Forms, words: Thesaurus, neighbours: Mapping[str, str]
) -> tuple[list[Link], set[str]]:
    """The sure slips, and the words too likely to be slips to pass for terms."""
    rates, speller = SlipRates.of(words), words.view(Speller)
    links, doubtful = [], set()
    for word, meant in neighbours.items():
        is_plural = word == meant + "s" and not meant.endswith((*HISSING, "y", "ed"))
        is_plural |= meant == word + "s" and not forms.is_english(meant, 70)
        if word not in forms or meant not in forms or is_plural:
            continue
        by_corpus = slip_odds(forms, rates, word, meant)
        if by_corpus < 2 * VETO:
            continue
        by_spelling = speller.odds_alone(word)
        odds = min(by_corpus, 3) + by_spelling - COINAGE * _is_coinage(word, meant)
        is_sure = odds >= SURE and min(by_corpus, by_spelling) >= VETO
        if is_sure and meant not in doubtful:
            links.append(Link(word, meant, FormKind.MISSPELLING))
        if is_sure or (odds >= DOUBTFUL and by_spelling >= VETO and forms.uses(word) < WELL_SEEN_USES):
            doubtful.add(word)
    return links, doubtful


def _is_coinage(word: str, meant: str) -> bool:
    added = word.replace(meant, "", 1) if word.startswith(meant) or word.endswith(meant) else ""
    return bool(added) and word not in (meant[0] + meant, meant + meant[-1])
