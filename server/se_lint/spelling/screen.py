"""The first, cheap look at each distinct token, which clears nearly all of them for good."""

from functools import lru_cache
from itertools import filterfalse

from se_lint.names.parts import parts
from se_lint.spelling.neighbours import LONGEST_WORD
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.stack import Thesaurus
from se_lint.thesaurus.written import WrittenForms

SHORTEST_WORD = 3
LONGEST_NAME = 120


def _is_encoded(token: str, pieces: list[str]) -> bool:
    """Hashes and base64 fall into many short pieces; names do not."""
    changes = len(pieces) - token.count("_")
    return len(token) > LONGEST_NAME or (changes >= 4 and len(token) < 3 * changes)


class Screen:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._is_trusted = thesaurus.view(Lexicon).is_trusted
        self._terms_among = thesaurus.view(WrittenForms).among
        self._remembered = thesaurus.remembered
        self._if_unusual = lru_cache(maxsize=self._remembered // 6)(self._unusual_or_nothing)
        self._seen: tuple[set[str], dict[str, tuple[str, ...]]] = set(), {}

    def _unusual_or_nothing(self, piece: str) -> str:
        lower = piece.lower()
        is_judged = SHORTEST_WORD <= len(piece) <= LONGEST_WORD
        return lower if is_judged and not self._is_trusted(lower) else ""

    def _unusual_parts(self, token: str) -> tuple[str, ...]:
        if "'" in token:
            token = token.removesuffix("'s")
        if not token.isascii():
            return ()
        is_word = token.isalpha()
        if "'" in token or (is_word and token[1:].islower()):
            return (word,) if (word := self._if_unusual(token)) else ()
        pieces = parts(token)
        if _is_encoded(token, pieces):
            return ()
        found = tuple(filter(None, map(self._if_unusual, filter(str.isalpha, pieces))))
        return () if found and is_word and self._is_trusted(token.lower()) else found

    def notable(self, tokens: set[str]) -> dict[str, tuple[str, ...]]:
        """What `unusual` gives, and with no parts the terms whose case can be wrong."""
        if sum(map(len, self._seen)) > self._remembered:
            self._seen = set(), {}
        plain, notable = self._seen
        tokens = tokens - plain
        # Numbers would only crowd the others out.
        if new := set(filterfalse(str.isdigit, tokens.difference(notable))):
            terms = dict.fromkeys(self._terms_among(new), ())
            notable |= terms | {token: found for token in new if (found := self._unusual_parts(token))}
            plain |= new.difference(notable)
        return {token: notable[token] for token in tokens if token in notable}

    def unusual(self, tokens: set[str]) -> dict[str, tuple[str, ...]]:
        """The tokens that need a closer look, each with its lower-case parts that do."""
        return {token: found for token, found in self.notable(tokens).items() if found}
