"""Finds a place for a comment that silences a finding, without changing what the file does."""

import re
from collections.abc import Iterator

from se_lint.lsp.reparse import Change, respan, span_at, spans_within
from se_lint.rules.directives import TARGET, Scope, directive
from se_lint.rules.finding import Finding
from se_lint.rules.fixes import Edit
from se_lint.text.comments import comment_syntax
from se_lint.text.document import Document
from se_lint.text.spans import Kind

# In these, a comment must have a line to itself.
OWN_LINE_TYPES = frozenset({"asciidoc", "dockerfile", "ini", "list", "make", "man", "rst"})
COMMENTS = (Kind.COMMENT, Kind.DOC_COMMENT)
# Stands in for the directive in a trial, as an extractor may pass over directives.
PROBE = "this is the place"
_REST_OF_LINE = re.compile(r"([^\r\n]*)(\r\n?|\n|)")


def ignore_on_line(document: Document, finding: Finding) -> Edit | None:
    """None if the line can take no comment, as within a string of several lines."""
    target = finding.text if re.fullmatch(TARGET, finding.text) else finding.rule
    for at, before, after, scope in _places(document, finding):
        if _is_a_comment(document, at, before, after):
            return Edit(at, at, before + directive(scope, target) + after)
    return None


def _places(document: Document, finding: Finding) -> Iterator[tuple[int, str, str, Scope]]:
    """Offsets, with what would surround the directive there."""
    syntax, text = comment_syntax(document.file_type), document.text
    if syntax is None:
        return
    opener, closer = f"{syntax[0]} ", f" {syntax[1]}".rstrip()
    start = max(text.rfind("\n", 0, finding.start), text.rfind("\r", 0, finding.start)) + 1
    line, line_end = next(_REST_OF_LINE.finditer(text, start)).groups()
    end = start + len(line.rstrip())
    # A comment after a Markdown heading would change the heading's anchor.
    is_heading = document.file_type in ("markdown", "mdx") and finding.kind is Kind.PROSE and line[0] == "#"
    if document.file_type not in OWN_LINE_TYPES and not is_heading and text[end - 1] != "\\":
        yield end, (" " if closer else "  ") + opener, closer, Scope.LINE
        if closer:
            # Within a comment, a second one's closer would end the first.
            yield end, " (", ")", Scope.LINE
    previous = text[max(start - 3, 0) : start].rstrip("\r\n")
    if not previous.endswith("\\") and not line.startswith(("#!", "<?", "\ufeff")):
        indent = line[: len(line) - len(line.lstrip(" \t"))]
        yield start, indent + opener, closer + (line_end or "\n"), Scope.NEXT_LINE


def _is_a_comment(document: Document, at: int, before: str, after: str) -> bool:
    """Whether the extractor reads the insertion as a comment, and the lines after it as it did."""
    old = document.text
    insertion = before + PROBE + after
    text = old[:at] + insertion + old[at:]
    change = Change(at, at, at + len(insertion))
    trial = Document(text, document.file_type, respan(document, text, change))
    probe = span_at(trial.spans, at + len(before) + 1)
    if probe is None or probe[2] not in COMMENTS:
        return False
    return _words_from(trial, change.new_end) == _words_from(document, at)


def _words_from(document: Document, start: int) -> list[tuple[str, bool]]:
    """The next lines' words, each with whether it is in a comment."""
    near = document.text[start : start + 1000]
    return [
        (word, kind in COMMENTS)
        for low, high, kind in spans_within(document.spans, start, start + len(near))
        for word in re.findall(r"\w+", near[low:high])
    ]
