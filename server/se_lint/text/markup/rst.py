"""reStructuredText, with Sphinx's directives and roles."""

import re

from se_lint.text.code.comments import comment_spans
from se_lint.text.extract import example_comments
from se_lint.text.markup.inline import BACKTICKS, TEMPLATE_TAGS
from se_lint.text.markup.sphinx import DOCTEST, FIELDS, ROLE, directive_end, literal_block
from se_lint.text.scanning import GAP, PIECE, STYLE, Markup, block_end, carve, indent_at, line_end
from se_lint.text.spans import Kind, Span


def _directive(match: re.Match[str], spans: list[Span]) -> int:
    text = match.string
    end = directive_end(match)
    if match["directive"] in ("code", "code-block", "sourcecode"):
        body = line_end(text, match.end())
        spans += example_comments(text, body, end, text[match.end() : body].strip())
    return end


def _comment(match: re.Match[str], spans: list[Span]) -> int:
    text = match.string
    end = block_end(text, match.end(), indent_at(text, match.start() + 1))
    spans += comment_spans(text, match.end(), end, Kind.COMMENT)
    return end


def _titled_link(match: re.Match[str], spans: list[Span]) -> int:
    """Other places can refer to a named link by its text, so that text is not rewritten."""
    kind = Kind.STRING if match[0].endswith("`_") else Kind.PROSE
    if " " in match["title"].strip():
        spans.append((*match.span("title"), kind))
    return match.end()


_RST = Markup(
    {
        rf"{ROLE}(?=`)": GAP,
        r"`(?P<title>[^`<\\]++)(?<=\s)<[^`<>]*+>`_{0,2}": _titled_link,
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


def rst_spans(text: str) -> list[Span]:
    return carve(_RST, text, Kind.PROSE)
