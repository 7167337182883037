"""Which words and runs of words are software terms.

The paper's vocabulary misses terms that are also common words, and phrases below its threshold, and it takes
in phrases such as "works fine". Here a term must be used as a noun phrase, which the counts alone can show.
"""

from collections.abc import Collection

import numpy as np

from se_builder.build import Build
from se_builder.grams import END, Array, Grams
from se_builder.mining.usage import Usage
from se_builder.phrases import FUNCTION_WORDS, among, well_formed
from se_builder.specificity import Terms
from se_lint.thesaurus.lexicon import OFFENSIVE, Lexicon

LEAST_DOCUMENTS = 3
OBJECT_OPENERS = ("the", "a", "an", "it", "this", "my", "them", "your")
# A word followed by one of those in this share of its uses is a verb.
VERB_SHARE = 0.08
# A word that ends a noun phrase in this share of its uses is a noun.
NOUN_SHARE = 0.07
# A common word needs this many uses in a million, to be a term without being specific.
COMMON_WORD_RATE = 1.0
COMMON_WORD_SPECIFICITY = 0.7
# How many times commoner than by chance the words of a loose, a firm and a fixed phrase come together.
LOOSE, FIRM, FIXED = 3, 60, 300


def choose_terms(build: Build, grams: Grams, usage: Usage, lexicon: Lexicon) -> Array:
    """Whether each gram is a term."""
    terms = Terms(build.folder("terms-software"))
    settings = build.settings
    seen_enough = (grams.counts >= settings.min_count) & (grams.documents >= LEAST_DOCUMENTS)
    is_specific = terms.specificity >= settings.specificity

    words = slice(grams.word_count)
    listed, offensive = np.zeros((2, grams.word_count), bool)
    for word in np.flatnonzero(seen_enough[words]).tolist():
        entry = lexicon.entry(grams.words[word])
        listed[word], offensive[word] = 0 < entry.dictionary <= 50, entry.flags & OFFENSIVE
    uses = grams.counts[words]
    is_noun = np.bincount(grams.last_words, usage.as_noun, grams.word_count) + 1 >= NOUN_SHARE * (uses + 4)
    is_verb = _uses_before(grams, OBJECT_OPENERS) >= VERB_SHARE * (uses + 20)
    is_name = usage.cases[:, 1:].sum(axis=1) >= 0.4 * (usage.cases.sum(axis=1) + 2)

    is_frequent = uses >= COMMON_WORD_RATE * grams.total / 1e6
    is_common_term = (
        (is_frequent | ~listed)
        & (terms.specificity[words] >= COMMON_WORD_SPECIFICITY)
        & (usage.as_noun[words] >= settings.min_count)
        & (is_noun | is_name | is_verb)
    )
    is_term = np.zeros(len(grams), bool)
    is_term[words] = (is_specific[words] & (usage.alone[words] + usage.as_noun[words] > 0)) | is_common_term
    is_term[words] &= ~among(grams, FUNCTION_WORDS)

    runs = np.flatnonzero(seen_enough & is_specific & (usage.as_noun >= 2) & (grams.lengths > 1))
    runs = runs[well_formed(grams, runs)]
    parts, last = grams.parts[runs], grams.last_words[runs]
    cohesion, as_noun = _cohesion(grams, runs), usage.as_noun[runs]
    is_fixed = (cohesion >= FIXED) & (as_noun >= 10)
    is_established = (cohesion >= FIRM) & (as_noun >= 10)
    is_technical = (terms.specificity[words] >= 3) | is_name
    is_technical[: END + 1] = False
    is_term[runs] = (
        ((cohesion >= FIRM) | (as_noun >= 3) & (cohesion >= LOOSE) | (as_noun >= 8))
        & (is_fixed | ~among(grams, FUNCTION_WORDS)[parts].any(axis=1))
        & (is_established | is_noun[last] | ~listed[last])
        & (
            is_established
            | ~is_verb[parts[:, 0]]
            | (as_noun >= 0.25 * grams.counts[runs]) & is_noun[parts[:, 0]]
        )
        & (is_established | (is_noun | is_name | is_specific[words])[parts[:, 0]])
        & (is_established | is_technical[parts].any(axis=1))
    )
    is_term &= seen_enough & ~terms.stopped
    is_term[is_term] = ~offensive[grams.parts[is_term]].any(axis=1)
    return is_term


def _uses_before(grams: Grams, followers: Collection[str]) -> Array:
    pairs = slice(*grams.level_starts[1:3])
    uses = grams.counts[pairs] * among(grams, followers)[grams.last_words[pairs]]
    return np.bincount(grams.parts[pairs, 0], uses, grams.word_count)


def _cohesion(grams: Grams, runs: Array) -> Array:
    """How many times commoner than by chance each run's last word follows the rest."""
    beginnings = grams.keys[runs - grams.word_count] >> 32
    chance = grams.counts[beginnings].astype(float) * grams.counts[grams.last_words[runs]] / grams.total
    return np.asarray(grams.counts[runs] / chance)
