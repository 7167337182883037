"""Markup that turns up in many formats and in doc comments, as rows for their tables."""

import re

from se_lint.text.scanning import (
    GAP,
    PIECE,
    STYLE,
    Pattern,
    block_end,
    either,
    indent_at,
    line_end,
    match_end,
)
from se_lint.text.spans import Region

# From a tag's name to its closing bracket.
TAG_REST = r"""(?>[^<>"'{]++|"[^"]*+"|'[^'<]*+'|\{(?>[^{}]++|\{[^{}]*+\})*+\}|["'{])*+>"""

_STYLE_NAME = rf"/?{either('a b i u em strong span mark ins del abbr small wbr font emphasis')}(?=[\s/>])"
_STYLE_REST = r"""(?>[^<>"{]++|"[^"]*+")*+>"""
STYLE_TAGS = {rf"<{_STYLE_NAME}{_STYLE_REST}(?><{_STYLE_NAME}{_STYLE_REST})*+": STYLE}

_CODE_NAME = either("code pre tt kbd samp var c")
CODE_TAGS = {rf"<{_CODE_NAME}(?> [^<>]*+)?>(?>[^<`]++|<(?!/?{_CODE_NAME}\b))*+</\w++>": PIECE}
TAGS = {r"</?[A-Za-z][\w:.-]*+(?>\s[^<>=]*+=[^<>]*+|\s*+/)?>": GAP}
# An element that says it is not in English, with its text.
FOREIGN_TAGS = {r"""<(?!html|body)\w++(?=[^<>]*?[ :]lang=["'](?!en|C\W)\w\w)[^<>]*+>[^<`]*+""": GAP}

_PUNCTUATION = either(
    "nbsp amp lt gt quot [mn]dash [lr]dquo lsquo [lr]aquo hellip [lr]arr #160 #10 #13 #x[AD] #34 #821[12]"
)
ENTITIES = {rf"&{_PUNCTUATION};": GAP, r"&\#?\w++;": PIECE}

# Jinja, Liquid, Handlebars, Go templates and Hugo's shortcodes.
TEMPLATE_TAGS = {
    r"\{%-?\s*+(?:highlight|codeblock)\b(?>[^{]++|\{(?!%-?\s*+end(?:highlight|codeblock)))*+": GAP,
    r"\{\{<\s*+highlight\b(?>[^{]++|\{(?!\{<\s*+/))*+": GAP,
    r"\{\{[^{}`]*+\}\}": PIECE,
    r"\{%(?>[^{}%`]++|%(?!\})|\{(?!%)|\}(?=[^\n]{0,200}?%\}))*+%?\}": GAP,
}

BACKTICKS = {
    r"``(?>[^`\n]++|`(?!`)|\n(?![ \t]*+\n))*+``": PIECE,
    r"`(?![\s)])(?>[^`\n]++|\n(?![ \t]*+\n))++`": PIECE,
}
# From the start of a line.
FENCE = r"(?:```|~~~(?!~))(?![^`\n]*+`).*+(?>\n(?![ \t]*+(?:```|~~~)).*+)*+(?>\n.*+)?"

# The parts of reStructuredText that doc comments use too.
ROLE = r":(?<![\w:]:)[\w+.-]++(?>:[\w+.-]++){0,2}:"
DOCTEST = {r">>>.*+(?>\n[ \t]*+\S.*+)*+": GAP}
FIELDS = {
    rf":{either('r?type vartype meta [aA]uthors? copyright')}\b[^:\n]*+:.*": GAP,
    r":\w[^:`\n]*+:(?=\s)": GAP,
}

# Directives whose argument and body are prose.
_ADMONITION = Pattern(
    "admonition|attention|caution|centered|danger|error|hint|important|note|rubric|seealso|sidebar|tip|todo|"
    "topic|warning|(?:list-)?table|version(?:added|changed|removed)|deprecated"
)
# Directives whose body is not prose.
_LITERAL = Pattern(
    r"code|doctest|^test|math|^(?:di)?graph|ipython|jupyter|literal|uml$|diag$|^(?:raw|toctree|autosummary|index|"
    r"productionlist|plot|mermaid|prompt|console|meta|highlight|include|image|tikz|program-output)$"
)
_OPTIONS = Pattern(r".*+(?>\n[ \t]++:[\w -]++:(?=\s).*+)*+")
_SIGNATURES = Pattern(r".*+(?>\n[ \t]++(?:[^\s.]|\.[^.]).*+)*+")
_ITEM_MARK = Pattern(r"[ \t]*+(?:(?:[-*+]|[\d#]++[.)]) ++)?")
_NEXT_LINE = Pattern(r"\s*\n")


def directive_end(match: re.Match[str]) -> int:
    """Where the prose resumes after the `.. name::` that the match ends with."""
    text, name = match.string, match["directive"].lower()
    if _LITERAL.regex.search(name):
        return block_end(text, match.end(), indent_at(text, match.start() + 1))
    if _ADMONITION.regex.fullmatch(name):
        return match.end()
    has_signature = "(" in text[match.end() : line_end(text, match.end())]
    return match_end(_SIGNATURES if has_signature else _OPTIONS, text, match.end())


def literal_block(match: re.Match[str], spans: list[Region]) -> int:
    """Skips the indented block that the match, at the end of a line, announces."""
    text = match.string
    line = text.rfind("\n", 0, match.start()) + 1
    indent = len(text[line : match_end(_ITEM_MARK, text, line)].expandtabs())
    # The block ends where its own indent does, which may be deeper than the paragraph's.
    indent = max(indent, indent_at(text, match_end(_NEXT_LINE, text, match.end())) - 4)
    return block_end(text, match.end(), indent)
