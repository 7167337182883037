"""The prose of a MediaWiki page, without references, templates, tables and code."""

import re

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from se_builder.cleaning.html import CODE, INLINE
from se_builder.cleaning.plain import inline_code

# Links to files, categories and other languages.
NOT_AN_ARTICLE = re.compile(r"\s*:?(?:(?i:file|image|media|category)|[a-z]{2,3}(?:-[a-z]+)*):")
EMPHASIS = re.compile(r"'{2,}")


def text_of(code: Wikicode | None) -> str:
    return "".join(map(node_text, code.nodes)) if code else ""


def node_text(node: nodes.Node) -> str:
    match node:
        case nodes.Text():
            return str(node.value)
        case nodes.HTMLEntity():
            return str(node.normalize())
        case nodes.Wikilink() if not NOT_AN_ARTICLE.match(str(node.title)):
            return text_of(node.text or node.title)
        case nodes.Heading() | nodes.ExternalLink():
            return text_of(node.title) or "\n"
        case nodes.Tag():
            tag = str(node.tag).lower()
            if tag in CODE:
                return inline_code(text_of(node.contents))
            if tag in INLINE:
                return text_of(node.contents)
            if tag == "ref":
                return ""
    return "\n"


def wikitext_text(wikitext: str) -> str:
    # Unbalanced quotes make the parser give up on the table or reference around them.
    return EMPHASIS.sub("", text_of(mwparserfromhell.parse(wikitext, skip_style_tags=True)))
