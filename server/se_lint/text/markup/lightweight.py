"""Lightweight markup other than Markdown: reStructuredText with Sphinx's additions, and AsciiDoc."""

import re

from se_lint.text.comments import comment_group, comment_spans
from se_lint.text.inline import (
    BACKTICKS,
    DOCTEST,
    ENTITIES,
    FENCE,
    FIELDS,
    ROLE,
    directive,
    example,
    example_of,
    example_spans,
    literal_block,
)
from se_lint.text.markup.html import TEMPLATE_TAGS
from se_lint.text.scanning import (
    GAP,
    PIECE,
    STYLE,
    Inset,
    Markup,
    Pattern,
    block_end,
    carve,
    indent_at,
)
from se_lint.text.spans import Kind, Region


def _directive(match: re.Match[str], spans: list[Region]) -> int:
    return directive(match, spans, has_lexers=True)


def _comment(match: re.Match[str], spans: list[Region]) -> int:
    text = match.string
    end = block_end(text, match.end(), indent_at(text, match.start() + 1))
    spans += comment_spans(text, match.end(), end, Kind.COMMENT)
    return end


def _titled_link(match: re.Match[str], spans: list[Region]) -> int:
    """Other places can refer to a named link by its text, so that text is not rewritten."""
    kind = Kind.STRING if match[0].endswith("`_") else Kind.PROSE
    if " " in match["title"].strip():
        spans.append((*match.span("title"), kind))
    return match.end()


_RST = Markup(
    {
        rf"{ROLE}(?=`)": GAP,
        r"`(?P<title>[^`<\\]++)(?<=\s)<[^`<>]*+>`_{0,2}": _titled_link,
        r"`([^`<\\\s]++\s[^`<\\]++)`_(?![\w`])": Inset(Kind.STRING),
        **{f"{pattern}_{{0,2}}": hole for pattern, hole in BACKTICKS.items()},
        r"::(?=[ \t]*+\n[ \t]*+\n)": literal_block,
        r"\|(?<!\w\|)[\w.-][\w .-]*+(?<! )\|_{0,2}": PIECE,
        r"_(?<=[^\W_]_)_?(?!\w)": PIECE,
        r"\[[#*]?[\w.-]*+\]_": GAP,
        r"\*\*?(?:\\ )?": STYLE,
        r"\\[ _]": PIECE,
        **TEMPLATE_TAGS,
    },
    {
        r"\.\. ++(?:\|[^|\n]++\| ++)?(?P<directive>[\w:+.-]+?) ?::(?=\s)": _directive,
        r"\.\. ++\[[^\]\n]++\]": GAP,
        r"(?:\.\. ++_|__ ).*(?>\n[ \t]++\S++(?=\n))*+": GAP,
        r"\.\.(?= |\n[ \t]++\S)": _comment,
        **DOCTEST,
        **FIELDS,
    },
)


def rst_spans(text: str) -> list[Region]:
    return carve(_RST, text, Kind.PROSE)


_PARAGRAPH_REST = r"(?>\n[ \t]*+\S.*+)*+"
_CLOSER = Pattern(r"\n(-{2,}+|\.{4,}+|\+{4,}+|/{4,}+|={4,}+)[ \t]*+(?=\n)")


def _delimited(match: re.Match[str], delimiter: str) -> tuple[int, int]:
    """Where the content of a block ends, and where the block does."""
    for closer in _CLOSER.regex.finditer(match.string, match.end()):
        if closer[1] == delimiter:
            return closer.span()
    return len(match.string), len(match.string)


def _source_block(match: re.Match[str], spans: list[Region]) -> int:
    content_end, end = _delimited(match, match["opener"])
    spans += example_of(match["language"] or "", match.end(), content_end)
    return end


def _block(match: re.Match[str], spans: list[Region]) -> int | None:
    text, delimiter = match.string, match[0].strip()
    above = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
    if delimiter[0] == "-" and above[:1].isalnum() and abs(len(above) - len(delimiter)) < 2:
        return None  # The underline of a title
    content_end, end = _delimited(match, delimiter)
    if delimiter[0] == "/":
        spans += comment_spans(text, match.end(), content_end, Kind.COMMENT)
    elif delimiter[0] != "+":
        spans += example_spans(text, match.end(), content_end, above[1:].partition(",")[0].rstrip("]"))
    return end


_VERBATIM = r"\[(?:source|listing|literal|stem|latexmath|,)"
_ASCIIDOC = Markup(
    {
        **BACKTICKS,
        **ENTITIES,
        r"\+\+\+(?>[^+]++|\+(?!\+\+))*+\+\+\+": PIECE,
        r"\+(?<![\w+]\+)\+?[^\s+][^+\n]*+\+\+?(?!\w)": PIECE,
        r"\{[\w:-]++\}[^\s\[{]*+": PIECE,
        r"<<[^\s,<>]++(?:,|>>)": GAP,
        r"<<[^,<>\n]++>>": GAP,
        r">>": GAP,
        r"\[\[[^\[\]\n]*+\]\]": GAP,
        r"\[[.#][^\[\]\n]*+\]": GAP,
        r":(?<=\w:)(?:(?<=link:)|(?<=xref:)|(?=//))[^\s\[]*+": PIECE,
        r":(?<=image:):?[^\s\[:]*+\[(?:alt=)?\"?([^\[\]\n,=\"]*+)[^\[\]\n]*+\]": Inset(Kind.PROSE, PIECE),
        r":(?<=\w:)(?<!footnote:):?[^\s\[:]*+\[[^\[\]\n]*+\]": PIECE,
        r"\*\*?": STYLE,
        r"\#\#": STYLE,
        r"__": STYLE,
        r"_(?<!\w_)(?=[^\W_]++[\s,.]|[^\W_]++_(?!\w))": GAP,
        r"_(?<=[^\W_]_)(?!\w)": GAP,
    },
    {
        rf"(?<=\n){_VERBATIM},? *+(?P<language>[\w#+-]++)?[^\n]*+(?>\n\.[^.\n].*+)?"
        r"\n(?P<opener>-{2,}+|\.{4,}+|={4,}+)[ \t]*+(?=\n)": _source_block,
        rf"(?<=\n){_VERBATIM}.*+({_PARAGRAPH_REST})": example,
        r"(?<=\n)(?:-{4,}+|\.{4,}+|\+{4,}+|/{4,}+)[ \t]*+(?=\n)": _block,
        r"(?<=\n)//(?P<comment>.*)": comment_group,
        r"(?<=\n):(?:description|navtitle|doctitle|page-title): ([^\n{]++)(?=\n)": Inset(Kind.STRING),
        r"(?<=\n)(?:\[[^\[\]\n]*+\](?=[ \t]*+\n)|:!?[\w-]++!?:(?=\s).*)": GAP,
        # An indented paragraph is literal, unless it is a list.
        rf"\n[ \t]++(?![-*.]++ |\d++\. )(\S(?!.*::).*+{_PARAGRAPH_REST})": example,
        **FENCE,
    },
)


def asciidoc_spans(text: str) -> list[Region]:
    return carve(_ASCIIDOC, text, Kind.PROSE)
