"""Markup that turns up in many formats, as rows for their tables."""

from se_lint.text.scanning import GAP, PIECE, STYLE, either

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
