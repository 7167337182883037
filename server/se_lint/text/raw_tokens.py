"""Cuts a whole file into raw tokens, with no parse and a few passes in C.

A token keeps its hyphens and apostrophes, and a mark where it touches code: `a.b(c)` gives `a`, `.b(`, `.c`.
"""

import re
from collections.abc import Iterator

# The tokens of a text take many times its room, so a longer one is read in stretches.
STRETCH_CHARACTERS = 200_000
# What a token starts or ends with if it touches code.
BEFORE_CODE, AFTER_CODE = ".", "("

_MARKS = dict.fromkeys(b".$@`", ord(BEFORE_CODE)) | dict.fromkeys(b"([=", ord(AFTER_CODE))
_TOKEN_BYTES = bytes(
    byte if byte > 127 or chr(byte).isalnum() or byte in b"_'-\n" else _MARKS.get(byte, ord(" "))
    for byte in range(256)
)
_ESCAPE = re.compile(r"\\(?:[nrt]|f[BIRP])")


def stretches(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """They end with a line if they can, and otherwise with a word."""
    while start < end:
        cut = limit = start + STRETCH_CHARACTERS
        if limit < end:
            cut = text.rfind("\n", start, limit) + 1 or text.rfind(" ", start, limit) + 1 or limit
        yield start, min(cut, end)
        start = cut


def without_escapes(text: str) -> str:
    """At the same length, with spaces for the escapes that would join the word after them."""
    return _ESCAPE.sub(lambda found: " " * len(found[0]), text) if "\\" in text else text


def raw_tokens(text: str) -> list[str]:
    """The end of a line is a token too, so that no line's tokens depend on another's."""
    marked = (
        text.encode(errors="surrogatepass").replace(b" =", b"=").replace(b" (", b" ").translate(_TOKEN_BYTES)
    )
    spaced = marked.replace(b".", b" .").replace(b"(", b"( .").replace(b".'", b"'").replace(b"\n", b" . ")
    return spaced.decode(errors="surrogatepass").split()


def token_lists(text: str, start: int, end: int) -> Iterator[list[str]]:
    """The tokens of each stretch, of which the first stands for the start of a line."""
    return (raw_tokens("\n" + without_escapes(text[low:high])) for low, high in stretches(text, start, end))
