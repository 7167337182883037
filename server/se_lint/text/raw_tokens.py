"""Cuts a whole file into raw tokens, with no parse and a few passes in C.

A token keeps its hyphens and apostrophes, and a mark where it touches code: `a.b(c)` gives `a`, `.b(`, `.c`.
"""

import re
from collections.abc import Iterator
from operator import methodcaller

# The tokens of a text take many times its room, so a longer one is read in stretches.
STRETCH_CHARACTERS = 200_000
# What a token starts or ends with if it touches code.
BEFORE_CODE, AFTER_CODE = ".", "("
# The token for the end of a line, so that no line's tokens depend on another's.
LINE_END = "/"

_MARKS = dict.fromkeys(b".$@`", ord(BEFORE_CODE)) | dict.fromkeys(b"([=", ord(AFTER_CODE))
TOKEN_BYTES = bytes(byte for byte in range(256) if byte > 127 or chr(byte).isalnum() or byte in b"_'-")
_MARKING = bytes(
    byte if byte in TOKEN_BYTES else ord("\n") if byte in b"\r\n" else _MARKS.get(byte, ord(" "))
    for byte in range(256)
)
# Numbers say nothing about words, and a table may have millions.
NUMBER_CHARACTERS = "0123456789'-"
_is_more_than_a_number = methodcaller("strip", NUMBER_CHARACTERS + BEFORE_CODE + AFTER_CODE)
_WIDE_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_ESCAPE, _FONT_ESCAPE = re.compile(r"\\[nrt]"), re.compile(r"\\f[BIRP]")
SHORTEST_BLOB, _STRIDE = 400, 8
# JSON escapes the slashes and line ends of base64.
_OF_BLOB = bytes(byte for byte in range(128) if chr(byte).isalnum() or byte in b"+/_-\\")
_IN_BLOB = bytes(byte in _OF_BLOB for byte in range(256))


def stretches(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """They end with a line if they can, and otherwise with a word."""
    while start < end:
        cut = limit = start + STRETCH_CHARACTERS
        if limit < end:
            cut = text.rfind("\n", start, limit) + 1 or text.rfind(" ", start, limit) + 1 or limit
        yield start, min(cut, end)
        start = cut


def _without_escapes(text: str) -> str:
    """At the same length, with spaces for the escapes that would join the word after them."""
    if (first := text.find("\\")) < 0:
        return text
    last = text.rfind("\\") + 3
    return text[:first] + _FONT_ESCAPE.sub("   ", _ESCAPE.sub("  ", text[first:last])) + text[last:]


def without_blobs(text: str) -> str:
    """At the same length, with spaces for each image or other blob of base64, whose pieces are no words."""
    # Few texts have one, and a look at every eighth character tells.
    if b"\1" * (SHORTEST_BLOB // _STRIDE) not in _in_blob(text[::_STRIDE]):
        return text
    marks, pieces, end = _in_blob(text) + b"\0", [], 0
    while (start := marks.find(b"\1" * SHORTEST_BLOB, end)) >= 0:
        pieces.append(text[end:start])
        end = marks.index(0, start)
        pieces.append(" " * (end - start))
    return "".join(pieces) + text[end:]


def _in_blob(text: str) -> bytes:
    return text.encode("latin-1", "replace").translate(_IN_BLOB)


def without_encoded(text: str) -> str:
    """What tokens are cut from, and their uses are sought in. It has the same length."""
    return _without_escapes(without_blobs(text))


def to_tokenize(text: str) -> bytes:
    """In UTF-8 with only ASCII's spaces, after the end of a line."""
    for space in "" if text.isascii() else _WIDE_SPACES:
        text = text.replace(space, " ")
    return b"\n" + without_encoded(text).encode(errors="surrogatepass")


def raw_tokens(data: bytes) -> list[str]:
    marked = data.replace(b" =", b"=").replace(b" (", b" ").translate(_MARKING)
    spaced = marked.replace(b".", b" .").replace(b"(", b"( .").replace(b".'", b"'").replace(b"\n", b" / ")
    return [*filter(_is_more_than_a_number, spaced.decode(errors="surrogatepass").split())]


def encoded_stretches(text: str, start: int, end: int) -> Iterator[bytes]:
    return (to_tokenize(text[low:high]) for low, high in stretches(text, start, end))
