"""The prose of Markdown."""

import re
from typing import Any

import pyromark

from se_builder.cleaning.html import html_text
from se_builder.cleaning.plain import inline_code

PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_STRIKETHROUGH
)
# Most titles and commit messages are one line that starts with a letter and has none of these.
MAY_HAVE_MARKUP = re.compile(r"[\n\r*_`<\[&\\~]")
DROPPED = frozenset({"CodeBlock", "BlockQuote", "Image"})
INLINE = frozenset({"Emphasis", "Strong", "Strikethrough", "Link"})
# Developers who write __init__ seldom mean bold type, so the parser sees a private-use character.
DUNDER = "\ue000"


def markdown_text(markdown: str) -> str:
    if markdown[:1].isalpha() and not MAY_HAVE_MARKUP.search(markdown):
        return markdown
    pieces: list[str] = []
    html: list[str] = []
    dropping = 0
    event: Any
    value: Any
    for event in PARSER.events(markdown.replace("__", DUNDER)):
        kind, value = (event, None) if isinstance(event, str) else event.popitem()
        if kind in ("Start", "End"):
            tag = value if isinstance(value, str) else next(iter(value))
            if tag in DROPPED:
                dropping += 1 if kind == "Start" else -1
            if html:
                pieces.append(html_text("".join(html)))
                html.clear()
            if tag not in INLINE:
                pieces.append("\n")
        elif dropping:
            continue
        elif kind == "Text":
            pieces.append(value)
        elif kind == "Code":
            pieces.append(inline_code(value))
        elif kind == "Html":
            html.append(value)
        else:
            pieces.append(" " if kind == "SoftBreak" else "\n")
    return "".join(pieces).replace(DUNDER, "__")
