"""Finds a place for a comment that silences a finding, without changing what a file does or shows."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from se_lint.engine.reparse import TextChange, span_at, spans_near, spans_within
from se_lint.engine.suppression import TARGET, Scope, directive
from se_lint.findings import Edit, Finding
from se_lint.text.document import Document
from se_lint.text.languages import comment_syntax
from se_lint.text.spans import Kind

# In these, a comment must have a line to itself.
OWN_LINE_TYPES = frozenset({"asciidoc", "dockerfile", "ini", "list", "make", "man"})
# These show their code blocks to the reader.
SHOW_CODE = frozenset({"asciidoc", "latex", "markdown", "mdx", "org", "typst"})
COMMENTS = (Kind.COMMENT, Kind.DOC_COMMENT)
# Stands in for the directive in a trial, as an extractor may pass over directives.
PROBE = "this is the place"
COMPARED_CHARACTERS = 1000
_REST_OF_LINE = re.compile(r"([^\r\n]*)(\r\n?|\n|)")


class CommentPlace(NamedTuple):
    at: int
    # What surrounds the directive.
    before: str
    after: str
    scope: Scope = Scope.LINE


def ignore(document: Document, finding: Finding) -> tuple[Edit, Scope] | None:
    """Where the line can take no comment, as within a long string or a code block, the file's end does."""
    if (syntax := comment_syntax(document.file_type)) is None:
        return None
    opener, closer = f"{syntax[0]} ", f" {syntax[1]}".rstrip()
    target = finding.text if re.fullmatch(TARGET, finding.text) else None
    places = () if _would_show(document, finding) else _near(document, finding, opener, closer)
    # A rule's name would silence too much in a whole file.
    for at, before, after, scope in chain(places, _at_end(document, opener, closer) if target else ()):
        return Edit(at, at, before + directive(scope, target or finding.rule) + after), scope
    return None


def _would_show(document: Document, finding: Finding) -> bool:
    """Whether readers would see a comment beside the finding, as they do one in a code block."""
    # reStructuredText has no comment within a paragraph.
    if finding.kind in (Kind.EXAMPLE, Kind.EXAMPLE_COMMENT) or document.file_type == "rst":
        return True
    if document.file_type == "go":
        # Any comment at the margin may be documentation.
        return document.text.startswith("//", document.text.rfind("\n", 0, finding.start) + 1)
    if document.file_type not in SHOW_CODE or finding.kind not in COMMENTS:
        return False
    opener, closer = comment_syntax(document.file_type) or ("", "")
    before = document.text[: finding.start]
    return not closer or before.rfind(opener) <= before.rfind(closer)


def _at_end(document: Document, opener: str, closer: str) -> Iterator[CommentPlace]:
    text = document.text
    line_end = "\r\n" if "\r\n" in text else "\n"
    gap = line_end if text.endswith("\n") else 2 * line_end
    place = CommentPlace(len(text), gap + opener, closer + line_end, Scope.FILE)
    if _reads_as(document, place, (Kind.COMMENT,)):
        yield place


def _near(document: Document, finding: Finding, opener: str, closer: str) -> Iterator[CommentPlace]:
    text = document.text
    start = max(text.rfind("\n", 0, finding.start), text.rfind("\r", 0, finding.start)) + 1
    line, line_end = next(_REST_OF_LINE.finditer(text, start)).groups()
    end = start + len(line.rstrip())
    indent = line[: len(line) - len(line.lstrip(" \t"))]
    above = CommentPlace(start, indent + opener, closer + (line_end or "\n"), Scope.NEXT_LINE)

    places = []
    if document.file_type in ("markdown", "mdx") and finding.kind not in COMMENTS:
        # A comment would change a heading's anchor. On its own line, it would split a paragraph or table.
        end = start + len(line.rstrip(" \t|\\"))
        if line.startswith("#"):
            places.append(above)
        elif _reads_as(document, CommentPlace(end, " ", ""), (Kind.PROSE,)):
            yield CommentPlace(end, f" {opener}", closer)
    else:
        if document.file_type not in OWN_LINE_TYPES and text[end - 1] != "\\":
            places.append(CommentPlace(end, (" " if closer else "  ") + opener, closer))
            # Within a comment, a second one's closer would end the first.
            places.append(CommentPlace(end, " (", ")"))
        is_continuation = text[max(start - 3, 0) : start].rstrip("\r\n").endswith("\\")
        if not is_continuation and not line.startswith(("#!", "<?", "\ufeff")):
            places.append(above)
    # A doc comment is shown too.
    yield from (place for place in places if _reads_as(document, place, (Kind.COMMENT,)))


def _reads_as(document: Document, place: CommentPlace, kinds: tuple[Kind, ...]) -> bool:
    """Whether the extractor takes words put there for one of these kinds, and reads on as it did."""
    at, insertion = place.at, place.before + PROBE + place.after
    text = document.text[:at] + insertion + document.text[at:]
    change = TextChange(at, at, at + len(insertion))
    nearby = spans_near(document, text, change)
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
