"""What a rule reports."""

from enum import StrEnum
from typing import NamedTuple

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
    # The first suggestion is a clear winner. An automatic fix also needs a kind that is safe to rewrite.
    clear_winner: bool = False
    message: str = ""
    severity: Severity = Severity.ERROR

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
