"""Files that hold many documents: JSON, mbox, and XML dumps. Their content tells their format."""

import codecs
import email
import email.policy
import json
import re
from collections.abc import Callable, Iterator
from email.errors import MessageError
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

import ijson
import webencodings

from se_builder.corpus.records import (
    LONGEST_RECORD,
    BadRecord,
    BadSource,
    Record,
    Stream,
    as_text,
    open_stream,
    too_long,
    unpacked_name,
)
from se_lint.errors import SeLintError

MARKUPS = ("text", "markdown", "html")
# Each field that may hold a record's text, and its markup. GraphQL has the last two.
TEXT_FIELDS = {"text": "text", "body": "markdown", "bodyText": "text", "bodyHTML": "html"}
# An issue, a pull request or a discussion holds further records in these. Its milestone is none.
REPLIES = ("comments", "reviews", "reviewThreads", "replies", "timelineItems", "items", "nodes")
PAGES = ("items", "nodes", "edges")


def objects_with_text(value: Any) -> Iterator[dict[str, Any]]:
    """They may lie in pages, in a search result, or deep in a GraphQL reply."""
    if isinstance(value, dict) and not value.keys().isdisjoint([*TEXT_FIELDS, "title"]):
        yield value
        yield from objects_with_text([value.get(name) for name in REPLIES])
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from objects_with_text(item)


def is_empty_page(value: Any) -> bool:
    if not isinstance(value, dict):
        return bool(value == [])
    return any(is_empty_page(it) for name, it in value.items() if isinstance(it, dict) or name in PAGES)


def json_record(fields: dict[str, Any], place: str) -> Record | BadRecord:
    field = next((name for name in TEXT_FIELDS if fields.get(name)), "text")
    text, title = fields.get(field) or "", fields.get("title") or ""
    markup = fields.get("format") or TEXT_FIELDS[field]
    if not (isinstance(text, str) and isinstance(title, str)):
        return BadRecord(place, "its text or title is not a string")
    if markup not in MARKUPS:
        return BadRecord(place, f"its format is none of {', '.join(MARKUPS)}")
    # JSON may escape half of a surrogate pair, as where an emoji was cut in two.
    return Record(text.encode(errors="replace").decode(), markup, title)


def records_of(value: Any, place: str) -> list[Record | BadRecord]:
    try:
        records = [json_record(fields, place) for fields in objects_with_text(value)]
        is_fine = records or is_empty_page(value)
    except RecursionError:
        return [BadRecord(place, "nested too deeply")]
    return records if is_fine else [BadRecord(place, "no text, body or title field")]


def read_json_lines(stream: Stream) -> Iterator[Record | BadRecord]:
    for number, line in enumerate(iter(partial(as_text(stream).readline, LONGEST_RECORD), ""), 1):
        if len(line) == LONGEST_RECORD:
            raise too_long(number)
        try:
            yield from records_of(json.loads(line.encode()), f"line {number}")
        except UnicodeEncodeError:
            yield BadRecord(f"line {number}", "not UTF-8")
        except (ValueError, RecursionError) as error:
            if line.strip():
                yield BadRecord(f"line {number}", f"not JSON: {getattr(error, 'msg', error)}")


class Utf8:
    """ijson reads only UTF-8 without a byte order mark."""

    def __init__(self, stream: Stream) -> None:
        self._text = as_text(stream)

    def read(self, size: int) -> bytes:
        return self._text.read(size).encode(errors="replace")


def read_json(prefix: str, stream: Stream) -> Iterator[Record | BadRecord]:
    """The prefix "item" reads arrays and "" reads objects. `gh api --paginate` prints several in a row."""
    number = 0
    try:
        # The compiled parser fails on half of a surrogate pair.
        values = ijson.get_backend("python").items(Utf8(stream), prefix, multiple_values=True)
        for number, value in enumerate(values, 1):
            yield from records_of(value, f"record {number}")
    except ijson.JSONError:
        raise BadSource(f"the JSON is cut short or malformed after record {number}") from None


# Some archives leave a "From " in a body unescaped, so the whole date of RFC 4155 must be there too.
SEPARATOR = re.compile(
    rb"""(?:\xef\xbb\xbf)?From[ ]\S.{0,200}?[ ](?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),?[ ]+
    (?:[A-Z][a-z]{2}[ ]+\d\d? | \d\d?[ ][A-Z][a-z]{2}[ ]\d{4})[ ]+\d\d?:\d\d(?::\d\d)?
    (?:[ ]+(?:[-+]?\d{4}|\(?[A-Z]{1,5}\)?))+[ ]*\r?$""",
    re.VERBOSE | re.MULTILINE,
)
REPLY = re.compile(r"(?:re|fwd?|aw)\s*:", re.IGNORECASE)
LIST_NAMES = re.compile(r"^(?:\s*\[[^\]]*\])*\s*")


def mail_record(data: bytes, place: str) -> Record | BadRecord:
    try:
        message = email.message_from_bytes(data, policy=email.policy.default)
        body = message.get_body(("plain", "html"))
        if body is None:
            return BadRecord(place, "no text part")
        payload = body.get_payload(decode=True)
        encoding = webencodings.lookup(body.get_content_charset("")) or webencodings.UTF8
        text = webencodings.decode(payload, encoding)[0] if isinstance(payload, bytes) else ""
        subject = LIST_NAMES.sub("", str(message.get("Subject", "")))
    except (LookupError, ValueError, MessageError, RecursionError) as error:
        return BadRecord(place, f"unreadable message: {error}")
    # A reply repeats its thread's subject, which would count as one more document.
    title = "" if REPLY.match(subject) or "In-Reply-To" in message else subject
    return Record(text, "html" if body.get_content_subtype() == "html" else "mail", title)


def read_mbox(stream: Stream) -> Iterator[Record | BadRecord]:
    """The standard library's reader needs to seek, so it cannot take a compressed file."""
    if stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadSource("an mbox cannot be UTF-16, as each message names its own encoding")
    message, start = bytearray(), 1
    for number, line in enumerate(iter(partial(stream.readline, LONGEST_RECORD), b""), 1):
        if SEPARATOR.match(line):
            if message:
                yield mail_record(bytes(message), f"line {start}")
            message, start = bytearray(), number
        elif len(message) < LONGEST_RECORD:  # What lies beyond is an attachment.
            message += line.removeprefix(b">") if line.startswith(b">From ") else line
    if message:
        yield mail_record(bytes(message), f"line {start}")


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
    """Each is parsed alone, so a malformed one costs only itself, and no entity can be declared for it."""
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


Reader = Callable[[Stream], Iterator[Record | BadRecord]]

HEAD_CHARACTERS = 1 << 15
FIRST_ELEMENT = re.compile(r"<([A-Za-z][\w.-]*)")
XML_READERS: dict[str, Reader] = {
    "posts": partial(read_stack_exchange, "posts"),
    "comments": partial(read_stack_exchange, "comments"),
    "mediawiki": read_mediawiki,
}
TEXT_FIELD = re.compile(r'"(?:text|body(?:Text|HTML)?|title|items|nodes|edges)"\s*:')
# A folder of code has much JSON with a title in it, and little with a body.
BODY_FIELD = re.compile(r'"body"\s*:\s*(?:"|null)')


def head_of(path: Path, member: str | None = None) -> str:
    with open_stream(path, member) as stream:
        return as_text(stream).read(HEAD_CHARACTERS)


def reader_for(name: str, head: str, named: bool) -> Reader | None:
    """A file that the user `named` gets the benefit of the doubt, unlike one that lies in a folder."""
    name, head = unpacked_name(name).lower(), head.lstrip()
    if name.endswith((".jsonl", ".ndjson")):
        return read_json_lines
    if SEPARATOR.match(head[:300].encode(errors="replace")):
        return read_mbox
    if head.startswith("<"):
        root = FIRST_ELEMENT.search(head)
        return XML_READERS.get(root[1]) if root else None
    if re.match(r"\{.*\}[ \t]*\n\{", head) and TEXT_FIELD.search(head):
        return read_json_lines
    has_text = re.match(r'\[[\s[\],]*\{|\{\s*"', head) and (TEXT_FIELD if named else BODY_FIELD).search(head)
    if has_text or (named and re.fullmatch(r"\[[\s[\],]+", head)):
        return partial(read_json, "item" if head[0] == "[" else "")
    return None


class Dump(NamedTuple):
    name: str
    path: Path
    reader: Reader
    # Its name inside a 7z archive.
    member: str | None = None

    def stamp(self) -> list[object]:
        stat = self.path.stat()
        return [self.name, stat.st_size, stat.st_mtime_ns]

    def read(self) -> Iterator[Record | BadRecord]:
        try:
            with open_stream(self.path, self.member) as stream:
                yield from self.reader(stream)
        except BadSource as error:
            raise SeLintError(": ".join(map(str, filter(None, [self.path, self.member, error])))) from None
