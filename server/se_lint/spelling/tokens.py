"""Cuts raw tokens into names, and names into words; and the rows in which an index keeps them."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from se_lint.names.parts import parts
from se_lint.text.raw_tokens import AFTER_CODE, BEFORE_CODE

SHORTEST_NEIGHBOUR = 5

# Letters of the scripts that put spaces between words. A combining mark belongs to its letter.
_LETTER = r"[0-9A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u1fff\udc80-\udcff]"
NAME = re.compile(rf"(?<!{_LETTER}){_LETTER}++(?:(?<=[A-Za-z])['’][a-z]{{1,3}}(?!{_LETTER}))?")

_has_ascii_letter = re.compile("[a-z]").search


def bare(token: str) -> str:
    """Without the marks and quotes around it, or the dashes of an option."""
    return token.strip(".('-")


def names_in(token: str) -> list[str]:
    text = bare(token)
    return [text] if text.isidentifier() and text.isascii() else NAME.findall(text)


def words_in(name: str) -> list[str]:
    """In lower case: the parts of a name, or a word without its possessive 's."""
    if name.isalpha() and name[1:].islower():
        return [name.lower()]
    stem, apostrophe, ending = name.replace("’", "'").partition("'")
    words = [part.lower() for part in parts(stem)]
    if apostrophe and ending != "s" and words:
        words[-1] += apostrophe + ending
    return words


def words_in_token(token: str) -> list[str]:
    """Those of all its names. Most tokens hold one plain name, which takes no search."""
    text = bare(token)
    if text.isidentifier() and text.isascii():
        return (
            [text.lower()] if text.isalpha() and text[1:].islower() else " ".join(parts(text)).lower().split()
        )
    return [word for name in NAME.findall(text) for word in words_in(name)]


def searched_words(token: str) -> list[str]:
    """Nobody asks an index about numbers, or about the words of other scripts."""
    return [*filter(_has_ascii_letter, words_in_token(token))]


def index_words(token: str) -> set[str]:
    """The words under which an index finds the token."""
    return {*searched_words(token)}


def buckets_of(word: str) -> tuple[str, ...]:
    """Its start and its end, which one edit cannot both touch."""
    return (word[:2], word[-3:]) if len(word) >= SHORTEST_NEIGHBOUR - 1 and word.isalpha() else ()


class WordRole(IntEnum):
    """What a word or a name is in a token."""

    LOWER_CASE_PROSE = 0
    PROSE = 1
    # It is part of a name, or touches code.
    CODE = 2


def role_in(token: str, text: str) -> WordRole:
    if token[0] in (BEFORE_CODE, "-") or token[-1] == AFTER_CODE or not _stands_alone(token, text):
        return WordRole.CODE
    return WordRole.LOWER_CASE_PROSE if token.islower() else WordRole.PROSE


def roles_in(token: str) -> dict[str, WordRole]:
    """For each of its `index_words`."""
    return {word: role_in(token, word) for word in index_words(token)}


def _stands_alone(token: str, text: str) -> bool:
    """Whether the token has the word or pair on its own, not as a part of a name."""
    if len(token) == len(text) or "-" in text:
        return True
    if token.isidentifier() and token.isascii():
        return False
    return text.lower() in _whole_names(token)


@lru_cache(maxsize=1)
def _whole_names(token: str) -> list[str]:
    return [name.partition("'")[0] for name in map(str.lower, names_in(token.replace("’", "'")))]


class IndexedText(NamedTuple):
    """A file as an index reads it."""

    is_document: bool
    # Its path in the project, with no spaces. Empty for a file of data, whose path is not checked.
    place: str
    # To be cut into tokens.
    pieces: Iterable[bytes]


# Of a token: the documents and the source files that have it, its contexts, and 1 if any file has it.
Counts = Sequence[int]
