"""Cuts a whole file into raw tokens with a few passes in C, and those into names and words.

A token keeps its hyphens and apostrophes, and a mark where it touches code: `a.b(c)` gives `a`, `.b(`, `.c`.
"""

import re
from collections.abc import Iterator

from se_lint.names.parts import parts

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
# Letters of the scripts that put spaces between words. A combining mark belongs to its letter.
_LETTER = r"[0-9A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u1fff\udc80-\udcff]"
NAME = re.compile(rf"(?<!{_LETTER}){_LETTER}++(?:(?<=[A-Za-z])['’][a-z]{{1,3}}(?!{_LETTER}))?")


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
