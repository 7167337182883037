"""Readers of the text and the tables of names that lie in repositories."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

import yaml

from se_builder.corpus.markup import CLEANERS, clean
from se_builder.corpus.name_tables import NameRow
from se_builder.corpus.records import LONGEST_RECORD, Record
from se_builder.corpus.sources import prose_of
from se_builder.gathering.manifest import RepositorySource
from se_builder.gathering.repositories import Snapshot
from se_lint.errors import SeLintError
from se_lint.text.filetypes import file_type_of

FRONT_MATTER = re.compile(r"\A\s*---\s*\n(.*?)\n---[ \t]*\n", re.DOTALL)
# What site generators add to Markdown: imports, templates and directives.
TEMPLATE = re.compile(r"^(?:import|export) .*|\{[{%][^{}]*[%}]\}|^ *:::.*|\[!\w+[^\]\n]*\]", re.MULTILINE)
MESSAGES_PER_DOCUMENT = 25
# A line with more than this share of other letters is not English.
FOREIGN_SHARE = 0.05
FOREIGN_LETTER = re.compile(r"[^\W\x00-\x7f]")
# "Name (FN)" gives an alias. Other brackets hold notes: "Name (member)".
BRACKETED = re.compile(r"(.+?) \((.*)\)")
LONGEST_NAME = 48


def _pieces(source: RepositorySource, text: str) -> list[str]:
    pieces = re.findall(source.keep, text, re.MULTILINE) if source.keep else [text]
    return [re.sub(source.drop, "", piece, flags=re.MULTILINE) for piece in pieces] if source.drop else pieces


def _parse(path: str, text: str) -> Any:
    """JSON, JSON Lines, YAML or the front matter of Markdown, with every YAML value left as text."""
    front_matter = FRONT_MATTER.match(text) if path.endswith(".md") else None
    try:
        if path.endswith("json"):
            return json.loads(text)
        if path.endswith(".jsonl"):
            return [json.loads(line) for line in text.split("\n") if line.strip()]
        return yaml.load(front_matter[1] if front_matter else text, yaml.CBaseLoader)
    except (ValueError, yaml.YAMLError) as error:
        raise SeLintError(f"{path}: {' '.join(str(error).split())}") from None


def _objects(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _objects(inner)


def _strings(value: Any, field: str) -> list[str]:
    """The texts at a dotted path, through any lists on the way."""
    if isinstance(value, list):
        return [text for inner in value for text in _strings(inner, field)]
    if not field:
        return [value] if isinstance(value, str) else []
    first, _, rest = field.partition(".")
    return _strings(value.get(first), rest) if isinstance(value, dict) else []


def _markdown(source: RepositorySource, path: str, text: str) -> Iterator[Record]:
    body = "\n\n".join(_pieces(source, FRONT_MATTER.sub("", text)))
    yield Record(TEMPLATE.sub("", body), "markdown")


def _html(source: RepositorySource, path: str, text: str) -> Iterator[Record]:
    return (Record(piece, "html") for piece in _pieces(source, text))


def _plain(source: RepositorySource, path: str, text: str) -> Iterator[Record]:
    return (Record(piece, source.markup) for piece in _pieces(source, text))


def _docs(source: RepositorySource, path: str, text: str) -> Iterator[Record]:
    yield Record(prose_of(text, file_type_of(path, text), set()))


def _chat(source: RepositorySource, path: str, text: str) -> Iterator[Record]:
    messages = list(map(CLEANERS[source.markup], _pieces(source, text)))
    for start in range(0, len(messages), MESSAGES_PER_DOCUMENT):
        yield Record("\n".join(messages[start : start + MESSAGES_PER_DOCUMENT]))


def _fields(source: RepositorySource, path: str, text: str) -> Iterator[Record]:
    objects = _objects(_parse(path, text))
    yield Record("\n".join(text for it in objects for field in source.fields for text in _strings(it, field)))


def _rows(source: RepositorySource, path: str, text: str) -> Iterator[Record]:
    if path.endswith(".csv"):
        csv.field_size_limit(LONGEST_RECORD)
        rows: Iterator[dict[str, Any]] = csv.DictReader(io.StringIO(text))
    else:
        rows = _objects(_parse(path, text))
    for row in rows:
        if cells := [cell for field in source.fields for cell in _strings(row, field)]:
            yield from _plain(source, path, "\n\n".join(cells))


FILE_READERS: dict[str, Callable[[RepositorySource, str, str], Iterator[Record]]] = {
    "markdown": _markdown,
    "html": _html,
    "text": _plain,
    "docs": _docs,
    "chat": _chat,
    "fields": _fields,
    "rows": _rows,
}


def _records(source: RepositorySource, snapshot: Snapshot) -> Iterator[Record]:
    if source.reader == "commits":
        messages = (message.partition("\n") for message in snapshot.messages())
        return (Record(body, "mail", subject) for subject, _, body in messages)
    if not (reader := FILE_READERS.get(source.reader)):
        raise SeLintError(f"no reader of text is called {source.reader}")
    return (record for path, text in snapshot.files(source.files) for record in reader(source, path, text))


def _is_english(line: str) -> bool:
    return line.isascii() or len(FOREIGN_LETTER.findall(line)) <= FOREIGN_SHARE * len(line)


def read_documents(source: RepositorySource, snapshot: Snapshot) -> Iterator[str]:
    """Clean text. A line counts once, as menus, notices and advertisements are on every page."""
    seen: set[str] = set()
    words = 0
    for record in _records(source, snapshot):
        lines = [it for it in dict.fromkeys(clean(record).split("\t")) if it not in seen and _is_english(it)]
        seen.update(lines)
        if text := "\n".join(lines):
            yield text
            words += len(text.split())
            if 0 < source.most_words <= words:
                return


def _rows_of_records(source: RepositorySource, path: str, text: str) -> Iterator[list[str]]:
    """Each object with the first field. With `keep`, only those that also have that field."""
    for record in _objects(_parse(path, text)):
        if _strings(record, source.fields[0]) and (not source.keep or source.keep in record):
            name, *aliases = (text for field in source.fields for text in _strings(record, field))
            yield [name, *(part.lstrip("/") for alias in aliases for part in alias.split(","))]


def _rows_of_keys(source: RepositorySource, path: str, text: str) -> Iterator[list[str]]:
    for name, record in _parse(path, text).items():
        yield [name, *(text for field in source.fields for text in _strings(record, field))]


def _rows_of_pattern(source: RepositorySource, path: str, text: str) -> Iterator[list[str]]:
    """With two groups, a match is an abbreviation and then its name."""
    if re.compile(source.keep).groups == 2:
        return ([name, short] for short, name in re.findall(source.keep, text, re.MULTILINE))
    return ([name] for name in dict.fromkeys(_pieces(source, text)))


TABLE_READERS = {"records": _rows_of_records, "keys": _rows_of_keys, "pattern": _rows_of_pattern}


def read_names(source: RepositorySource, snapshot: Snapshot) -> Iterator[NameRow]:
    if not (reader := TABLE_READERS.get(source.reader)):
        raise SeLintError(f"no reader of names is called {source.reader}")
    for path, text in snapshot.files(source.files):
        topic = re.fullmatch(source.files, path).groupdict().get("topic") or ""  # type: ignore[union-attr]
        for row in reader(source, path, text):
            name, *aliases = (" ".join(cell.split()) for cell in row)
            if bracketed := BRACKETED.fullmatch(name):
                name = bracketed[1]
                aliases += [bracketed[2]] * bracketed[2].isupper()
            if 0 < len(name) <= LONGEST_NAME:
                name = source.prefix + name.removeprefix(source.prefix)
                yield NameRow(name, tuple(filter(None, aliases)), source.weight, topic)
