"""Finds the spans of a text that are worth checking."""

from se_lint.text.spans import Kind, Span


def extract(text: str, file_type: str) -> list[Span]:
    """Sorted spans that do not overlap. What lies between them is code or markup."""
    return [(0, len(text), Kind.PROSE)]
