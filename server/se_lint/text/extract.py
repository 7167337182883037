"""Finds the spans of a text that are worth checking."""

import re
from bisect import bisect_left
from functools import cache
from importlib import import_module

from se_lint.text.comments import may_have_comments
from se_lint.text.filetypes import file_type_of_language
from se_lint.text.scanning import Extractor, embedded
from se_lint.text.spans import Span

# Each format's module, and its function there. They load on first use.
_FORMATS = {
    "asciidoc": ("markup.asciidoc", "asciidoc_spans"),
    "commit": ("markup.commit", "commit_spans"),
    "data": ("markup.plain", "no_spans"),
    "html": ("markup.html", "html_spans"),
    "latex": ("markup.latex", "latex_spans"),
    "man": ("markup.man", "man_spans"),
    "markdown": ("markup.markdown", "markdown_spans"),
    "mdx": ("markup.markdown", "mdx_spans"),
    "notebook": ("notebook", "notebook_spans"),
    "pod": ("markup.pod", "pod_spans"),
    "rst": ("markup.rst", "rst_spans"),
    "text": ("markup.plain", "text_spans"),
    "unknown": ("markup.plain", "unknown_spans"),
    "xml": ("markup.html", "xml_spans"),
}


def extract(text: str, file_type: str) -> list[Span]:
    """Sorted spans that do not overlap. What lies between them is code or markup."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    first = int(text.startswith("\ufeff"))
    spans = embedded(extractor_of(file_type), lines, first, len(lines) - lines.endswith("\n"))
    if len(lines) == len(text):
        return spans
    dropped = [match.start() - count for count, match in enumerate(re.finditer("\r\n", text))]
    return [
        (start + bisect_left(dropped, start), end + bisect_left(dropped, end), kind)
        for start, end, kind in spans
    ]


@cache
def extractor_of(file_type: str) -> Extractor:
    if file_type in _FORMATS:
        module, function = _FORMATS[file_type]
        extractor: Extractor = getattr(import_module(f"se_lint.text.{module}"), function)
        return extractor
    from se_lint.text.code.languages import language_of

    language = language_of(file_type)
    return language.spans if language else extractor_of("unknown")


def example_comments(text: str, start: int, end: int, language_id: str) -> list[Span]:
    """The comments of a code example in a document."""
    file_type = file_type_of_language(language_id)
    # Most examples have no comment, and loading their language would take a tenth of a small run.
    if not file_type or not may_have_comments(text[start:end], file_type):
        return []
    from se_lint.text.code.languages import language_of

    language = language_of(file_type)
    return embedded(language.comments, text, start, end) if language else []
