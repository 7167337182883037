"""Stack Exchange's Posts.xml and Comments.xml, and MediaWiki's exports.

Each record is parsed alone. So a malformed one costs only itself, and no entity can be declared for it.
"""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from se_builder.sources.record import LONGEST_RECORD, BadRecord, BadSource, Record, too_long
from se_builder.sources.streams import Stream, as_text

BLOCK = 1 << 20
# Dumps write "<c#><linq>" until 2023, and "|c#|linq|" since.
TAG = re.compile(r"[^<>|]+")
ENTITIES_REFUSED = "it declares XML entities, which are refused"


def split_records(stream: Stream, tag: str, root: str) -> Iterator[tuple[int, str]]:
    """The line and text of each element. XML escapes every "<" that is no tag's."""
    text, start = as_text(stream), re.compile(rf"(?=<{tag}[\s>/])")
    line, rest = 1, ""
    while block := text.read(BLOCK):
        *pieces, rest = start.split(rest + block)
        for piece in pieces:
            if start.match(piece):
                yield line, piece
            elif "<!ENTITY" in piece:
                raise BadSource(ENTITIES_REFUSED)
            line += piece.count("\n")
        if len(rest) > LONGEST_RECORD:
            raise too_long(line)
    last, closed, _ = rest.rpartition(f"</{root}>")
    if not closed and not re.search(rf"<{root}\s*/>", rest):
        raise BadSource(f"the file is cut short: it ends without </{root}>")
    if start.match(last):
        yield line, last


def elements(stream: Stream, tag: str, root: str) -> Iterator[tuple[str, ElementTree.Element] | BadRecord]:
    for line, text in split_records(stream, tag, root):
        place = f"line {line}"
        try:
            yield place, ElementTree.fromstring(text)
        except ElementTree.ParseError as error:
            yield BadRecord(place, f"malformed XML: {ErrorString(error.code)}")
        except UnicodeEncodeError:
            yield BadRecord(place, "not UTF-8")


def read_stack_exchange(root: str, stream: Stream) -> Iterator[Record | BadRecord]:
    field, markup = ("Body", "html") if root == "posts" else ("Text", "markdown")
    for found in elements(stream, "row", root):
        if isinstance(found, BadRecord):
            yield found
            continue
        place, row = found
        if (text := row.get(field)) is None:
            yield BadRecord(place, f"no {field} attribute")
        else:
            yield Record(text, markup, row.get("Title", ""), tuple(TAG.findall(row.get("Tags", ""))))


def read_mediawiki(stream: Stream) -> Iterator[Record | BadRecord]:
    """Only articles, in their last revision."""
    for found in elements(stream, "page", "mediawiki"):
        if isinstance(found, BadRecord):
            yield found
            continue
        place, page = found
        if (text := page.findtext("revision[last()]/text")) is None:
            yield BadRecord(place, "no revision text")
        elif page.findtext("ns", "0") == "0" and page.find("redirect") is None:
            yield Record(text, "wikitext", page.findtext("title", ""))
