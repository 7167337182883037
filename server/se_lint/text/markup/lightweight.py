"""Lightweight markup other than Markdown: reStructuredText with Sphinx's additions, AsciiDoc and Org."""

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
    CODE,
    GAP,
    PIECE,
    STYLE,
    Inset,
    Markup,
    Pattern,
    block_end,
    carve,
    either,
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


_TEXT_ROLE = either("abbr dfn emphasis strong term guilabel menuselection")
_RST = Markup(
    {
        rf":(?<![\w:]:){_TEXT_ROLE}:`([^`<\\]++)`": Inset(Kind.STRING),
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


def _org_block(match: re.Match[str], spans: list[Region]) -> int:
    text, name = match.string, match["block"].lower()
    if name not in ("src", "example", "export", "comment", "html", "latex"):
        return match.end()
    closer = re.compile(rf"(?i)\n[ \t]*+\#\+end_{name}\b.*").search(text, match.end())
    end = closer.start() if closer else len(text) - 1
    if name == "comment":
        spans += comment_spans(text, match.end(), end, Kind.COMMENT)
    elif name in ("src", "example"):
        spans += example_of(match["argument"] if name == "src" else "", match.end(), end)
    return closer.end() if closer else end


def _org_markup(mark: str) -> str:
    """Its marks touch the text between them, and no word outside. It spans two lines at most."""
    mark = re.escape(mark)
    before, after = r"\s({'\"\[-", r"\s.,;:!?'\")}\[\\-"
    run = rf"(?>[^{mark}\n]++|{mark}(?<= {mark})(?=\s)|{mark}(?<![{before}]{mark})(?![{after}]))*+"
    return rf"{mark}(?<![^{before}]{mark})(?!\s)({mark}?{run}(?>\n(?!\*){run})?)(?<!\s){mark}"


def _org_emphasis(match: re.Match[str], spans: list[Region]) -> int:
    if "/" not in match[0][1:-1]:  # Else it is a path
        spans += carve(_ORG, match.string, Kind.PROSE, match.start() + 1, match.end() - 1)
    return match.end()


_ORG = Markup(
    {
        _org_markup("="): CODE,
        _org_markup("~"): CODE,
        r"\[\[(?:file:(?://)?|\#|\*|\./)([^\[\]\n]++)\][\[\]]": Inset(Kind.LINK),
        r"\[\[[^\[\]]++\][\[\]]": GAP,
        r"\]\]": GAP,
        r"\[(?:cite[/\w]*+:[^\[\]]*+\]|fn:[\w-]*+[:\]])": GAP,
        r"<<<?[^<>\n]++>>>?": GAP,
        r"\{\{\{[^{}]*+\}\}\}": PIECE,
        r"@@\w++:(?>[^@\n]++|@(?!@))*+(?:@@)?": GAP,
        r"src_(?<!\wsrc_)[\w-]++(?>\[[^\[\]\n]*+\])?\{([^{}\n]*+)\}": CODE,
        r"\\[(\[](?>[^\\]++|\\[^()\[\]])*+(?:\\[)\]])?": GAP,
        r"\$\$[^$]*+\$\$": GAP,
        r"\$(?<!\w\$)(?!\s)[^$\n]++(?<!\s)\$(?!\w)": PIECE,
        r"\\[A-Za-z]++(?>\{[^{}\n]*+\})*+": PIECE,
        r":(?<=\s:)(?>[\w@#%]++:)++(?=[ \t]*+\n)": GAP,  # A headline's tags
        # The marks of emphasis that would make a path or a name of a word.
        **{_org_markup(mark): _org_emphasis for mark in "/+_"},
    },
    {
        r"\#\+(?i:begin)_(?P<block>\w++) *+(?P<argument>[\w+#-]*+).*": _org_block,
        rf"\#\+(?i:{either('title subtitle caption description summary')})(?>\[[^\[\]\n]*+\])?:": GAP,
        r"\#\+.*": GAP,
        r"\#(?= )(.*)": comment_group,
        r":(?i:properties|logbook):(?>\n[ \t]*+(?!:(?i:end):|\*)\S.*+)*+": GAP,
        r":[\w-]++:(?=[ \t]*+\n)": GAP,
        r":(?= |\n)(.*)": example,
        r"(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):.*": GAP,
        r"\\begin\{(?>.*+\n(?![ \t]*+\\end\{))*+.*+(?>\n.*+)?": GAP,
    },
)


def org_spans(text: str) -> list[Region]:
    return carve(_ORG, text, Kind.PROSE)
