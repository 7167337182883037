"""Finds names where they are defined, in code whose comments and strings are blanked."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from se_lint.text.scanning import Pattern, Scanner, previous_character
from se_lint.text.spans import Kind, Span


class Place(Enum):
    ANY = auto()
    # Not after an open bracket or a comma, where the same text is a keyword argument or a key.
    STATEMENT = auto()
    # Opens a block whose members have the names that another's API gave them.
    FOREIGN_BLOCK = auto()


# Where the definition may stand, and the pattern whose groups are the names in its list, if it has one.
Definition = Place | Pattern

_NESTED = r"[^()]*+"
for _ in range(3):
    _NESTED = rf"(?>[^()]++|\({_NESTED}\))*+"

_PLACEHOLDERS = {
    "NAME": r"((?!\d)\w++)",
    "PARAMETERS": rf"\(({_NESTED})\)",
    "MEMBERS": r"\{((?>[^{}]++|\{[^{}]*+\})*+)\}",
    "GENERICS": r"(?><(?>[^<>;{}]++|<(?>[^<>;{}]++|<[^<>;{}]*+>)*+>)*+>)?",
}


class _Row(NamedTuple):
    place: Place
    # How many groups before the end of the row's pattern its name is; 0 if it has none.
    name: int
    items: Pattern | None


class Definitions:
    """Patterns for definitions, tried at the start of each line or else anywhere.

    In a pattern, NAME stands for a defined name. PARAMETERS (in round brackets), MEMBERS (in braces) and
    LIST(...) stand for a list of them, which the row's own pattern takes apart. GENERICS is an optional <T>.
    A pattern has at most a name and then a list, and no other group may capture.
    With `braces`, a statement that follows `{` or `;` counts as a line too.
    """

    def __init__(
        self,
        lines: Mapping[str, Definition],
        anywhere: Mapping[str, Definition] | None = None,
        *,
        only: str = "",
        braces: bool = False,
    ) -> None:
        self._tables = (anywhere or {}, lines)
        self._only = only
        self._braces = braces

    @cached_property
    def _scanners(self) -> list[Scanner[_Row]]:
        anywhere, lines = (
            {_expand(pattern): _row(pattern, row) for pattern, row in table.items()} for table in self._tables
        )
        # Apart, since the engine finds one literal much faster than any of several.
        return [
            Scanner({}, lines, self._only),
            *(Scanner({pattern: row}) for pattern, row in anywhere.items()),
        ]

    def spans(self, source: str) -> list[Span]:
        code = source.replace("{ ", "{\n").replace("; ", ";\n") if self._braces else source
        found: list[tuple[int, int]] = []
        statement, foreign_block = Place.STATEMENT, Place.FOREIGN_BLOCK
        for scanner in self._scanners:
            actions, foreign_end = scanner.actions, 0
            for match in scanner.regex.finditer(code):
                place, name, items = actions[match.lastgroup]
                if place is statement:
                    if previous_character(code, match.start()) in ("(", ",", "[", "{"):
                        continue
                elif place is foreign_block and match.start() >= foreign_end and source[match.end()] == "\n":
                    indent = match[0][: -len(match[0].lstrip())]
                    foreign_end = code.find(f"{indent}}}", match.end()) % len(code)
                row_end = match.lastindex or 0
                if name and not (foreign_end and match.start() < foreign_end):
                    found.append(match.span(row_end - name))
                if items:
                    start, end = match.span(row_end - 1)
                    if end - start > 2:
                        found += [item.span(1) for item in items.regex.finditer(code, start, end)]
        kind = Kind.NAME
        distinct = found if len(self._scanners) == 1 else set(found)
        return [(start, end, kind) for start, end in distinct if end - start > 2]


def _row(pattern: str, definition: Definition) -> _Row:
    groups = re.findall("NAME|PARAMETERS|MEMBERS|LIST", pattern)
    name = len(groups) if groups[:1] == ["NAME"] else 0
    if isinstance(definition, Pattern):
        return _Row(Place.ANY, name, definition)
    return _Row(definition, name, None)


def _expand(pattern: str) -> str:
    for placeholder, source in _PLACEHOLDERS.items():
        pattern = pattern.replace(placeholder, source)
    return pattern.replace("LIST(", "(")


_BRACKETED = (
    r"[(\[{<](?>[^()\[\]{}<>]++|[(\[{<](?>[^()\[\]{}<>]++|[(\[{<][^()\[\]{}<>]*+[)\]}>])*+[)\]}>])*+[)\]}>]"
)
_ITEM_REST = rf"(?>[^,(\[{{<]++|{_BRACKETED}|[^,])*+,?"


def name_first(before: str = "", after: str = "") -> Pattern:
    """For lists such as `a: int, b = f(c, d)`. `before` matches one modifier."""
    modifiers = rf"(?>(?:{before})\s*+)*+" if before else ""
    return Pattern(rf"\s*+{modifiers}[*&.]*+(?:(?!self\b|\d)(\w++){after})?{_ITEM_REST}")


# For lists such as `const char *a, Map<K, V> b = c`.
NAME_LAST = Pattern(
    rf"(?>[^\w,=(\[{{<]++|{_BRACKETED}|\w++(?!\s*+(?:[,=]|\Z|\[\w*+\]\s*+(?:,|\Z))))*+"
    rf"(?:(?:(?<=[\w>\]?*&.]\s)|(?<=[*&]))(\w++))?{_ITEM_REST}"
)
EVERY_WORD = Pattern(r"(?<![\w.])(?!mut\b|ref\b|\d)(\w++)(?![.(\[])")
