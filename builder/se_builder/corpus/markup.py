"""The prose of a record on one line, without its markup, code blocks, quotations and addresses."""

import re
import unicodedata
from collections.abc import Callable
from html.parser import HTMLParser
from typing import Any

import mwparserfromhell
import pyromark
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from se_builder.corpus.records import Record

LONGEST_INLINE_CODE = 80

MAY_HAVE_ADDRESS = re.compile(r"[:@.](?:(?<=:)//|(?<=\S@)|(?<=www\.)|(?<=\d\.)\d+\.\d+\.\d)")
# Each branch starts only where a run of its characters starts, which keeps the search linear.
ADDRESS = re.compile(
    r"""
    (?<![\w+.-])[\w+.-]*+://[^\s`<>"]*+
  | (?<![\w.-])www\.[^\s`<>"]++
  | (?<![\w.%+-])[\w.%+-]++@(?=[\w-]*?[^\W\d])[\w-]++(?>[.:][\w/~-]++)*+
  | (?<![\w.])(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}\d{1,3}(?::\d+)?(?!\.?\w)
    """,
    re.VERBOSE,
)
INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")


def inline_code(code: str) -> str:
    """Short code is part of its sentence. Long code is dropped."""
    code = " ".join(code.replace("`", " ").split())
    return f"`{code}`" if 0 < len(code) <= LONGEST_INLINE_CODE else "\n"


def one_line(text: str) -> str:
    """A tab stands for a line break, and for an address, so that no phrase is found across either."""
    if not text.isprintable():
        text = INVISIBLE.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    if MAY_HAVE_ADDRESS.search(text):
        text = ADDRESS.sub("\n", text)
    return "\t".join([" ".join(words) for line in text.splitlines() if (words := line.split())])


DROPPED = frozenset({"pre", "blockquote", "script", "style"})
CODE = frozenset({"code", "kbd", "samp", "tt"})
INLINE = frozenset({"a", "abbr", "b", "del", "em", "font", "i", "s", "span", "strike", "strong", "u"})


class ProseParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._dropping = 0
        self._code_start: int | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._dropping += tag in DROPPED
        if tag in CODE:
            self._code_start = len(self.pieces)
        elif tag not in INLINE:
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        self._dropping -= tag in DROPPED and self._dropping > 0
        if tag in CODE and self._code_start is not None:
            self.pieces[self._code_start :] = [inline_code("".join(self.pieces[self._code_start :]))]
            self._code_start = None
        elif tag not in INLINE:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._dropping:
            self.pieces.append(data.replace("\n", " "))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Browsers read "<![" as a comment, where some releases of Python raise an error.
        return self.parse_bogus_comment(i, report)


def html_text(html: str) -> str:
    parser = ProseParser()
    parser.feed(html)
    parser.close()
    return "".join(parser.pieces)


# A signature, a quoted or forwarded mail without ">" marks, a list's footer, or a patch.
END_OF_MESSAGE = re.compile(
    r"""^(?:--[ ]?$ | _{20} | diff[ ]--git[ ] | From:[ ].*\n(?:Sent|Date|To):
          | -{2,80}[ ]?(?:Original[ ]Message|Forwarded[ ]message|next[ ]part|BEGIN[ ]PGP[ ]SIGNATURE))""",
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
NOT_PROSE = re.compile(
    r"""^(?:```[^`]*+```.*                                       # fenced code
          | [ ]*+[>|].*                                          # a quoted line
          | (?:[ ]{4}|\t).*                                      # indented code
          | (?:On[ ].{0,200}\n)?.{0,200}\b(?:wrote|writes|schrieb):[ ]*$
          | (?:[A-Z][\w-]*-(?:[Bb]y|[Tt]o|Id|[Oo]n)|C[Cc]|Reviewers?|Authors?):[ ].*  # git's trailers
        )""",
    re.MULTILINE | re.VERBOSE,
)
WRAPPED = re.compile(r"(?<=[^\n])\n(?![ ]*(?:\n|[-*+] |\d+[.)] ))")


def mail_text(mail: str) -> str:
    own = END_OF_MESSAGE.split(mail.replace("\r\n", "\n"), maxsplit=1)[0]
    return WRAPPED.sub(" ", NOT_PROSE.sub("", own))


PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_STRIKETHROUGH
)
# Most titles and commit messages are one line that starts with a letter and has none of these.
MAY_HAVE_MARKUP = re.compile(r"[\n\r*_`<\[&\\~]")
MARKDOWN_DROPPED = frozenset({"CodeBlock", "BlockQuote", "Image"})
MARKDOWN_INLINE = frozenset({"Emphasis", "Strong", "Strikethrough", "Link"})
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
            if tag in MARKDOWN_DROPPED:
                dropping += 1 if kind == "Start" else -1
            if html:
                pieces.append(html_text("".join(html)))
                html.clear()
            if tag not in MARKDOWN_INLINE:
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


CLEANERS: dict[str, Callable[[str], str]] = {
    "text": str,
    "markdown": markdown_text,
    "html": html_text,
    "mail": mail_text,
    "wikitext": wikitext_text,
}


def clean(record: Record) -> str:
    """A record's title and prose on one line; empty if it has none."""
    text = CLEANERS[record.markup](record.text)
    return one_line(f"{record.title}\n{text}" if record.title else text)
