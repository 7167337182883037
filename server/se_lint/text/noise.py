"""Recognizes what stands in prose but is not language: URLs, paths, hashes, escapes and the like.

A word is judged by its chunk, the run of characters between spaces that holds it. Only suspects
are ever looked at, so none of this runs over a whole text.
"""

import re
from enum import IntEnum

from se_lint.text.scanning import Pattern

# No word stands in a longer chunk, and no inline code is sought farther back.
LONGEST_CHUNK = 120
BACKTICK_REACH = 400

_CHUNK_START = re.compile(r"[^\s\0]*")
# What ends a chunk as a space does: dashes, an ellipsis, a table's bar, a tag, a link's "](".
_ASCII_BREAK = Pattern(r"(?<=\w)--+(?=\w)|\.{3}|\]\(|</?[a-z]{1,6}/?>|&nbsp;")
_BREAK = Pattern(rf"{_ASCII_BREAK.source}|[—–…]|[^\0-\u2dff\udc80-\udcff]")
# A comment's leader may touch its first word. After a dash, only a capital tells that it is no option.
_LEADER = Pattern(r"(?://+!?|/\*+)|(?:-{2,}|[#;%]+)(?=[A-Z][a-z]+ [a-z])|\#+(?=[a-z]+ [a-z]+ [a-z])")
# Code ends within its paragraph. The GNU style of quoting closes with an apostrophe.
_UP_TO_CLOSER = Pattern(r"(?>[^`'\0\n]++|'(?=\w)|\n(?![ \t\r]*+\n))*+[`']")
_OPENERS = "([{\"'“‘«‹¿¡*_~|>!\ufeff"
_CLOSERS = ")]}\"'”’»›.,;:!?*_~|"
_LANGUAGE = Pattern(r"[A-Za-z]+(?:['’‐‑-]\w+)*-?(?:\(s)?|\w+(?:-[^\W_]+)+")
_ALTERNATIVES = Pattern(r"[A-Za-z][a-z'’-]*[/,][A-Za-z][a-z'’-]*")


class Standing(IntEnum):
    NOISE = 0
    # Set off by spaces and ordinary punctuation.
    FREE = 1
    HYPHENATED = 2
    QUOTED = 3
    # One side of "read/write" or "first,then", which could also be a path or data.
    SLASHED = 4
    # After a hyphen that follows code or a quoted value, as in '\n'-separated.
    AFTER_CODE = 5


_PLAIN_STANDINGS = (Standing.FREE, Standing.HYPHENATED, Standing.QUOTED)


def chunk_around(text: str, start: int, end: int) -> tuple[str, str]:
    """What touches text[start:end] on its left and on its right."""
    backwards = _CHUNK_START.match(text[max(0, start - LONGEST_CHUNK) : start][::-1])
    forwards = _CHUNK_START.match(text, end, end + LONGEST_CHUNK)
    assert backwards and forwards
    return backwards[0][::-1], forwards[0]


def in_backticks(text: str, start: int) -> bool:
    before = text[max(0, start - BACKTICK_REACH) : start]
    if "`" not in before or not _UP_TO_CLOSER.regex.match(text, start, start + BACKTICK_REACH):
        return False
    line = before[max(map(before.rfind, "\n\r\0")) + 1 :]
    if len(re.findall("`+", re.sub(r"`[^`\s]+'(?![\w`])", "", line))) % 2 == 0:
        return False
    # A line may start inside code that opened on the one before, so the last backtick may close it.
    return not re.search(r"[^\s`(\[]`+[\s.,;:)][^`]*$", line + " ")


def _in_table_row(text: str, position: int) -> bool:
    before = text[max(0, position - BACKTICK_REACH) : position]
    return before[max(map(before.rfind, "\n\0")) + 1 :].lstrip().startswith("|")


def _ends_code(text: str, end: int) -> bool:
    """A NUL stands where code was cut out."""
    return text[end - 1 : end] == "\0" or (
        text[end - 1 : end] in "'\"`)>" and text[end - 2 : end - 1] not in " \n=("
    )


def standing(text: str, start: int, end: int) -> Standing:
    if in_backticks(text, start):
        return Standing.NOISE
    if text[start - 1 : start] == " " == text[end : end + 1] and text[start:end].isalpha():
        return Standing.FREE
    left, right = chunk_around(text, start, end)
    if "|" in left + right and _in_table_row(text, start):
        left, right = left.rpartition("|")[2], right.partition("|")[0]
    if max(len(left), len(right)) == LONGEST_CHUNK or "://" in left or left.endswith("]("):
        return Standing.NOISE
    if left.endswith("-") and not right.strip(_CLOSERS) and _ends_code(text, start - 1):
        return Standing.AFTER_CODE
    if left and (leader := _LEADER.regex.match(text, start - len(left))):
        left = left[len(leader[0]) :]
    split = (_ASCII_BREAK if (left + right).isascii() else _BREAK).regex.split
    left, right = split(left)[-1], split(right)[0].removesuffix("*/")
    inner_left, inner_right = left.lstrip(_OPENERS), right.rstrip(_CLOSERS)
    opening, closing = left[: len(left) - len(inner_left)], right[len(inner_right) :]
    if ("{" in opening and "}" in closing) or ("|" in opening and "|" in closing) or "::" in closing:
        return Standing.NOISE
    core = inner_left + text[start:end] + inner_right
    if ("/" in core or "," in core) and _ALTERNATIVES.regex.fullmatch(core):
        return Standing.SLASHED
    if not _LANGUAGE.regex.fullmatch(core) or "_" in core:
        return Standing.NOISE
    if opening and closing and opening[-1] in "\"'“‘*_" and closing[0] in "\"'”’*_":
        return Standing.QUOTED
    return Standing.HYPHENATED if "-" in core else Standing.FREE


def is_plain_word(text: str, start: int, end: int) -> bool:
    """Whether text[start:end] stands as language, so that it is safe to rewrite."""
    first, *others = text[start:end].split() or [""]
    words = [(start, start + len(first))] + [(end - len(last), end) for last in others[-1:]]
    return all(_stands_plainly(text, *word) for word in words)


def _stands_plainly(text: str, start: int, end: int) -> bool:
    # A term such as node.js or c++ is judged by what touches it, not by its own punctuation.
    offset = max(0, start - BACKTICK_REACH)
    stand_in = text[offset:start] + "word" + text[end : end + BACKTICK_REACH]
    return standing(stand_in, start - offset, start - offset + 4) in _PLAIN_STANDINGS
