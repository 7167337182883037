"""The manifest: where each source is, at which commit or version, how it is read, and its licence."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from se_lint.errors import SeLintError

TEXT_CORPORA = ("software", "general")
COMMIT = re.compile(r"[0-9a-f]{40}")
# A source's name becomes a file's.
PLAIN_NAME = re.compile(r"\w[\w.+-]*")


@dataclass(frozen=True)
class RepositorySource:
    name: str
    repository: str
    commit: str
    licence: str
    reader: str
    # A regular expression for the paths to read. Its group `topic` says what a table's names belong to.
    files: str = ""
    # Regular expressions over a file: only the matches of `keep` are read, less those of `drop`.
    keep: str = ""
    drop: str = ""
    # Reading stops here, so that no community outweighs the rest.
    most_words: int = 0
    # For structured files: the fields that hold the text, or a name and then its aliases.
    fields: list[str] = field(default_factory=list)
    # For a table of names: how much each row counts.
    weight: float = 1.0
    # What its names leave out, such as their maker.
    prefix: str = ""


@dataclass(frozen=True)
class PreparedSource:
    """Text that was read from its repositories once, at commits that are not known."""

    name: str
    repositories: list[str]
    licence: str
    # Of its files, NAME-00.jsonl.xz and so on, one after another.
    sha256: str


@dataclass(frozen=True)
class Manifest:
    # By the folder that they fill: software, general or names.
    repositories: dict[str, list[RepositorySource]]
    prepared: dict[str, list[PreparedSource]]
    # Debian's source packages: the line for apt's sources, and each package's version, by folder.
    apt_source: str
    packages: dict[str, dict[str, str]]
    # For each file that ships, in order: the arguments of `se-build` that make it.
    release: dict[str, str]


def read_manifest(path: Path) -> Manifest:
    try:
        return _manifest(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (TypeError, ValueError, re.error) as error:
        raise SeLintError(f"{path}: {str(error).replace('.__init__()', '')}") from None


def _manifest(data: dict[str, Any]) -> Manifest:
    repositories = {
        folder: [RepositorySource(name, **table) for name, table in data.get(folder, {}).items()]
        for folder in (*TEXT_CORPORA, "names")
    }
    prepared = {
        corpus: [PreparedSource(name, **table) for name, table in tables.items()]
        for corpus, tables in data.get("prepared", {}).items()
    }
    packages = dict(data.get("debian", {}))
    apt_source = packages.pop("apt", "")
    packages.pop("licence", None)
    for source in (source for sources in repositories.values() for source in sources):
        if not COMMIT.fullmatch(source.commit):
            raise ValueError(f"{source.name}: a commit is given by its 40 hexadecimal digits")
        for pattern in (source.files, source.keep, source.drop):
            re.compile(pattern)
    names = [source.name for group in (repositories, prepared) for it in group.values() for source in it]
    for name in (*names, *prepared, *packages, *(name for it in packages.values() for name in it)):
        if not PLAIN_NAME.fullmatch(name):
            raise ValueError(f"{name!r} cannot be the name of a file")
    return Manifest(repositories, prepared, apt_source, packages, data.get("release", {}))
