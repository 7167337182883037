"""What the speller finds."""

from typing import NamedTuple

from se_lint.text.spans import Kind


class Correction(NamedTuple):
    start: int
    end: int
    kind: Kind
    # As they would be written, the best first.
    suggestions: tuple[str, ...]
    confidence: float
    # Sure enough of both the slip and its correction to fix it unasked.
    clear_winner: bool
