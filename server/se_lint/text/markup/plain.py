"""Plain text, and files of no known type."""

from se_lint.text.code.strings import string_spans
from se_lint.text.scanning import Pattern, has_letter
from se_lint.text.spans import Kind, Span

# A comment in any of the usual styles, a quoted string, or a line with a run of plain words.
_CANDIDATE = Pattern(
    r"""(?mx)
    (?:^[ \t]*+(?:[;%!*]++|--)|(?<!\S)(?:\#++|//++|/\*++|\(\*|<!--))[ \t](?P<comment>.*)
    | ^(?=[ \t]*+(?>[\w'’(),.:!?-]++(?>[ ]++|$)){4})(?P<sentence>.*)
    | "(?P<string>[^"\n]*+)"
    """
)


def text_spans(text: str) -> list[Span]:
    return [(0, len(text), Kind.PROSE)] if has_letter(text) else []


def no_spans(text: str) -> list[Span]:
    return []


def unknown_spans(text: str) -> list[Span]:
    """Whatever reads as language. Only the file's own syntax could tell that it is safe to rewrite."""
    spans: list[Span] = []
    for match in _CANDIDATE.regex.finditer(text):
        spans += string_spans(text, [match.span(match.lastindex or 0)])
    return spans
