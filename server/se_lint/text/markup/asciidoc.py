"""AsciiDoc."""

import re

from se_lint.text.code.comments import comment_group, comment_spans
from se_lint.text.extract import example_comments
from se_lint.text.markup.inline import BACKTICKS, ENTITIES, FENCE
from se_lint.text.scanning import GAP, PIECE, STYLE, Markup, Pattern, carve
from se_lint.text.spans import Kind, Span

_PARAGRAPH_REST = r"(?>\n[ \t]*+\S.*+)*+"
_CLOSER = Pattern(r"\n(-{2,}+|\.{4,}+|\+{4,}+|/{4,}+|={4,}+)[ \t]*+(?=\n)")


def _delimited(match: re.Match[str], delimiter: str) -> tuple[int, int]:
    """Where the content of a block ends, and where the block does."""
    for closer in _CLOSER.regex.finditer(match.string, match.end()):
        if closer[1] == delimiter:
            return closer.span()
    return len(match.string), len(match.string)


def _source_block(match: re.Match[str], spans: list[Span]) -> int:
    content_end, end = _delimited(match, match["opener"])
    spans += example_comments(match.string, match.end(), content_end, match["language"] or "")
    return end


def _block(match: re.Match[str], spans: list[Span]) -> int | None:
    text, delimiter = match.string, match[0].strip()
    above = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
    if delimiter[0] == "-" and above[:1].isalnum() and abs(len(above) - len(delimiter)) < 2:
        return None  # The underline of a title
    content_end, end = _delimited(match, delimiter)
    if delimiter[0] == "/":
        spans += comment_spans(text, match.end(), content_end, Kind.COMMENT)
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
        rf"(?<=\n){_VERBATIM}.*+{_PARAGRAPH_REST}": GAP,
        r"(?<=\n)(?:-{4,}+|\.{4,}+|\+{4,}+|/{4,}+)[ \t]*+(?=\n)": _block,
        r"(?<=\n)//(?P<comment>.*)": comment_group,
        r"(?<=\n)(?:\[[^\[\]\n]*+\](?=[ \t]*+\n)|:!?[\w-]++!?:(?=\s).*)": GAP,
        # An indented paragraph is literal, unless it is a list.
        rf"\n[ \t]++(?![-*.]++ |\d++\. )\S(?!.*::).*+{_PARAGRAPH_REST}": GAP,
        FENCE: GAP,
    },
)


def asciidoc_spans(text: str) -> list[Span]:
    return carve(_ASCIIDOC, text, Kind.PROSE)
