"""Turns findings into edits."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from se_lint.rules.finding import Finding
from se_lint.text.spans import SAFE_TO_REWRITE, Kind


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


def is_fixable(finding: Finding, kinds: Collection[Kind] = SAFE_TO_REWRITE) -> bool:
    return finding.clear_winner and bool(finding.suggestions) and finding.kind in kinds


def safe_fixes(findings: Iterable[Finding], kinds: Collection[Kind] = SAFE_TO_REWRITE) -> list[Edit]:
    """The edits that may be made without asking."""
    return [Edit(f.start, f.end, f.suggestions[0]) for f in findings if is_fixable(f, kinds)]


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """An edit that overlaps an earlier one is left out."""
    pieces = []
    done = 0
    for start, end, replacement in sorted(edits):
        if start >= done:
            pieces += [text[done:start], replacement]
            done = end
    return "".join(pieces) + text[done:]
