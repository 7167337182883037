"""Spares `term-case` nearly all the words of a long run."""

from collections.abc import Callable, Iterable

import numpy as np

from se_lint.text.skim import HashSet, SkimmedWords, bytes_where
from se_lint.text.token_arrays import Numbers, sorted_distinct


class TermSieve:
    """Lets through the terms in any case, and words with a held shift key, where they may stand apart."""

    def __init__(self, terms: Iterable[str], stands_apart: Callable[[str, int, int], bool]) -> None:
        def may_follow(*rests: str) -> Callable[[str], bool]:
            # A question mark stands for any character past Latin-1.
            return lambda mark: mark == "?" or any(stands_apart(f"x{mark}{it}", 0, 1) for it in rests)

        self._terms = HashSet(SkimmedWords.of([" ".join(terms)]).hashes)
        self._may_precede = bytes_where(lambda mark: stands_apart(f"{mark}x", 1, 2))
        self._may_follow, self._may_join = bytes_where(may_follow(" ", "/")), bytes_where(may_follow("x"))

    def __call__(self, words: SkimmedWords) -> Numbers:
        characters, starts, ends, hashes = words
        lower, upper = characters - ord("a") < 26, characters - ord("A") < 26
        held = (lower[:-4] & upper[1:-3] & upper[2:-2] & lower[3:-1] & lower[4:]).nonzero()[0]
        found = sorted_distinct(np.concatenate([self._terms.among(hashes), ends.searchsorted(held, "right")]))
        after = characters.take(beyond := ends.take(found))
        is_joined = starts.take(found + 1, mode="clip") == beyond + 1
        is_apart = np.where(is_joined, self._may_join.take(after), self._may_follow.take(after))
        return found[is_apart & self._may_precede.take(characters.take(starts.take(found) - 1))]
