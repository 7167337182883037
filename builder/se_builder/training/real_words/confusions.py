"""Which real words get typed for which, and how often: a Poisson model of people's corrections."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import log
from string import ascii_lowercase

import lightgbm
import numpy as np
from rapidfuzz.distance import OSA

from se_lint.english import CONTRACTIONS, inflections, locale_key
from se_lint.spelling.error_model import ErrorModel
from se_lint.spelling.real_words.model import Change, change_of
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import AMERICAN, BRITISH, OFFENSIVE, Lexicon

# Corrections tell only how confusions compare. This share of words is taken to be wrong in all.
WRONG_SHARE = 1 / 3000
LEAST_RATE = 1.5e-6
# The 've of "could've" sounds like "of". Corrections are drawn by likeness in spelling, so they lack it.
SOUND_ALIKE = {("have", "of"): 3}

# For the meant word and the typed one, the share of the first's uses in which the second is typed.
Rates = dict[tuple[str, str], float]


def _near(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        left, right = word[:at], word[at:]
        yield left + right[1::-1] + right[2:]
        for letter in ("", "'", *ascii_lowercase):
            yield left + letter + right
            yield left + letter + right[1:]
    for stem in (word, word[:-1], word[:-2], word[:-3], word[:-3] + "e", word[:-3] + "y"):
        if word in (family := {stem, stem + "ly", *inflections(stem)}):
            yield from family


def _are_variants(one: str, other: str, lexicon: Lexicon) -> bool:
    """Short words share a key by chance: `below` and `bellow`, `our` and `or`."""
    is_marked = (lexicon.entry(one).flags | lexicon.entry(other).flags) & (AMERICAN | BRITISH)
    return locale_key(one) == locale_key(other) and bool(is_marked or len(one) > 6)


def confusion_rates(
    common: Sequence[str], uses: Mapping[str, int], corrected: Counter[tuple[str, str]], thesaurus: Thesaurus
) -> Rates:
    """`corrected` counts the projects that corrected each typed word to each meant one."""
    lexicon, errors = thesaurus.view(Lexicon), thesaurus.view(ErrorModel.of)
    real = {word for word, entry in lexicon if entry.dictionary or (len(word) == 2 and word in uses)}
    meant_words = {
        word for word in common if lexicon.is_english(word) and not lexicon.entry(word).flags & OFFENSIVE
    }
    real |= CONTRACTIONS
    meant_words |= CONTRACTIONS.intersection(common)
    candidates = {(meant, typed) for meant in meant_words for typed in real.intersection(_near(meant))}
    candidates |= {
        pair for pair, projects in corrected.items() if OSA.distance(*pair) <= min(projects, 3) + 1
    }
    seen = corrected + Counter(SOUND_ALIKE)
    pairs = sorted(
        (meant, typed)
        for meant, typed in candidates | SOUND_ALIKE.keys()
        if meant in meant_words
        and typed in real
        and typed != meant
        and not _are_variants(meant, typed, lexicon)
        and {meant, typed} != {"a", "an"}
        and all(len(word) > 1 or word == "a" for word in (meant, typed))
    )
    rows = [
        (
            change := change_of(typed, meant),
            log(uses[meant]),
            log(uses.get(typed, 0) + 1),
            len(meant),
            max(errors.log_chance(meant, typed), -30) if change is Change.OTHER else 0,
            lexicon.entry(typed).dictionary or 100,
        )
        for meant, typed in pairs
    ]
    counts = np.array([seen[pair] for pair in pairs])
    settings = {
        "objective": "poisson",
        "num_leaves": 8,
        "min_data_in_leaf": 40,
        "learning_rate": 0.15,
        "poisson_max_delta_step": 0.1,
        "monotone_constraints": [0, 1, 0, 0, 1, 0],
        "deterministic": True,
        "num_threads": 1,
        "verbose": -1,
    }
    table = np.array(rows, np.float32)
    usual = lightgbm.train(settings, lightgbm.Dataset(table, np.minimum(counts, 3) + 1e-4), 100).predict(
        table
    )
    # Absolute discounting: a single correction tells nothing about its own pair.
    expected = usual + np.maximum(counts - 1, 0)
    expected *= WRONG_SHARE * sum(uses.values()) / expected.sum()
    rates = {pair: float(share) / uses[pair[0]] for pair, share in zip(pairs, expected, strict=True)}
    return {pair: min(rate, 0.05) for pair, rate in rates.items() if rate >= LEAST_RATE}
