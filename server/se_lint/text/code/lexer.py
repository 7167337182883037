"""The one lexer behind every programming language. A language is a table of rules."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from se_lint.text.code.comments import comment_spans
from se_lint.text.code.definitions import Definitions
from se_lint.text.code.strings import string_spans
from se_lint.text.scanning import Handler, Scanner
from se_lint.text.spans import Kind, Span


class Role(Enum):
    SKIP = auto()  # Hides what would otherwise open a comment or a string
    TOKEN = auto()  # A string of one word, such as a key, which can pass for code
    COMMENT = auto()
    STRING = auto()
    ENTER = auto()  # Opens a mode, such as a string with code inside it
    LEAVE = auto()
    SWITCH = auto()  # Leaves one mode for another


class Rule(NamedTuple):
    role: Role
    # The lengths of the delimiters around the content.
    opener: int = 0
    closer: int = 0
    kind: Kind = Kind.COMMENT
    # What may start each line of a comment.
    leader: str = ""
    mode: str = ""
    # For a token that no regex can settle: returns its end, or None if it is none. May add spans.
    reader: Handler | None = None


class Mode(NamedTuple):
    rules: Mapping[str, Rule]
    # Whether what lies between its tokens is the content of a string.
    is_string: bool = False


class Syntax(NamedTuple):
    """One construct of a language: the rules that find it in code, and any modes that they open."""

    rules: Mapping[str, Rule]
    modes: Mapping[str, Mode] = {}


# The modes for code within a string, by the bracket that closes them.
_BRACKETS = {"}": "{", ")": "("}
SKIP, TOKEN, COMMENT, STRING, ENTER, LEAVE, SWITCH = Role

Stretch = tuple[int, int]


class _Tokens(NamedTuple):
    # The content of each comment.
    comments: list[tuple[int, int, Kind, str]]
    # Each string, with the pieces of its content.
    strings: list[tuple[int, int, list[Stretch]]]
    # What the rules' readers found.
    spans: list[Span]
    # All that is not plain code.
    hidden: list[Stretch]


class Language:
    def __init__(
        self,
        *syntax: Syntax,
        names: Definitions | None = None,
        is_docstring: Callable[[str], Callable[[int, int], bool]] | None = None,
    ) -> None:
        self._syntax = syntax
        self._names = names
        self._is_docstring = is_docstring

    @cached_property
    def _modes(self) -> dict[str, tuple[Scanner[Rule], bool]]:
        code = {pattern: rule for syntax in self._syntax for pattern, rule in syntax.rules.items()}
        # Such strings come in runs, and a run costs one step of the loop.
        if tokens := [pattern for pattern, rule in code.items() if rule.role is TOKEN]:
            starts = "".join({pattern[: 1 + (pattern[0] == "\\")] for pattern in code})
            run = f"(?>[^{starts}]*+(?:{'|'.join(tokens)}))*+"
            modes = {"": Mode({pattern + run * (pattern in tokens): rule for pattern, rule in code.items()})}
        else:
            modes = {"": Mode(code)}
        for closer, opener in _BRACKETS.items():
            modes[closer] = Mode(
                {**code, f"\\{opener}": Rule(ENTER, mode=closer), f"\\{closer}": Rule(LEAVE)}
            )
        for syntax in self._syntax:
            modes |= syntax.modes
        return {name: (Scanner(mode.rules), mode.is_string) for name, mode in modes.items()}

    def comments(self, text: str) -> list[Span]:
        return [span for comment in self._lex(text).comments for span in comment_spans(text, *comment)]

    def spans(self, text: str) -> list[Span]:
        comments, strings, spans, hidden = self._lex(text)
        names = self._names
        for comment in comments:
            spans += comment_spans(text, *comment)
        code = _blank(text, hidden) if names or (strings and self._is_docstring) else ""
        is_docstring = self._is_docstring(code) if self._is_docstring else None
        for start, end, pieces in strings:
            if is_docstring and len(pieces) == 1 and is_docstring(start, end):
                spans += comment_spans(text, *pieces[0], Kind.DOC_COMMENT)
            elif text[end : end + 1] != ":" or text[end + 1 : end + 2] == ":":  # Not a key
                spans += string_spans(text, pieces)
        if names:
            spans += names.spans(code)
        spans.sort(key=itemgetter(0))
        return spans

    def _lex(self, text: str) -> _Tokens:
        comments, strings, spans, hidden = tokens = _Tokens([], [], [], [])
        # For each open mode: the one that it returns to, where it began, and the outer one's pieces.
        stack: list[tuple[str, int, list[Stretch]]] = []
        pieces: list[Stretch] = []
        mode, position, piece_start = "", 0, 0
        modes = self._modes
        scanner, in_string = modes[mode]
        search, actions = scanner.regex.search, scanner.actions
        while match := search(text, position):
            role, opener, closer, kind, leader, target, reader = actions[match.lastgroup]
            start, position = match.span()
            if role is TOKEN:
                continue
            if reader:
                end = reader(match, spans)
                if end is None:
                    position = start + 1
                    continue
                position = end
            if role is STRING:
                if text.find(" ", start, position) > 0 or position - start > 20:
                    strings.append((start, position, [(start + opener, position - closer)]))
            elif role is COMMENT:
                if position < len(text):  # Else it was never closed
                    comments.append((start + opener, position - closer, kind, leader))
            elif role is not SKIP:
                if in_string:
                    pieces.append((piece_start, start))
                if role is ENTER:
                    stack.append((mode, start, pieces))
                    mode, pieces = target, []
                elif role is SWITCH:
                    mode = target
                else:
                    inner = pieces
                    mode, start, pieces = stack.pop()
                    if inner:
                        strings.append((start, position, inner))
                scanner, in_string = modes[mode]
                search, actions = scanner.regex.search, scanner.actions
                piece_start = position
            if not stack:
                hidden.append((start, position))
        if stack:
            hidden.append((stack[0][1], len(text)))
        return tokens


def _blank(text: str, hidden: Iterable[Stretch]) -> str:
    """The text with spaces for comments, and quotes around spaces for literals."""
    parts = []
    position = 0
    for start, end in hidden:
        parts.append(text[position:start])
        parts.append('"'.ljust(end - start) if text[start] in "\"'`" else " " * (end - start))
        position = end
    parts.append(text[position:])
    return "".join(parts)
