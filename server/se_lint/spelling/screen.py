"""The first, cheap look at each distinct token, which clears nearly all of them for good."""

from se_lint.names.parts import parts
from se_lint.spelling.neighbours import LONGEST_WORD
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.stack import Thesaurus

SHORTEST_WORD = 3
LONGEST_NAME = 120
# Bounds the memory of a long run.
REMEMBERED_TOKENS = 300_000


def _is_encoded(token: str, pieces: list[str]) -> bool:
    """Hashes and base64 fall into many short pieces; names do not."""
    changes = len(pieces) - token.count("_")
    return len(token) > LONGEST_NAME or (changes >= 4 and len(token) < 3 * changes)


class Screen:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._is_trusted = thesaurus.view(Lexicon).is_trusted
        self._cleared: set[str] = set()
        self._unusual: dict[str, tuple[str, ...]] = {}

    def _unusual_parts(self, token: str) -> tuple[str, ...]:
        token = token.removesuffix("'s")
        lower = token.lower()
        if not token.isascii():
            return ()
        if "'" in token or (token.isalpha() and token[1:] == lower[1:]):
            pieces = [lower]
        elif token.isalpha() and self._is_trusted(lower):
            return ()
        else:
            pieces = parts(token)
            if _is_encoded(token, pieces):
                return ()
            pieces = [piece.lower() for piece in pieces if not piece.isdigit()]
        is_trusted = self._is_trusted
        return tuple([p for p in pieces if SHORTEST_WORD <= len(p) <= LONGEST_WORD and not is_trusted(p)])

    def unusual(self, tokens: set[str]) -> dict[str, tuple[str, ...]]:
        """The tokens that need a closer look, each with its lower-case parts that do."""
        if len(self._cleared) + len(self._unusual) > REMEMBERED_TOKENS:
            self._cleared.clear()
            self._unusual.clear()
        found = {}
        for token in tokens - self._cleared:
            if pieces := self._unusual.get(token) or self._unusual_parts(token):
                found[token] = pieces
            else:
                self._cleared.add(token)
        self._unusual.update(found)
        return found
