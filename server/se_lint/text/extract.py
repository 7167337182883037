"""Finds the spans of a text that are worth checking."""

import re
from bisect import bisect_left
from functools import cache
from importlib import import_module
from itertools import compress, count, repeat
from operator import itemgetter
from typing import TYPE_CHECKING, cast

from se_lint.text.filetypes import file_type_of_language
from se_lint.text.languages import LANGUAGES
from se_lint.text.scanning import Reader, embedded, moved_back
from se_lint.text.spans import RUNNING_TEXT, Embedding, Injection, Kind, Region, Span, span_holding

if TYPE_CHECKING:
    from se_lint.text.code.lexer import Lexer

# Each level reads its text again. Astro's elements within expressions go deepest, to five or so.
DEEPEST_INJECTION = 16


def extract(text: str, file_type: str) -> list[Span]:
    """Sorted spans that do not overlap. What lies between them is code or markup."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    first = int(text.startswith("\ufeff"))
    spans = _spans(lines, first, len(lines) - lines.endswith("\n"), file_type)
    if len(lines) == len(text):
        return spans
    dropped = [match.start() - count for count, match in enumerate(re.finditer("\r\n", text))]
    return [
        (start + bisect_left(dropped, start), end + bisect_left(dropped, end), kind)
        for start, end, kind in spans
    ]


class LazySpans:
    """What `extract` gives for a program, read only where it is asked for."""

    def __init__(self, text: str, file_type: str) -> None:
        self._text = text
        self._end = len(text) - text.endswith("\n")
        self._latest: list[Span] = []
        self._source = lexer_of(file_type).read(f"\n{text[: self._end]}\n")

    @classmethod
    def of(cls, text: str, file_type: str) -> "LazySpans | None":
        """None if the text must be read whole."""
        language = LANGUAGES.get(file_type)
        is_program = language and language.syntax and not language.reader and file_type != "notebook"
        return cls(text, file_type) if is_program and "\r" not in text and text[:1] != "\ufeff" else None

    @property
    def has_read_much(self) -> bool:
        """Whether reading it all would have cost no more."""
        return self._source.effort > len(self._text)

    def around(self, start: int, end: int, with_names: bool = True) -> list[Span]:
        """The spans that overlap a stretch, and perhaps some beside them."""
        # Words that are asked about often share a long comment.
        if not ((span := span_holding(self._latest, start)) and end <= span[1]):
            regions = moved_back(self._source.spans(start + 1, end + 1, with_names), 0, self._end)
            self._latest = _resolved(self._text, regions, 0)
        return self._latest


def _spans(text: str, start: int, end: int, file_type: str, depth: int = 0) -> list[Span]:
    return _resolved(text, embedded(_reader(file_type), text, start, end), depth)


def _resolved(text: str, regions: list[Region], depth: int) -> list[Span]:
    """With each injection replaced by the spans within it."""
    spans: list[Region] = []
    done = 0
    for index in compress(count(), map(isinstance, map(itemgetter(2), regions), repeat(Injection))):
        start, end, injection = regions[index]
        spans += regions[done:index]
        if depth < DEEPEST_INJECTION:
            spans += _injected(text, start, end, cast(Injection, injection), depth + 1)
        done = index + 1
    return cast(list[Span], spans + regions[done:] if done else regions)


def _injected(text: str, start: int, end: int, injection: Injection, depth: int) -> list[Span]:
    file_type = file_type_of_language(injection.language) or "unknown"
    if injection.embedding is Embedding.EXAMPLE:
        return _resolved(text, _example(text, start, end, injection.language), depth)
    spans = _spans(text, start, end, file_type, depth)
    match injection.embedding:
        case Embedding.SETTINGS:
            return [span for span in spans if span[2] is not Kind.NAME]
        case Embedding.DOCUMENTATION:
            return [
                (low, high, Kind.DOC_COMMENT if kind is Kind.PROSE else kind) for low, high, kind in spans
            ]
        case Embedding.OUTPUT:
            from se_lint.text.strings import string_spans

            shown = [span[:2] for span in spans if span[2] in RUNNING_TEXT]
            return _resolved(text, [part for span in shown for part in string_spans(text, [span])], depth)
    return spans


def _example(text: str, start: int, end: int, label: str) -> list[Region]:
    from se_lint.text.inline import example_spans

    file_type = file_type_of_language(label)
    if not file_type or not LANGUAGES[file_type].syntax:
        return example_spans(text, start, end, label.lower())
    # Most examples have no comment, and compiling their language would take a tenth of a small run.
    if not may_have_comments(text[start:end], file_type):
        return [(start, end, Kind.EXAMPLE)]
    return embedded(lexer_of(file_type).example, text, start, end)


def may_have_comments(code: str, file_type: str) -> bool:
    """False only if it has none, in the usual syntax of its type or in a second one."""
    usual = LANGUAGES[file_type].comment.partition(" ")[0] or "#"
    return any(mark in code for mark in (usual, "#", "//", "/*", "{-", "=begin", "\n;"))


@cache
def _reader(file_type: str) -> Reader:
    if file_type == "notebook":
        from se_lint.text.notebook import notebook_spans

        return lambda text: [*notebook_spans(text, extract)]
    language = LANGUAGES.get(file_type, LANGUAGES["unknown"])
    if language.reader:
        module, function = language.reader.split(".")
        reader: Reader = getattr(import_module(f"se_lint.text.markup.{module}"), function)
        return reader
    return lexer_of(file_type).spans if language.syntax else lambda text: []


@cache
def lexer_of(file_type: str) -> "Lexer":
    from se_lint.text.code.lexer import Lexer

    language = LANGUAGES[file_type]
    return Lexer(language.syntax() if language.syntax else (), language.definitions, language.has_docstrings)
