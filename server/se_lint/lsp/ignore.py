"""Finds a place for a comment that silences a finding, without changing what the file does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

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
COMPARED_CHARACTERS = 1000
_REST_OF_LINE = re.compile(r"([^\r\n]*)(\r\n?|\n|)")


class Place(NamedTuple):
    at: int
    # What surrounds the directive.
    before: str
    after: str
    scope: Scope = Scope.LINE


def ignore_on_line(document: Document, finding: Finding) -> Edit | None:
    """None if the line can take no comment, as within a string of several lines."""
    target = finding.text if re.fullmatch(TARGET, finding.text) else finding.rule
    place = next(_places(document, finding), None)
    return place and Edit(place.at, place.at, place.before + directive(place.scope, target) + place.after)


def _places(document: Document, finding: Finding) -> Iterator[Place]:
    syntax, text = comment_syntax(document.file_type), document.text
    if syntax is None:
        return
    opener, closer = f"{syntax[0]} ", f" {syntax[1]}".rstrip()
    start = max(text.rfind("\n", 0, finding.start), text.rfind("\r", 0, finding.start)) + 1
    line, line_end = next(_REST_OF_LINE.finditer(text, start)).groups()
    end = start + len(line.rstrip())
    indent = line[: len(line) - len(line.lstrip(" \t"))]
    above = Place(start, indent + opener, closer + (line_end or "\n"), Scope.NEXT_LINE)

    places = []
    if document.file_type in ("markdown", "mdx") and finding.kind not in COMMENTS:
        # A comment would change a heading's anchor. On its own line, it would split a paragraph or table.
        end = start + len(line.rstrip(" \t|\\"))
        if line.startswith("#"):
            places.append(above)
        elif _reads_as(document, Place(end, " ", ""), (Kind.PROSE,)):
            yield Place(end, f" {opener}", closer)
    else:
        if document.file_type not in OWN_LINE_TYPES and text[end - 1] != "\\":
            places.append(Place(end, (" " if closer else "  ") + opener, closer))
            # Within a comment, a second one's closer would end the first.
            places.append(Place(end, " (", ")"))
        is_continuation = text[max(start - 3, 0) : start].rstrip("\r\n").endswith("\\")
        if not is_continuation and not line.startswith(("#!", "<?", "\ufeff")):
            places.append(above)
    yield from (place for place in places if _reads_as(document, place, COMMENTS))


def _reads_as(document: Document, place: Place, kinds: tuple[Kind, ...]) -> bool:
    """Whether the extractor takes words put there for one of these kinds, and reads on as it did."""
    at, insertion = place.at, place.before + PROBE + place.after
    text = document.text[:at] + insertion + document.text[at:]
    change = Change(at, at, at + len(insertion))
    nearby = respan(document, text, change)
    trial = Document(text, document.file_type, nearby.spans if nearby else None)
    probe = span_at(trial.spans, at + len(place.before) + 1)
    return bool(probe and probe[2] in kinds) and _words_from(trial, change.new_end) == _words_from(
        document, at
    )


def _words_from(document: Document, start: int) -> list[tuple[str, bool]]:
    """The next lines' words, each with whether it is in a comment."""
    near = document.text[start : start + COMPARED_CHARACTERS]
    return [
        (word, kind in COMMENTS)
        for low, high, kind in spans_within(document.spans, start, start + len(near))
        for word in re.findall(r"\w+", near[low:high])
    ]
