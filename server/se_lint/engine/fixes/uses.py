"""An occurrence of a name, and what its line and the indents above it tell of its place."""

import re
from typing import NamedTuple

from se_lint.engine.fixes.reasons import ProjectFile
from se_lint.text.lines import LineIndex
from se_lint.text.scanning import Pattern
from se_lint.text.spans import Kind

DATA_TYPES = frozenset("json yaml toml ini xml list data unknown sql protobuf graphql dockerfile".split())  # noqa: SIM905
TYPE_HEADER = Pattern(
    r"""(?x) \b(?:class|struct|interface|trait|enum|object|record|protocol|extension|defimpl)
      \ (?P<name>[\w.]++) (?:<[^{}]*?>(?=[\s({:]))? (?P<bases>.*)
    | \bimpl\b(?:<.*?>)?\ (?P<trait>[\w:]++).*\ for\  | \btype\ (?P<alias>\w++)"""
)


class NameUse(NamedTuple):
    file: ProjectFile
    start: int
    end: int
    # None in code.
    kind: Kind | None
    before: str
    after: str

    @property
    def is_code(self) -> bool:
        """In a program, and not in its comments or strings."""
        return self.kind in (None, Kind.NAME) and self.file.document.file_type not in DATA_TYPES

    def lines(self) -> list[str]:
        """Those above it, as far as any class reaches, and then the start of its own."""
        return re.split(r"\r\n?|\n", self.file.document.text[max(0, self.start - 200_000) : self.start])

    def __str__(self) -> str:
        line = LineIndex(self.file.document.text).position(self.start)[0] + 1
        return f"{self.file.path or 'line'}:{line}"


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def attributes_above(lines: list[str]) -> str:
    """The decorators or attributes above the last line."""
    found = []
    for line in reversed(lines[:-1]):
        if not line.lstrip().startswith(("@", "#[", "[")):
            break
        found.append(line)
    return " ".join(found)


def owner_of(lines: list[str], is_field: bool = False) -> list[str] | None:
    """The lines up to the header of the type whose member is defined in the last one, by their indents."""
    if TYPE_HEADER.regex.search(lines[-1]) and re.search(r"[({]", lines[-1]):
        return lines
    indent = _indent(lines[-1] + "x")
    for number in range(len(lines) - 2, -1, -1):
        line = lines[number]
        if not indent:
            break
        if re.match(r"\s*+(?!(?:public|private|protected):|#|//|/?\*)[\w@]", line) and _indent(line) < indent:
            if TYPE_HEADER.regex.search(line):
                return lines[: number + 1]
            if not is_field:
                break
            indent = _indent(line)
    return None


def is_local(definition: NameUse) -> bool:
    """Whether it is a variable or a parameter of a function."""
    before = definition.before
    if re.search(r"(?:\.|@|->|\b(?:def|fn|func|function|class|global|public|private|val) )\Z", before):
        return False
    lines = definition.lines()
    is_parameter = before.count("(") > before.count(")") and not before.startswith("func (")
    is_indented = before[:1].isspace() and not re.match(r"\s*\(", definition.after)
    return (is_parameter and not TYPE_HEADER.regex.search(before)) or (
        is_indented and owner_of(lines) is None
    )


def is_in_comment(use: NameUse) -> bool:
    """Also in what a comment has that is no prose."""
    return use.kind not in (None, Kind.NAME, Kind.STRING, Kind.LABEL) or (
        use.kind is None and bool(re.match(r"\s*+(?://|/?\*\s|/\*|\#\s|--\s|>>> |:\w++ )", use.before))
    )
