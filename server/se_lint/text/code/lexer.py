"""The one lexer behind every programming language, which it knows as a table of rules."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from se_lint.text.code.definitions import Definitions, definitions_of
from se_lint.text.code.syntax import (
    COMMENT,
    ENTER,
    LEAVE,
    SKIP,
    STRING,
    SWITCH,
    TOKEN,
    Mode,
    Stretch,
    Syntax,
    TokenRule,
    Tokens,
)
from se_lint.text.comments import comment_spans
from se_lint.text.scanning import (
    START,
    Pattern,
    Scanner,
    filled,
    merged,
    overlapping,
    previous_character,
)
from se_lint.text.spans import Kind, Region
from se_lint.text.strings import string_spans

# The modes for code within a string, by the bracket that closes them.
_BRACKETS = {"}": "{", ")": "(", "]": "["}
# A string of one word that is neither a key nor compared with. The lexer passes over it as it does over code.
_LABEL = Pattern(r"""["'](?<!\[["'])(?<!== ["'])([A-Z][a-z]{3,}+)[.:]?["'](?! ?(?::|=>))""")


class Lexer:
    def __init__(self, syntax: Sequence[Syntax], definitions: str = "", has_docstrings: bool = False) -> None:
        self._syntax = syntax
        self._definitions = definitions
        self._has_docstrings = has_docstrings

    @cached_property
    def _modes(self) -> dict[str, tuple[Scanner[TokenRule], bool, bool]]:
        code = {pattern: rule for syntax in self._syntax for pattern, rule in syntax.rules.items()}
        # Such strings come in runs, and a run costs one step of the loop.
        if tokens := [pattern for pattern, rule in code.items() if rule.role is TOKEN]:
            starts = "".join(
                {pattern[:2] if pattern[0] == "\\" else re.escape(pattern[0]) for pattern in code}
            )
            run = f"(?>[^{starts}]*+(?:{'|'.join(tokens)}))*+"
            modes = {"": Mode({pattern + run * (pattern in tokens): rule for pattern, rule in code.items()})}
        else:
            modes = {"": Mode(code)}
        for closer, opener in _BRACKETS.items():
            modes[closer] = Mode(
                {f"\\{opener}": TokenRule(ENTER, mode=closer), f"\\{closer}": TokenRule(LEAVE)}, is_code=True
            )
        for syntax in self._syntax:
            modes |= syntax.modes
        return {
            name: (
                Scanner({**code, **mode.rules} if mode.is_code else mode.rules),
                mode.is_string,
                mode.is_code or not name,
            )
            for name, mode in modes.items()
        }

    def example(self, text: str) -> list[Region]:
        """The spans of code that is only shown."""
        comments = _comments(self.tokens(text, is_example=True))
        spans = [span for comment in comments for span in comment_spans(text, *comment)]
        return filled(text, 0, len(text), spans, Kind.EXAMPLE)

    def read(self, text: str) -> "LexedSource":
        return LexedSource(self.tokens(text), definitions_of(self._definitions), self._has_docstrings)

    def spans(self, text: str) -> list[Region]:
        return self.read(text).spans(0, len(text))

    def tokens(self, text: str, is_example: bool = False) -> Tokens:
        tokens = Tokens(text, is_example)
        comments, strings, regions, hidden = tokens.comments, tokens.strings, tokens.regions, tokens.hidden
        # For each open mode: the one that it returns to, where it began, and the outer one's pieces.
        stack: list[tuple[str, int, list[Stretch]]] = []
        pieces: list[Stretch] = []
        mode, position, piece_start, hidden_start = "", 0, 0, 0
        modes = self._modes
        scanner, in_string, in_code = modes[mode]
        search, actions = scanner.regex.search, scanner.actions
        while match := search(text, position):
            role, opener, closer, kind, leader, target, reader, unless_before = actions[match.lastgroup]
            start, position = match.span()
            if role is TOKEN:
                continue
            if reader:
                end = reader(match, tokens)
                if end is None:
                    position = start + 1
                    continue
                position = end
            if role is STRING:
                if text.find(" ", start, position) > 0 or position - start > 20:
                    strings.append((start, position, [(start + opener, position - closer)]))
                elif label := _LABEL.regex.match(text, start):
                    regions.append((*label.span(1), Kind.LABEL))
            elif role is COMMENT:
                tokens.code_ends[position] = tokens.code_end(start)
                is_closed = position < len(text)
                if is_closed and not (unless_before and unless_before.regex.match(text, position)):
                    comments.append((start + opener, position - closer, kind, leader))
            elif role is not SKIP:
                was_in_code = in_code
                if was_in_code:
                    hidden_start = start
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
                scanner, in_string, in_code = modes[mode]
                search, actions = scanner.regex.search, scanner.actions
                piece_start = position
                if in_code and not was_in_code:
                    hidden.append((hidden_start, position))
                continue
            if in_code:
                hidden.append((start, position))
        if not in_code:
            hidden.append((hidden_start, len(text)))
        return tokens


class LexedSource:
    """A lexed text. Reading its comments, strings and definitions costs more, so that waits until asked."""

    def __init__(self, tokens: Tokens, definitions: Definitions | None, has_docstrings: bool) -> None:
        self._tokens = tokens
        self._definitions = definitions
        self._has_docstrings = has_docstrings
        self._comments = _comments(tokens)
        # What has been read so far, in characters. A search of the tokens counts as a small share of all.
        self.effort = 0
        self._found: dict[Stretch, tuple[list[Region], list[Region]]] = {}

    @cached_property
    def _code(self) -> str:
        return _blank(self._tokens.text, self._tokens.hidden)

    @cached_property
    def _sections(self) -> list[int]:
        return self._definitions.sections(self._code) if self._definitions else [0, len(self._code)]

    def _names_and_labels(self, low: int, high: int) -> tuple[list[Region], list[Region]]:
        """Of the sections that overlap a stretch."""
        start, end = 0, len(self._code)
        if low > start or high < end:
            cuts = self._sections
            start, end = cuts[max(0, bisect_right(cuts, low) - 1)], cuts[bisect_left(cuts, min(high, end))]
        if (start, end) not in self._found:
            self.effort += (end - start) // 2
            names = self._definitions.spans(self._code[start : end + 1]) if self._definitions else []
            self._found[start, end] = (
                [(first + start, last + start, kind) for first, last, kind in names] if start else names,
                [(*label.span(1), Kind.LABEL) for label in _LABEL.regex.finditer(self._code, start, end)],
            )
        return self._found[start, end]

    def _has_code(self, low: int, high: int) -> bool:
        hidden = self._tokens.hidden
        following = bisect_right(hidden, low, key=START)
        return not following or hidden[following - 1][1] < high

    def spans(self, low: int, high: int, with_names: bool = True) -> list[Region]:
        """The spans that overlap a stretch, and the others of the comments and strings that do."""
        tokens, text = self._tokens, self._tokens.text
        spans = overlapping(tokens.regions, low, high)
        comments = overlapping(self._comments, low, high)
        texts, strings = overlapping(tokens.texts, low, high), overlapping(tokens.strings, low, high)
        self.effort += len(text) // 100 + _length(spans, comments, texts, strings)
        for comment in comments:
            spans += comment_spans(text, *comment)
        for content in texts:
            spans += string_spans(text, [content])
        is_docstring = _docstrings(self._code) if strings and self._has_docstrings else None
        for start, end, pieces in strings:
            if is_docstring and len(pieces) == 1 and is_docstring(start, end):
                spans += comment_spans(text, *pieces[0], Kind.DOC_COMMENT)
            elif text[end : end + 1] != ":" or text[end + 1 : end + 2] == ":":  # Not a key
                spans += string_spans(text, pieces)
        labels: list[Region] = []
        if with_names and self._has_code(low, high):
            names, labels = (overlapping(it, low, high) for it in self._names_and_labels(low, high))
            spans += names
        spans.sort(key=START)
        return merged(spans, labels)


def _length(*groups: Sequence[tuple[Any, ...]]) -> int:
    return sum([it[1] - it[0] for group in groups for it in group])


_ATTRIBUTES = Pattern(r"(?>\s++|//.*+|\#!?\[(?>[^\]]++|\](?!\s*?\n))*+\])*+")
_FENCE_ATTRIBUTE = Pattern(r'doc ?= ?r?\#*+" *+```[^"]*+"[#,)\s]*+\]\s*+\Z')
_FENCE_LINE = Pattern(r"//[/!][ \t]*+```(?![^`\n]*+`)")


def _comments(tokens: Tokens) -> list[tuple[int, int, Kind, str, bool]]:
    """Each comment, and whether it starts within an example.

    In Rust, an attribute may stand within a doc comment's example, or open or close it.
    """
    text = tokens.text
    comments = []
    doc_end, in_fence = 0, False
    for start, end, kind, leader in tokens.comments:
        if leader not in ("///", "//!"):
            comments.append((start, end, kind, leader, False))
            continue
        mark = start - len(leader)
        in_fence = in_fence and bool(_ATTRIBUTES.regex.fullmatch(text, doc_end, mark))
        if text.find("```", max(doc_end, mark - 300), mark) >= 0:
            in_fence ^= bool(_FENCE_ATTRIBUTE.regex.search(text, max(doc_end, mark - 300), mark))
        comments.append((start, end, kind, leader, in_fence))
        if text.find("```", start, end) >= 0:
            in_fence ^= len(_FENCE_LINE.regex.findall(text, mark, end)) % 2 == 1
        doc_end = end
    return comments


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


_STATEMENT_END = Pattern(r" *+\n")
# PLY reads its grammar from the docstrings of such functions.
_PARSER_RULE = Pattern(r"\s*+def [pt]_\w++\((?:self, ?)?\w++(?:: [\w.]++)?\)")


def _docstrings(code: str) -> Callable[[int, int], bool]:
    """Tells, for strings in the order of the file, whether each is a statement of its own."""
    depth = counted = 0

    def is_docstring(start: int, end: int) -> bool:
        nonlocal depth, counted
        if code[start] != '"' or not _STATEMENT_END.regex.match(code, end):
            return False
        line = code.rfind("\n", 0, start)
        if code[line:start].strip() not in ("", "r", "u", "R") or code[line - 1 : line] == "\\":
            return False
        if _PARSER_RULE.regex.match(code, code.rfind("\n", 0, line) + 1, line):
            return False
        before = previous_character(code, line)
        if before in ("(", "[", "{", ","):
            return False
        # Brackets are closed at each `def` and `class`, so there is no need to count from further back.
        header = code.rfind("def ", counted, start)
        while header >= 0 and not code[header - 1].isspace():
            header = code.rfind("def ", counted, header)
        header = max(header, code.rfind("\nclass ", max(header, counted), start))
        if header >= 0:
            depth, counted = 0, header
        between = code[counted:start]
        depth += sum(map(between.count, "([{")) - sum(map(between.count, ")]}"))
        counted = start
        return depth <= 0

    return is_docstring
