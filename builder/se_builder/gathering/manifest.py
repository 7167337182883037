"""The manifest: where each source is, at which commit or version, how it is read, and its licence."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from se_builder.corpus.markup import CLEANERS
from se_builder.gathering.repositories import COMMIT
from se_lint.errors import SeLintError

TEXT_CORPORA = ("software", "general")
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
    # How the text is marked up, for the readers that do not say.
    markup: str = "text"
    # Reading stops here, so that no community outweighs the rest.
    most_words: int = 0
    # For structured files: the fields that hold the text, or a name and then its aliases.
    fields: list[str] = field(default_factory=list)
    # For a table of names: how much each row counts.
    weight: float = 1.0
    # What its names leave out, such as their maker.
    prefix: str = ""


@dataclass(frozen=True)
class BenchmarkSource:
    """The projects that its tables pin."""

    folder: str = ""
    splits: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Manifest:
    # By the folder that they fill: software, general or names.
    repositories: dict[str, list[RepositorySource]]
    # The commit of each repository whose history is searched for corrected typos.
    typos: dict[str, str]
    benchmark: BenchmarkSource
    # Files that cannot be fetched: each one's SHA-256, by folder.
    prepared: dict[str, dict[str, str]]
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
    typos, prepared = data.get("typos", {}), data.get("prepared", {})
    packages = dict(data.get("debian", {}))
    apt_source = packages.pop("apt", "")
    packages.pop("licence", None)
    sources = [source for group in repositories.values() for source in group]
    for name, commit in (*((it.name, it.commit) for it in sources), *typos.items()):
        if not COMMIT.fullmatch(commit):
            raise ValueError(f"{name}: a commit is given by its 40 hexadecimal digits")
    for source in sources:
        if source.markup not in CLEANERS:
            raise ValueError(f"{source.name}: the markup is none of {', '.join(CLEANERS)}")
        for pattern in (source.files, source.keep, source.drop):
            re.compile(pattern)
    names = [name for folder, it in (*prepared.items(), *packages.items()) for name in (folder, *it)]
    for name in (*(source.name for source in sources), *names):
        if not PLAIN_NAME.fullmatch(name):
            raise ValueError(f"{name!r} cannot be the name of a file")
    benchmark = BenchmarkSource(**data.get("benchmark", {}))
    return Manifest(repositories, typos, benchmark, prepared, apt_source, packages, data.get("release", {}))
