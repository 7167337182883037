"""The benchmark's projects, each with its typos put back. The speller's models learn from some of them."""

import csv
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from se_builder.gathering.repositories import Snapshot, run_tool

LARGEST_FILE = 1_000_000


class Place(NamedTuple):
    """Where `right` stands at a commit, and `wrong` once stood."""

    repo: str
    commit: str
    path: str
    line: int
    start: int
    wrong: str
    right: str
    # nonword, realword or case.
    kind: str
    # document, comment, name (inline code too) or code.
    where: str
    # 1 if no English dictionary has `right`.
    term: int


def read_rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def read_places(benchmark: Path, splits: Collection[str]) -> dict[str, list[Place]]:
    chosen = {row["repo"] for row in read_rows(benchmark / "split.tsv") if row["split"] in splits}
    projects = defaultdict(list)
    for row in read_rows(benchmark / "places.tsv"):
        if row["repo"] in chosen:
            numbers: dict[str, Any] = {name: int(row[name]) for name in ("line", "start", "term")}
            projects[row["repo"]].append(Place(**row | numbers))
    return projects


def folder_name(repo: str) -> str:
    return repo.replace("/", "+")


def _with_typos(content: bytes, places: list[Place]) -> bytes:
    lines = content.decode(errors="surrogateescape").split("\n")
    for place in places:
        line = lines[place.line - 1]
        lines[place.line - 1] = line[: place.start] + place.wrong + line[place.start + len(place.right) :]
    return "\n".join(lines).encode(errors="surrogateescape")


def unpack(snapshot: Snapshot, places: list[Place], tree: Path) -> None:
    for path, content in snapshot.contents(".*", LARGEST_FILE):
        if b"\0" not in content:
            here = [place for place in places if place.path == path]
            (tree / path).parent.mkdir(parents=True, exist_ok=True)
            (tree / path).write_bytes(_with_typos(content, here) if here else content)
    # Last, as it also marks the tree as complete. Checkers obey .gitignore only in a repository.
    run_tool("git", "init", "--quiet", tree)
