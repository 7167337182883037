"""JSON Lines, and the issues and comments that GitHub's API and `gh` give."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import ijson
import orjson

from se_builder.sources.record import LONGEST_RECORD, BadRecord, BadSource, Record, too_long
from se_builder.sources.streams import Stream, as_text

MARKUPS = ("text", "markdown", "html")
# A search result, a GraphQL connection and an issue from `gh` hold further records in these.
NESTED = ("items", "nodes", "comments")


def records_of(value: Any, place: str) -> Iterator[Record | BadRecord]:
    if not isinstance(value, dict):
        yield BadRecord(place, "not a JSON object")
        return
    nested = [value[name] for name in NESTED if isinstance(value.get(name), list)]
    text, title = value.get("text") or value.get("body") or "", value.get("title") or ""
    markup = value.get("format") or ("text" if "text" in value else "markdown")
    if not ("text" in value or "body" in value or "title" in value or nested):
        yield BadRecord(place, "no text, body or title field")
    elif not (isinstance(text, str) and isinstance(title, str)):
        yield BadRecord(place, "its text or title is not a string")
    elif markup not in MARKUPS:
        yield BadRecord(place, f"its format is none of {', '.join(MARKUPS)}")
    else:
        yield Record(text, markup, title)
        for items in nested:
            for item in items:
                yield from records_of(item, place)


def read_json_lines(stream: Stream) -> Iterator[Record | BadRecord]:
    for number, line in enumerate(iter(partial(as_text(stream).readline, LONGEST_RECORD), ""), 1):
        if len(line) == LONGEST_RECORD:
            raise too_long(number)
        try:
            yield from records_of(orjson.loads(line), f"line {number}")
        except orjson.JSONDecodeError as error:
            if line.strip():
                yield BadRecord(f"line {number}", f"not JSON: {error.msg}")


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
        for number, value in enumerate(ijson.items(Utf8(stream), prefix, multiple_values=True), 1):
            yield from records_of(value, f"record {number}")
    except ijson.JSONError:
        raise BadSource(f"the JSON is cut short or malformed after record {number}") from None
