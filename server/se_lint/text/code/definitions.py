"""Finds names where they are defined, in code whose comments and strings are blanked."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import cached_property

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
_LISTS = ("PARAMETERS", "MEMBERS", "LIST")


class Definitions:
    """Patterns for definitions, tried at the start of each line or else anywhere.

    In a pattern, NAME stands for a defined name. PARAMETERS (in round brackets), MEMBERS (in braces) and
    LIST(...) stand for a list of them, which the row's own pattern takes apart. GENERICS is an optional <T>.
    No other group may capture.
    """

    def __init__(self, lines: Mapping[str, Definition], anywhere: Mapping[str, Definition] | None = None):
        self._tables = (anywhere or {}, lines)

    @cached_property
    def _scanners(self) -> list[Scanner[tuple[Definition, list[bool]]]]:
        anywhere, lines = (
            {
                _expand(pattern): (
                    row,
                    [word != "NAME" for word in re.findall("|".join(("NAME", *_LISTS)), pattern)],
                )
                for pattern, row in table.items()
            }
            for table in self._tables
        )
        # Apart, since the engine finds one literal much faster than any of several.
        scanners = [Scanner({pattern: row}) for pattern, row in anywhere.items()]
        return [Scanner({}, lines), *scanners] if lines else scanners

    def spans(self, code: str) -> list[Span]:
        found: set[tuple[int, int]] = set()
        for scanner in self._scanners:
            foreign_end = 0
            for match in scanner.regex.finditer(code):
                row, groups = scanner.actions[match.lastgroup]
                if row is Place.STATEMENT and previous_character(code, match.start()) in ("(", ",", "[", "{"):
                    continue
                if row is Place.FOREIGN_BLOCK and match.start() >= foreign_end:
                    indent = match[0][: -len(match[0].lstrip())]
                    foreign_end = code.find(f"{indent}}}", match.end()) % len(code)
                for group, is_list in enumerate(groups, (match.lastindex or 0) - len(groups)):
                    start, end = match.span(group)
                    if is_list and isinstance(row, Pattern):
                        if start < end:
                            found.update([item.span(1) for item in row.regex.finditer(code, start, end)])
                    elif start >= foreign_end:
                        found.add((start, end))
        return [(start, end, Kind.NAME) for start, end in found if end - start > 2]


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
