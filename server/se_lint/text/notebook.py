"""Jupyter notebooks. Spans lie in the raw JSON, so a fix leaves outputs and layout as they are."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from se_lint.text.filetypes import file_type_of_language
from se_lint.text.scanning import Pattern, has_letter, word_end, word_start
from se_lint.text.spans import Span

_TOKEN = re.compile(r'"((?>[^"\\]++|\\.)*+)"?(\s*+:)?|[\[\]{}]')
_RUN = re.compile(r"[^\\]++|\\u[dD][89abAB]\w\w\\u\w{4}|\\u[\da-fA-F]{4}|\\.")
# A magic starts a statement or an assignment's value, so strings, comments and brackets must be followed.
_MAGIC_OR_TOKEN = Pattern(
    r"""(?mx) (?:^[ \t]*+|(?<=\w\ =\ ))(?P<magic>[%!](?>[^\\\n]++|\\(?s:.))*+)
    | [(\[{] | [)\]}] | \#.* | \\\n\s*+
    | (?P<long>"{3}|'{3})(?>(?!(?P=long))\\?+(?s:.))*+(?:(?P=long))?
    | "(?>[^"\\\n]++|\\(?s:.))*+"? | '(?>[^'\\\n]++|\\(?s:.))*+'?"""
)
_OTHER_LANGUAGE = re.compile(r"\s*+%%(?!time|capture)")


class _Cell(NamedTuple):
    cell_type: str
    # The contents of the JSON strings that make up its source.
    strings: list[tuple[int, int]]


class _Source(NamedTuple):
    """A cell's text, as runs that are each one escape or free of escapes."""

    text: str
    starts: list[int]
    raw: list[tuple[int, int]]

    def raw_offset(self, offset: int) -> int:
        run = bisect_right(self.starts, offset) - 1
        return self.raw[run][0] + offset - self.starts[run]


def _parse(text: str) -> tuple[list[_Cell], str]:
    """The cells, and the kernel's language."""
    cells: list[_Cell] = []
    language = "python"
    # The latest key at each level; None in an array.
    path: list[str | None] = []
    for token in _TOKEN.finditer(text):
        if token[2]:
            path[-1:] = [token[1]]
        elif token.lastindex:
            if len(path) > 4:
                continue
            if cells and path[:3] == ["cells", None, "source"]:
                cells[-1].strings.append(token.span(1))
            elif cells and path == ["cells", None, "cell_type"]:
                cells[-1] = cells[-1]._replace(cell_type=token[1])
            elif path in (["metadata", "kernelspec", "language"], ["metadata", "language_info", "name"]):
                language = token[1]
        elif token[0] in "[{":
            if path == ["cells", None]:
                cells.append(_Cell("", []))
            path.append(None)
        elif path:
            path.pop()
    return cells, language


def _decode(text: str, cell: _Cell) -> _Source:
    parts, starts, raw = [], [], []
    length = 0
    for start, end in cell.strings:
        for run in _RUN.finditer(text, start, end):
            part = run[0]
            if part[0] == "\\":
                try:
                    part = json.loads(f'"{part}"')
                except ValueError:
                    part = "\ufffd"
            parts.append(part)
            starts.append(length)
            raw.append(run.span())
            length += len(part)
    return _Source("".join(parts), starts, raw)


def _raw_spans(text: str, source: _Source, span: Span) -> Iterator[Span]:
    """The span's parts between escapes, without the words that an escape or a string's end splits."""
    start, end, kind = span
    for index in range(bisect_right(source.starts, start) - 1, bisect_right(source.starts, end - 1)):
        raw_start, raw_end = source.raw[index]
        if text[raw_start] == "\\":
            continue
        shift = raw_start - source.starts[index]
        low, high = max(start, raw_start - shift), min(end, raw_end - shift)
        if low > start and _is_in_word(source.text[low - 1]):
            low = word_end(source.text, low, high)
        if high < end and _is_in_word(source.text[high]):
            high = word_start(source.text, high, low)
        if has_letter(source.text, low, high):
            yield low + shift, high + shift, kind


def _is_in_word(character: str) -> bool:
    return character.isalnum() or character == "’"


def without_magics(code: str) -> str:
    """A code cell at the same length, with blanks for all that is not in the kernel's language."""
    if _OTHER_LANGUAGE.match(code):
        return " " * len(code)
    if "%" not in code and "!" not in code:
        return code
    depth = 0
    parts, position = [], 0
    while token := _MAGIC_OR_TOKEN.regex.search(code, position):
        end = token.start("magic") + 1 if token["magic"] and depth else token.end()
        is_magic = token["magic"] and not depth
        parts.append(code[position : token.start() if is_magic else end].ljust(end - position))
        depth = max(depth + (token[0] in "([{") - (token[0] in ")]}"), 0)
        position = end
    return "".join(parts) + code[position:]


def _typed_cells(text: str) -> Iterator[tuple[_Source, str, str]]:
    """Each cell that is checked: its source, that text without magics, and its file type."""
    cells, language = _parse(text)
    code_type = file_type_of_language(language)
    if code_type in (None, "notebook"):
        code_type = "unknown"
    for cell in cells:
        source = _decode(text, cell)
        if cell.cell_type == "markdown":
            yield source, source.text, "markdown"
        elif cell.cell_type == "code":
            yield source, without_magics(source.text), code_type or ""


def notebook_spans(text: str, extract: Callable[[str, str], list[Span]]) -> list[Span]:
    """`extract` gives the spans of a cell, from its text and its file type."""
    spans: list[Span] = []
    for source, content, file_type in _typed_cells(text):
        for span in extract(content, file_type):
            spans += _raw_spans(text, source, span)
    return spans


def cell_sources(text: str) -> Iterator[tuple[str, str, Callable[[int], int]]]:
    """Each cell's text and file type, and a function from an offset in that text to one in the JSON."""
    for source, content, file_type in _typed_cells(text):
        if content:
            yield content, file_type, source.raw_offset


@lru_cache(maxsize=1)
def _layout(text: str) -> tuple[list[int], list[tuple[int, int, int]]]:
    """Where each run of the cells' sources starts in the JSON, and its cell, line and column."""
    offsets, places = [], []
    for number, cell in enumerate(_parse(text)[0], 1):
        source = _decode(text, cell)
        line, line_start = 1, 0
        for start, (raw_start, _) in zip(source.starts, source.raw, strict=True):
            offsets.append(raw_start)
            places.append((number, line, start - line_start + 1))
            if source.text[start] == "\n":
                line, line_start = line + 1, start + 1
    return offsets, places


def cell_position(text: str, offset: int) -> tuple[int, int, int] | None:
    """The cell, line and column, each from 1, of an offset within one of the notebook's spans."""
    offsets, places = _layout(text)
    index = bisect_right(offsets, offset) - 1
    if index < 0:
        return None
    cell, line, column = places[index]
    return cell, line, column + offset - offsets[index]
