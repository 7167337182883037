"""Markup that turns up in many formats and in doc comments, as rows for their tables."""

import re

from se_lint.text.scanning import (
    CODE,
    GAP,
    PIECE,
    STYLE,
    Inset,
    Pattern,
    Rows,
    block_end,
    either,
    filled,
    indent_at,
    last_group,
    line_end,
    match_end,
)
from se_lint.text.spans import Embedding, Injection, Kind, Region

# From a tag's name to its closing bracket.
TAG_REST = r"""(?>[^<>"'{]++|"[^"]*+"|'[^'<]*+'|\{(?>[^{}]++|\{[^{}]*+\})*+\}|["'{])*+>"""

_STYLE_NAME = rf"/?{either('a b i u em strong span mark ins del abbr small wbr font emphasis')}(?=[\s/>])"
_STYLE_REST = r"""(?>[^<>"'{]++|"[^"]*+"|'[^'<]*+')*+>"""
STYLE_TAGS = {rf"<{_STYLE_NAME}{_STYLE_REST}(?><{_STYLE_NAME}{_STYLE_REST})*+": STYLE}

_CODE_NAME = either("code pre tt kbd samp var c")
CODE_TAGS = {rf"<{_CODE_NAME}(?> [^<>]*+)?>((?>[^<`]++|<(?!/?{_CODE_NAME}\b))*+)</\w++>": CODE}
TAGS = {r"</?[A-Za-z][\w:.-]*+(?>\s[^<>=]*+=[^<>]*+|\s*+/)?>": GAP}
# An element that says it is not in English, with its text.
FOREIGN_TAGS = {r"""<(?!html|body)\w++(?=[^<>]*?[ :]lang=["'](?!en|C\W)\w\w)[^<>]*+>[^<`]*+""": GAP}

_PUNCTUATION = either(
    "nbsp amp lt gt quot [mn]dash [lr]dquo lsquo [lr]aquo hellip [lr]arr #160 #10 #13 #x[AD] #34 #821[12]"
)
ENTITIES = {rf"&{_PUNCTUATION};": GAP, r"&\#?\w++;": PIECE}

BACKTICKS = {
    r"``((?>[^`\n]++|`(?!`)|\n(?![ \t]*+\n))*+)``": CODE,
    r"`(?![\s)])((?>[^`\n]++|\n(?![ \t]*+\n))++)`": CODE,
}
PARAMETER = Inset(Kind.PARAMETER)

# Marks that only a comment is likely to have, with words after them.
_ANY_COMMENT = Pattern(
    r"(?:\#(?<!\S\#)\#*+|//(?<![^\s;,)]//)[/!]?|--(?<!\S--)(?= )|/\*(?<![\w*.]/\*)\**+|<!--)"
    r"((?=[ \t]*+[A-Za-z][\w'’]*+[,:]? [\w`'\"(]| [A-Z][a-z]++\n)(?>[^*\n-]++|\*(?!/)|-(?!->))++)"
)
_DIAGRAM = Pattern(r"mermaid|uml|graphviz|^(?:dot|d2|ditaa|svgbob|bob|(?:di)?graph)$|diag$")
# In quotes, in the brackets of a node, on an edge, or after the colon of a message.
_DIAGRAM_LABEL = Pattern(
    r"""(?x) "([^"\n]++)" | [\[({|]([A-Za-z][^\[\](){}|"\n=;]*+)(?=[\])}|])
    | :\ ([^\n{}"]++)(?=\n) | \b(?:title|section|subgraph|loop|alt|else|opt|as)\ ([^\n\[{"]++)(?=\n)"""
)


def example_spans(text: str, start: int, end: int, language: str = "") -> list[Region]:
    """The spans of a block of code or output for which we have no lexer."""
    if language and _DIAGRAM.regex.search(language):
        labels = _DIAGRAM_LABEL.regex.finditer(text, start, min(end + 1, len(text)))
        found: list[Region] = [(*label.span(label.lastindex or 0), Kind.LABEL) for label in labels]
        found = [span for span in found if span[1] <= end]
    else:
        comments = _ANY_COMMENT.regex.finditer(text, start, end)
        found = [(*comment.span(1), Kind.EXAMPLE_COMMENT) for comment in comments]
    return filled(text, start, end, found, Kind.EXAMPLE)


def example(match: re.Match[str], spans: list[Region]) -> int:
    """Handles markup whose last group is an example."""
    spans += example_spans(match.string, *last_group(match))
    return match.end()


def example_of(language: str, start: int, end: int) -> list[Region]:
    return [(start, end, Injection(language, Embedding.EXAMPLE))] if start < end else []


# This and the rows below start at a line's indent. A fence is closed only by one as long, of the same marks.
FENCE: Rows = {
    r"(?>[-*>] ++|\d\. )?(?P<fence>```++(?![^`\n]*+`)|~~~(?!~)|~~~++(?=[a-z])).*+"
    r"((?>\n(?![ \t>]*+(?P=fence)).*+)*+)(?>\n.*+)?": example
}


# The parts of reStructuredText that doc comments and MyST use too.

ROLE = r":(?<![\w:]:)[\w+.-]++(?>:[\w+.-]++){0,2}:"
DOCTEST: Rows = {r">>>(.*+(?>\n[ \t]*+\S.*+)*+)": example}
_SETTINGS = either(
    "r?type vartype meta [aA]uthors? copyright class[\\w-]*+ name label link[\\w-]*+ widths? align sync icon "
    "color img-[\\w-]++ figclass target key tags"
)
SETTING_FIELDS: Rows = {rf":{_SETTINGS}\b[^:\n]*+:(?=\s).*": GAP}
FIELDS: Rows = {
    **SETTING_FIELDS,
    r":(?:param|parameter|arg|argument|keyword|[ic]?var) (?>[^\s:`]++ )*+[\\*]*+(\w++):(?=\s)": PARAMETER,
    r":\w[^:`\n]*+:(?=\s)": GAP,
}

# Directives whose argument and body are prose.
ADMONITION = Pattern(
    "admonition|attention|caution|centered|danger|error|hint|important|note|rubric|seealso|sidebar|tip|todo|"
    "topic|warning|(?:list-|csv-)?table|version(?:added|changed|removed)|deprecated|dropdown|collapse|toggle|"
    "(?:grid-item-)?card|(?:group-)?tab|tab-item|margin|epigraph|highlights|pull-quote|contents|exercise|"
    "replace"
)
# Directives whose body is not prose.
LITERAL = Pattern(
    r"code|doctest|^test|math|^(?:di)?graph|ipython|jupyter|literal|uml$|diag$|^(?:raw|toctree|autosummary|index|"
    r"productionlist|plot|mermaid|prompt|console|meta|highlight|include|image|tikz|program-output|bibliography)$"
)
_OPTIONS = Pattern(r".*+(?>\n[ \t]++:[\w -]++:(?=\s).*+)*+")
SHOWN_OPTION = Pattern(r"\n[ \t]*+:(?:alt|caption|title|synopsis|description|subtitle): ([^\n`|<]++)(?=\n)")
_SIGNATURES = Pattern(r".*+(?>\n[ \t]++(?:[^\s.]|\.[^.]).*+)*+")
_ITEM_MARK = Pattern(r"[ \t]*+(?:(?:[-*+]|[\d#]++[.)]) ++)?")
_NEXT_LINE = Pattern(r"\s*\n")


def directive(match: re.Match[str], spans: list[Region], has_lexers: bool = False) -> int:
    """Handles the `.. name::` that the match ends with."""
    text, name = match.string, match["directive"].lower()
    if ADMONITION.regex.fullmatch(name):
        return match.end()
    argument = text[match.end() : line_end(text, match.end())].strip()
    is_literal = LITERAL.regex.search(name)
    body = match_end(_SIGNATURES if "(" in argument and not is_literal else _OPTIONS, text, match.end())
    end = block_end(text, match.end(), indent_at(text, match.start() + 1)) if is_literal else body
    body = min(body, end)
    spans += [
        (*shown.span(1), Kind.PROSE) for shown in SHOWN_OPTION.regex.finditer(text, match.end(), body + 1)
    ]
    if name in ("code", "code-block", "sourcecode") and has_lexers:
        spans += example_of(argument, body, end)
    elif name not in ("math", "raw", "image", "tikz"):
        spans += example_spans(text, body, end, name)
    return end


def literal_block(match: re.Match[str], spans: list[Region]) -> int:
    """Handles the indented block that the match, at the end of a line, announces."""
    text = match.string
    line = text.rfind("\n", 0, match.start()) + 1
    indent = len(text[line : match_end(_ITEM_MARK, text, line)].expandtabs())
    # The block ends where its own indent does, which may be deeper than the paragraph's.
    indent = max(indent, indent_at(text, match_end(_NEXT_LINE, text, match.end())) - 4)
    end = block_end(text, match.end(), indent)
    spans += example_spans(text, match.end(), end)
    return end


_SCRIPT_TOKEN = Pattern(
    r"""(?x) [{(\[] | [})\]] | \n[ \t]*+(?=\n) | `(?>[^`\\]++|\\(?s:.))*+`? | /\*(?>[^*]++|\*(?!/))*+
    | //(?<![:\\]//).* | "(?>[^"\\\n]++|\\.)*+"? | '(?<![\w>]')(?>[^'\\\n]++|\\.)*+'?"""
)


def expression_end(text: str, start: int) -> int | None:
    """The end of the JavaScript in the braces that open at `start`, if they close."""
    depth = 0
    for token in _SCRIPT_TOKEN.regex.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            return token.end()
    return None


def statements_end(text: str, start: int) -> int:
    """The first blank line at which the JavaScript that begins at `start` can be complete."""
    depth = 0
    for token in _SCRIPT_TOKEN.regex.finditer(text, start):
        mark = token[0][0]
        depth += (mark in "{([") - (mark in "})]")
        if mark == "\n" and depth <= 0 and not text.endswith(("=", "=>", ",", "+", "from"), 0, token.start()):
            return token.start()
    return len(text)
