"""What a rule reports, its place in a file, and the edits that mend it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from se_lint.text.lines import LineIndex
from se_lint.text.spans import Kind


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFORMATION = "information"


class Finding(NamedTuple):
    # Offsets into the checked text, in code points.
    start: int
    end: int
    text: str
    rule: str
    # Replacements for exactly this span, the best first.
    suggestions: tuple[str, ...]
    kind: Kind
    # The estimated chance that something is wrong here.
    confidence: float = 1.0
    # The first suggestion is a clear winner. Whether it is applied is for `engine.fixes` to decide.
    clear_winner: bool = False
    message: str = ""
    severity: Severity = Severity.ERROR
    # Of the checked text, so that `se_lint.fix` can read it again.
    file_type: str = ""

    def describe(self) -> str:
        """One line for people to read."""
        if self.message:
            return self.message
        text = " ".join(self.text.split())
        if not self.suggestions:
            return f"`{text}` may be misspelled"
        if not self.suggestions[0]:
            return f"`{text}` should be removed"
        return f"`{text}` should be " + " or ".join(f"`{word}`" for word in self.suggestions[:3])


# Of a line longer than twice this, only so much is kept on each side of a finding.
MARGIN = 80


class Located(NamedTuple):
    finding: Finding
    # From 1, in code points. The end is just past the finding.
    line: int
    column: int
    end_line: int
    end_column: int
    # What stands around it on its first and last line.
    before: str
    after: str
    # In a notebook: the cell, and the line and column within it.
    cell: tuple[int, int, int] | None = None
    # Why --fix leaves it: empty if it does not, and None until that is decided.
    not_fixed: str | None = None


def locate(text: str, findings: list[Finding], file_type: str = "") -> list[Located]:
    if not findings:
        return []
    lines = LineIndex(text, max(finding.end for finding in findings) + 2 * MARGIN + 2)
    located = []
    for finding in findings:
        line, column = lines.position(finding.start)
        end_line, end_column = lines.position(finding.end)
        start, end = finding.start - column, lines.span(end_line)[1]
        if end - start > 2 * MARGIN:
            start, end = max(start, finding.start - MARGIN), min(end, finding.end + MARGIN)
        cell = None
        if file_type == "notebook":
            from se_lint.text.notebook import cell_position

            cell = cell_position(text, finding.start)
        around = text[start : finding.start], text[finding.end : end]
        located.append(Located(finding, line + 1, column + 1, end_line + 1, end_column + 1, *around, cell))
    return located


def to_row(located: Located) -> tuple[Any, ...]:
    """Plain values, for the cache and for sending between processes."""
    f = located.finding
    plain = (*f[:4], tuple(f.suggestions), f.kind.value, float(f.confidence), f.clear_winner, f.message)
    return plain, f.severity.value, f.file_type, *located[1:]


def from_row(row: tuple[Any, ...]) -> Located:
    plain, severity, file_type, *place = row
    return Located(
        Finding._make((*plain[:5], Kind(plain[5]), *plain[6:], Severity(severity), file_type)), *place
    )


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """An edit that overlaps an earlier one is left out."""
    pieces = []
    done = 0
    for start, end, replacement in sorted(edits):
        if start >= done:
            pieces += [text[done:start], replacement]
            done = end
    return "".join(pieces) + text[done:]
