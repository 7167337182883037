"""Tables of names: how their makers write them, and what else they are called."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from se_builder.corpus.records import as_text, open_stream
from se_lint.errors import SeLintError


class NameRow(NamedTuple):
    name: str
    aliases: tuple[str, ...] = ()
    # 1 for a row of a curated table, less where few check the rows, and 0 if only the aliases count.
    weight: float = 1.0
    # The platform or field that it was listed under.
    topic: str = ""


def table_files(paths: Iterable[Path]) -> list[Path]:
    return [file for path in paths for file in (sorted(path.glob("*.jsonl*")) if path.is_dir() else [path])]


def read_name_tables(paths: Iterable[Path]) -> Iterator[NameRow]:
    """JSON Lines files, or folders of them."""
    for path in table_files(paths):
        with open_stream(path) as stream:
            for number, line in enumerate(as_text(stream), 1):
                if line.strip():
                    yield _row(line, f"{path}:{number}")


def _row(line: str, place: str) -> NameRow:
    try:
        name, aliases, weight, topic = NameRow(**json.loads(line))
        if not isinstance(aliases, str) and all(isinstance(it, str) for it in (name, topic, *aliases)):
            return NameRow(name, tuple(aliases), float(weight), topic)
    except (TypeError, ValueError):
        pass
    raise SeLintError(f'{place}: expected a row such as {{"name": "Node.js", "aliases": ["node"]}}')
