"""Spares a long run nearly all its look-ups of pairs of words."""

import re
from itertools import product
from string import ascii_lowercase

import numpy as np

from se_lint.english import VOWELS
from se_lint.spelling.real_words.model import ANY_WORD, UsageModel
from se_lint.spelling.real_words.scan import ARTICLES, LEAST_ARTICLE_SHARE, blanked
from se_lint.text.skim import HashSet, SkimmedWords, bytes_where
from se_lint.text.token_arrays import Numbers, sorted_distinct

_PLAIN = re.compile("[a-z]+(?:'[a-z]+)*")
_MIX_FIRST = np.uint64(0xC2B2AE3D27D4EB4F)


class PairSieve:
    """Lets through the first word of every suspect pair, every doubtful article, and few others."""

    def __init__(self, model: UsageModel) -> None:
        starts, seconds, _ = map(np.asarray, model.pairs)
        used = sorted_distinct(np.append(seconds, np.diff(starts).nonzero()[0]))
        words = {model.word(number): number for number in used.tolist()}
        # A pause has the hash 0.
        plain = {word: number for word, number in words.items() if _PLAIN.fullmatch(word)}
        hashes = np.zeros(len(starts) - 1, np.uint64)
        hashes[[*plain.values()]] = SkimmedWords.of([" ".join(plain)]).hashes
        firsts = hashes.repeat(np.diff(starts))
        self._pairs = HashSet(firsts * _MIX_FIRST + hashes.take(seconds))
        self._words = HashSet(firsts[seconds == words.get(ANY_WORD, -1)])
        self._articles = SkimmedWords.of(ARTICLES).hashes
        # By the two letters that start the next word.
        self._is_right_before = np.zeros((len(ARTICLES), 256, 256), np.bool_)
        for first, second in product(ascii_lowercase, repeat=2):
            if first in VOWELS or second in VOWELS:
                shares = np.array(model.least_article_shares(first + second))
                self._is_right_before[:, ord(first), ord(second)] = shares >= LEAST_ARTICLE_SHARE
        self._is_gap = bytes_where(lambda it: blanked(it).isspace())
        self._is_pause = bytes_where(lambda it: "\1" in blanked(it))

    def __call__(self, words: SkimmedWords) -> Numbers:
        characters, starts, ends, hashes = words
        pairs = hashes * _MIX_FIRST
        pairs[:-1] += hashes[1:] * ~self._is_pause.take(characters.take(ends[:-1]))
        suspects = [self._pairs.among(pairs), self._words.among(hashes)]
        for article, is_right_before in zip(self._articles, self._is_right_before, strict=True):
            beyond = ends.take(uses := (hashes == article).nonzero()[0])
            is_right = is_right_before[characters.take(beyond + 1), characters.take(beyond + 2)]
            suspects.append(uses[~is_right | (characters.take(beyond) != ord(" "))])
        found = sorted_distinct(np.concatenate(suspects))
        return found[self._is_gap.take(characters.take(starts.take(found) - 1))]
