"""The tokens around a word, read from raw text: comment leaders and line ends are passed over."""

import re
from typing import NamedTuple

# Tokens on each side, and how far they are sought.
SIDE, REACH = 3, 80
# The token for a blank line, and for either end of the text.
BREAK = "\0"

_BLANK_LINE = re.compile(r"\n[^\w\n]*\n")
_LEADER = re.compile(r"\n[ \t]*(?://[/!]?|#+'?|\*(?!/)|--+|;+|%+|>)?")
_TOKEN = re.compile(r"\w+(?:[-'./:@]+\w+)*(?:\(\))?|`+[^\s`,.;:)][^`\0]{0,60}(?<! )`+|\S")


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("’", "'").removeprefix("\ufeff")


def tokens_of(text: str) -> list[str]:
    """Words, names, pieces of inline code and single marks."""
    return _TOKEN.findall(_LEADER.sub(" ", _BLANK_LINE.sub(f" {BREAK}\n", _plain(text))))


class Window(NamedTuple):
    """As written. Both sides have SIDE tokens, in reading order."""

    left: tuple[str, ...]
    word: str
    right: tuple[str, ...]
    starts_line: bool
    ends_line: bool

    @property
    def before(self) -> str:
        return self.left[-1]

    @property
    def after(self) -> str:
        return self.right[0]

    @property
    def following(self) -> str:
        """The next token that is read aloud."""
        return next((token for token in self.right if token not in '*["'), BREAK)


def text_around(text: str, start: int, end: int) -> tuple[str, str]:
    """What is in reach on each side, up to a blank line."""
    # Twice the reach is read, so that the kind of line end does not change what is in reach.
    left, right = _plain(text[max(0, start - 2 * REACH) : start]), _plain(text[end : end + 2 * REACH])
    return "\n" + _BLANK_LINE.split(f"\n{left}"[-REACH:])[-1], _BLANK_LINE.split(right[:REACH])[0]


def window_at(text: str, start: int, end: int) -> Window:
    left, right = text_around(text, start, end)
    before, after = (_TOKEN.findall(_LEADER.sub(" ", side)) for side in (left, right))
    padding = [BREAK] * SIDE
    return Window(
        tuple((padding + before)[-SIDE:]),
        text[start:end].replace("’", "'"),
        tuple((after + padding)[:SIDE]),
        not before or "\n" in left[left.rfind(before[-1][-1]) :],
        not after or "\n" in right[: right.find(after[0][0])],
    )


def token_classes(token: str) -> tuple[str, ...]:
    """What stands in for a token that a model has no row for, the most telling first."""
    if token[0] == "`":
        return ("<code>",)
    if token[0].isdigit():
        return ("<number>",)
    if token.endswith("'s"):
        return ("<possessive>",)
    if token.isalpha() and token.islower():
        return f"<-{token[-3:]}>", f"<-{token[-2:]}>", f"<-{token[-1]}>", "<other>"
    if token.isalpha() and (token.istitle() or token.isupper()):
        return ("<capitalized>" if token.istitle() else "<upper>",)
    if "-" in token and token.replace("-", "").isalpha():
        return ("<hyphenated>",)
    return ("<name>" if len(token) > 1 else "<other>",)
