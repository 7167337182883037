"""Counts each lower-case word in the streams."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from se_builder.speller.streams import Stream
from se_lint.spelling.neighbours import LONGEST_WORD

_WORD = re.compile(rf"(?=.{{1,{LONGEST_WORD}}}$)[a-z]+(?:'[a-z]+)?")


class Tally:
    def __init__(self, streams: Iterable[Path]) -> None:
        self.uses: Counter[str] = Counter()
        # Streams that have the word in prose, and in code.
        self.spread: Counter[str] = Counter()
        self.code_spread: Counter[str] = Counter()
        # Uses after a lower-case word, which rules out sentence starts and Title Case.
        self.inner_uses: Counter[str] = Counter()
        self.inner_capitals: Counter[str] = Counter()
        for path in streams:
            self._add(Stream.load(path))

    def _add(self, stream: Stream) -> None:
        size = len(stream.tokens)
        is_lower = np.array([token.islower() for token in stream.tokens], bool)
        uses = np.bincount(stream.numbers, minlength=size).tolist()
        inner = np.bincount(stream.numbers[1:][is_lower[stream.numbers[:-1]]], minlength=size).tolist()
        seen = set()
        for token, token_uses, token_inner in zip(stream.tokens, uses, inner, strict=True):
            if _WORD.fullmatch(word := token.lower()):
                seen.add(word)
                self.uses[word] += token_uses
                if token_inner:
                    self.inner_uses[word] += token_inner
                    if token != word:
                        self.inner_capitals[word] += token_inner
        self.spread.update(seen)
        self.code_spread.update(word for word in stream.code_words if len(word) <= LONGEST_WORD)
