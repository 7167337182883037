"""Spares a long run nearly all its look-ups of pairs of words."""

import numpy as np

from se_lint.spelling.real_words.model import ANY_WORD, UsageModel
from se_lint.spelling.real_words.scan import ARTICLES, blanked
from se_lint.text.skim import HashFilter, SkimmedWords, bytes_where
from se_lint.text.token_arrays import Numbers, sorted_distinct
from se_lint.thesaurus.lexicon import PAUSE

_MIX_FIRST = np.uint64(0xC2B2AE3D27D4EB4F)


class PairSieve:
    """Lets through the first word of every suspect pair, the articles, and few others."""

    def __init__(self, model: UsageModel) -> None:
        words = model.words
        # Only plain words stand in pairs.
        plain = (word if word.isascii() and word.replace("'", "", 1).isalpha() else "0" for word in words)
        hashes = SkimmedWords.of([" ".join(plain)]).hashes
        hashes[words.index(PAUSE)] = 0
        starts, seconds, _ = map(np.asarray, model.pairs)
        firsts = hashes.repeat(np.diff(starts))
        self._pairs = HashFilter(firsts * _MIX_FIRST + hashes.take(seconds))
        always = firsts[seconds == words.index(ANY_WORD)]
        self._words = HashFilter(np.append(always, SkimmedWords.of(ARTICLES).hashes))
        self._is_gap = bytes_where(lambda it: blanked(it).isspace())
        self._is_pause = bytes_where(lambda it: "\1" in blanked(it))

    def __call__(self, words: SkimmedWords) -> Numbers:
        characters, starts, ends, hashes = words
        pairs = hashes * _MIX_FIRST
        pairs[:-1] += hashes[1:] * ~self._is_pause.take(characters.take(ends[:-1]))
        found = sorted_distinct(np.concatenate([self._pairs.among(pairs), self._words.among(hashes)]))
        return found[self._is_gap.take(characters.take(starts.take(found) - 1))]
