"""Finds the sources under the paths that a build is given."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path, PurePosixPath

import rignore

from se_builder.sources.documents import Documents
from se_builder.sources.dumps import Dump, head_of, reader_for
from se_builder.sources.git_history import GitHistory, is_git_directory
from se_builder.sources.record import BadRecord, Record
from se_builder.sources.streams import naming_damage, unpacked_name
from se_builder.sources.xml_dumps import ENTITIES_REFUSED
from se_lint.errors import SeLintError
from se_lint.text.filetypes import file_type_of

Source = Dump | Documents | GitHistory

FILES_PER_SOURCE = 2000
# In a folder, only these are opened to see whether they are dumps. The last is a part of Wikipedia.
DUMP_SUFFIX = re.compile(r"|\.(?:7z|json|jsonl|mbox|ndjson|txt|xml|xml-p\d+p\d+)", re.IGNORECASE)
# The other tables of a Stack Exchange archive hold users, votes and old revisions.
STACK_EXCHANGE_TABLES = ("Posts.xml", "Comments.xml")
NO_DOCUMENT_TYPES = ("unknown", "data", "json", "xml")


def unknown_format(path: Path) -> SeLintError:
    return SeLintError(
        f"{path}: unknown format; se-build reads Stack Exchange and MediaWiki XML, JSON Lines, "
        "GitHub issue JSON, mbox, git histories, docs and code"
    )


def dumps_in(path: Path, name: str, named: bool) -> list[Dump]:
    if path.suffix != ".7z":
        reader = reader_for(path.name, head_of(path), named)
        return [Dump(name, path, reader)] if reader else []
    from se_builder.sources.seven_zip import member_names

    with naming_damage(path):
        members = member_names(path)
    members = [member for member in members if member.endswith(STACK_EXCHANGE_TABLES)] or members
    readers = {member: reader_for(member, head_of(path, member), named) for member in members}
    return [Dump(f"{name}/{member}", path, reader, member) for member, reader in readers.items() if reader]


def sources_of_file(path: Path) -> list[Source]:
    if dumps := dumps_in(path, path.name, named=True):
        return list(dumps)
    head = head_of(path)
    if "<!ENTITY" in head and head.lstrip().startswith("<"):
        raise SeLintError(f"{path}: {ENTITIES_REFUSED}")
    if head.strip() and ("\0" in head or file_type_of(unpacked_name(path.name), head) in NO_DOCUMENT_TYPES):
        raise unknown_format(path)
    return [Documents(path.name, path.parent, [path.name])]


def files_under(folder: Path) -> list[str]:
    """Hidden files, links and what the folder's .gitignore names stay out, as secrets tend to be there."""
    with naming_damage(folder):
        paths = rignore.walk(
            folder, require_git=False, read_parents_ignores=False, read_global_git_ignore=False
        )
        files = (
            path for path in paths if path.is_file() and not path.is_symlink() and path.suffix != ".thesaurus"
        )
        return sorted(path.relative_to(folder).as_posix() for path in files)


def sources_of_folder(folder: Path, docs_only: bool) -> list[Source]:
    name = folder.resolve().name
    if is_git_directory(folder):
        return [GitHistory(f"{folder.resolve().parent.name if name == '.git' else name} (history)", folder)]
    sources: list[Source] = []
    if not docs_only and (folder / ".git").exists():
        sources.append(GitHistory(f"{name} (history)", folder / ".git"))
    documents = []
    for file in files_under(folder):
        may_be_dump = not docs_only and DUMP_SUFFIX.fullmatch(PurePosixPath(unpacked_name(file)).suffix)
        if may_be_dump and (dumps := dumps_in(folder / file, file, named=False)):
            sources += dumps
        else:
            documents.append(file)
    return [*sources, *(Documents(name, folder, files) for files in batches_of(documents))]


def batches_of(files: list[str]) -> Iterator[list[str]]:
    """Small subfolders share a batch. A large one is cut."""
    batch: list[str] = []
    for _, group in groupby(files, lambda file: file.partition("/")[0]):
        batch += group
        while len(batch) >= FILES_PER_SOURCE // 2:
            yield batch[:FILES_PER_SOURCE]
            batch = batch[FILES_PER_SOURCE:]
    if batch:
        yield batch


def find_sources(paths: Iterable[Path], docs_only: bool = False) -> list[Source]:
    sources: list[Source] = []
    # A path given twice would count each of its documents twice.
    for path in {os.path.realpath(path): path for path in paths}.values():
        if path.is_dir():
            sources += sources_of_folder(path, docs_only)
        elif path.is_file():
            sources += sources_of_file(path)
        else:
            raise SeLintError(
                f"{path}: {'not a regular file' if path.exists() else 'no such file or folder'}"
            )
    return sources


def read_file(path: str | Path) -> Iterator[Record | BadRecord]:
    for source in find_sources([Path(path)]):
        yield from source.read()
