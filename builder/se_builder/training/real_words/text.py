"""The training text as an array of word numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from se_lint.spelling.real_words.windows import BREAK, SIDE, token_classes, tokens_of

Numbers = NDArray[np.int32]
ENDING_CLASSES = 250


class TokenStream(NamedTuple):
    # As written.
    tokens: list[str]
    numbers: Numbers

    @classmethod
    def of(cls, texts: Iterable[str]) -> "TokenStream":
        numbering: dict[str, int] = defaultdict(count().__next__)
        parts = []
        for text in texts:
            tokens = [BREAK] * SIDE + tokens_of(text) + [BREAK] * SIDE
            parts.append(np.fromiter(map(numbering.__getitem__, tokens), np.int32, len(tokens)))
        return cls(list(numbering), np.concatenate(parts))

    def uses(self) -> Counter[str]:
        """Of each token, in lower case."""
        uses: Counter[str] = Counter()
        for token, number in zip(self.tokens, np.bincount(self.numbers).tolist(), strict=True):
            uses[token.lower()] += number
        return uses


def vocabulary(uses: Counter[str], size: int) -> tuple[list[str], list[str]]:
    """The classes, and the commonest words and marks."""
    plain = [
        token
        for token, _ in uses.most_common()
        if token.isascii() and (token.replace("'", "").isalpha() or (len(token) == 1 and not token.isdigit()))
    ]
    endings = Counter(name for word in plain[size // 8 : 4 * size] for name in token_classes(word)[:-1])
    samples = ("`", "0", "a's", "Ab", "AB", "a-b", "a_b", "+")
    classes = [token_classes(sample)[-1] for sample in samples]
    return classes + [name for name, _ in endings.most_common(ENDING_CLASSES)], plain[:size]
