"""Reports the words that a project forbids, as misspellings."""

import re
from collections.abc import Iterator

from se_lint.findings import Finding
from se_lint.rules.table import Context, word_key
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import Kind, Span


def check(document: Document, context: Context) -> Iterator[Finding]:
    forbidden = context.settings.forbidden
    for start, end, kind in _occurrences(document, sorted(forbidden, key=len, reverse=True)):
        text = document.text[start:end]
        replacements = forbidden.get(word_key(text))
        if replacements is not None:
            suggestions = tuple(_in_case_of(text, word) for word in replacements)
            message = "" if suggestions else f"`{text}` is forbidden in this project"
            yield Finding(
                start, end, text, "misspelling", suggestions, kind, 1.0, len(suggestions) == 1, message
            )


def _occurrences(document: Document, words: list[str]) -> Iterator[Span]:
    text = document.text
    lower = text.lower() if words else ""
    present = [word for word in words if word in lower]
    if not present:
        return
    pattern = re.compile("|".join(map(re.escape, present)), re.IGNORECASE)
    for span_start, span_end, kind in sorted(document.prose_spans + document.name_spans):
        for match in pattern.finditer(text, span_start, span_end):
            start, end = match.span()
            before, after = text[max(start - 1, span_start) : start], text[end : min(end + 1, span_end)]
            if kind is Kind.NAME:
                opens = not before.isalpha() or (before.islower() and text[start].isupper())
                if opens and (not after.isalpha() or (after.isupper() and text[end - 1].islower())):
                    yield start, end, kind
            elif not re.search(r"\w", before + after) and is_plain_word(text, start, end):
                yield start, end, kind


def _in_case_of(written: str, word: str) -> str:
    if written.isupper() and len(written) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if written[0].isupper() and word.islower() else word
