"""Finds the sources under the paths that a build is given: dumps, docs and code, and git histories."""

import hashlib
import os
import re
import subprocess
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import rignore

from se_builder.corpus.dumps import ENTITIES_REFUSED, Dump, head_of, reader_for
from se_builder.corpus.markup import inline_code, one_line
from se_builder.corpus.records import (
    LONGEST_RECORD,
    BadRecord,
    Record,
    naming_damage,
    open_stream,
    unpacked_name,
)
from se_lint.errors import SeLintError
from se_lint.storage import decode
from se_lint.text.extract import extract
from se_lint.text.filetypes import file_type_of, is_generated
from se_lint.text.spans import SAFE_TO_REWRITE, Kind

# A line's end with the next line's comment leader.
WRAP = r"(?:\r\n?+|\n)[ \t]*+(?>[#*;>]++|//[/!]*+|--++|)[ \t]*+"
PARAGRAPH_BREAK = re.compile(rf"(?:{WRAP}){{2,}}|{WRAP}(?=[-*+@] ?\w|\d+[.)] )")
LINE_BREAK = re.compile(WRAP)
INLINE_CODE = re.compile(r"(?::[\w:]+:)?`+([^`]+)`+|<(?:code|tt)>([^<]+)</\w+>")
INLINE_MARKUP = re.compile(r"[*_\[\] ]+|\]\([^)]*\)|</?(?:a|b|i|em|strong)\b[^>]*>")
# A comment this long that many files share is a licence or a banner.
BOILERPLATE_LENGTH = 120


def between_spans(gap: str, kind: Kind) -> str:
    """What stands for the code or markup between two spans of prose."""
    if code := INLINE_CODE.fullmatch(gap.strip()):
        return gap.replace(code[0], inline_code(code[1] or code[2]))
    if not gap.strip() or (kind is not Kind.PROSE and LINE_BREAK.fullmatch(gap)):
        return gap
    return " " * (" " in gap) if not gap or INLINE_MARKUP.fullmatch(gap) else "\n\n"


def prose_of(text: str, file_type: str, seen: set[str]) -> str:
    """Paragraphs, one a line. Long comments that are in `seen` are left out, and new ones are added."""
    pieces: list[str] = []
    position, has_comments = 0, False
    for start, end, kind in extract(text, file_type):
        if kind in SAFE_TO_REWRITE:
            pieces += between_spans(text[position:start], kind), text[start:end]
            position, has_comments = end, has_comments or kind is not Kind.PROSE
    paragraphs = [LINE_BREAK.sub(" ", part) for part in PARAGRAPH_BREAK.split("".join(pieces))]
    if has_comments:
        paragraphs = [paragraph for paragraph in paragraphs if paragraph not in seen]
        seen.update(paragraph for paragraph in paragraphs if len(paragraph) >= BOILERPLATE_LENGTH)
    return "\n".join(paragraphs)


class DocumentFiles(NamedTuple):
    name: str
    folder: Path
    # Relative to the folder, with forward slashes.
    files: list[str]

    def stamp(self) -> list[object]:
        stats = ((file, os.stat(os.path.join(self.folder, file))) for file in self.files)
        listing = ascii([(file, stat.st_size, stat.st_mtime_ns) for file, stat in stats])
        return [self.name, hashlib.sha256(listing.encode()).hexdigest()]

    def texts(self) -> Iterator[tuple[str, str] | BadRecord]:
        """Each file's name and whole text, unless it is binary or generated."""
        for file in self.files:
            try:
                with open_stream(self.folder / file) as stream:
                    data = stream.read(LONGEST_RECORD + 1)
            except SeLintError as error:
                yield BadRecord(file, str(error).removeprefix(f"{self.folder / file}: "))
                continue
            name, text = unpacked_name(file), decode(data).text
            if "\0" in text or is_generated(name, text):
                continue
            if len(data) > LONGEST_RECORD:
                yield BadRecord(file, f"larger than {LONGEST_RECORD:,} bytes")
                continue
            yield file, text

    def read(self) -> Iterator[Record | BadRecord]:
        seen: set[str] = set()
        for found in self.texts():
            if isinstance(found, BadRecord):
                yield found
                continue
            file, text = found
            package = one_line(file.partition("/")[0]) if "/" in file else ""
            yield Record(prose_of(text, file_type_of(unpacked_name(file), text), seen), package=package)


def is_git_directory(path: Path) -> bool:
    return (path / "HEAD").is_file() and (path / "objects").is_dir()


class GitHistory(NamedTuple):
    name: str
    # The .git of a work tree, or a bare repository.
    path: Path

    def _log(self, *options: str) -> Iterator[bytes]:
        command = [
            "git",
            f"--git-dir={self.path}",
            "log",
            "--no-show-signature",
            "--encoding=UTF-8",
            *options,
        ]
        try:
            # A repository with no commits has no HEAD, and is simply empty.
            git = subprocess.Popen(
                [*command, "--ignore-missing", "HEAD", "--"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
            )
        except FileNotFoundError:
            raise SeLintError(f"{self.path}: git is needed to read a history, and is not installed") from None
        with git:
            yield from git.stdout or ()
            complaint = git.communicate()[1].decode(errors="replace").strip()
        if git.returncode:
            raise SeLintError(f"{self.path}: git cannot read the history: {complaint.partition(chr(10))[0]}")

    def stamp(self) -> list[object]:
        # Deepening a shallow clone adds commits without moving HEAD.
        shallow = self.path / "shallow"
        boundary = shallow.read_text() if shallow.is_file() else ""
        return [self.name, b"".join(self._log("-1", "--format=%H")).decode(), boundary]

    def read(self) -> Iterator[Record]:
        lines: list[bytes] = []
        for line in self._log("--no-merges", "--reverse", "--format=%B%n%x00"):
            if line == b"\0\n":
                subject, _, body = b"".join(lines).decode(errors="replace").partition("\n")
                yield Record(body, "mail", subject)
                lines.clear()
            else:
                lines.append(line)


Source = Dump | DocumentFiles | GitHistory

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
    from se_builder.corpus.seven_zip import member_names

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
    return [DocumentFiles(path.name, path.parent, [path.name])]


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
    return [*sources, *(DocumentFiles(name, folder, files) for files in batches_of(documents))]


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
