"""Files that hold many documents. Their content tells their format."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from se_builder.sources.json_records import read_json, read_json_lines
from se_builder.sources.mbox import SEPARATOR, read_mbox
from se_builder.sources.record import BadRecord, BadSource, Record
from se_builder.sources.streams import Stream, as_text, open_stream, unpacked_name
from se_builder.sources.xml_dumps import read_mediawiki, read_stack_exchange
from se_lint.errors import SeLintError

Reader = Callable[[Stream], Iterator[Record | BadRecord]]

HEAD_CHARACTERS = 1 << 15
FIRST_ELEMENT = re.compile(r"<([A-Za-z][\w.-]*)")
XML_READERS: dict[str, Reader] = {
    "posts": partial(read_stack_exchange, "posts"),
    "comments": partial(read_stack_exchange, "comments"),
    "mediawiki": read_mediawiki,
}
TEXT_FIELD = re.compile(r'"(?:text|body|title)"\s*:')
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
    if re.match(r'\[\s*\{|\{\s*"', head) and (TEXT_FIELD if named else BODY_FIELD).search(head):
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
