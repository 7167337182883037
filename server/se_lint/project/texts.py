"""Searches all the files of a project for a fix, also those that are never checked."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate

from se_lint.config.layers import Options
from se_lint.config.patterns import relative_to
from se_lint.config.resolver import Resolver, is_too_wide
from se_lint.engine.fixes.reasons import ProjectFile, ProjectTexts, Reason, plain_words
from se_lint.errors import SeLintError
from se_lint.project.files import HEAD_BYTES, UTF_16_MARKS, is_binary
from se_lint.project.ownership import Ownership, top_of
from se_lint.project.walk import walk
from se_lint.storage import decode, is_writable, read_bytes
from se_lint.text.document import Document
from se_lint.text.filetypes import file_type_of, is_generated

# With no more words than this, scanning for each is quicker than splitting a file into words.
FEW_WORDS = 16
# A folder with neither repository nor config, and with more files than this, is not one project.
MOST_LOOSE_FILES = 2_000


class ProjectSearch(ProjectTexts):
    """Lists the files once, so make a new one for each request."""

    def __init__(
        self,
        resolver: Resolver,
        top: str,
        buffers: Mapping[str, Document] | None = None,
        is_loose: bool = False,
    ) -> None:
        """`buffers` stand in for files, by absolute path. `is_loose` if nobody chose `top` as a project."""
        self._resolver = resolver
        self._top = top
        self._buffers = {} if buffers is None else buffers
        self._is_loose = is_loose
        self._ownership = Ownership(top, lambda: self._files)
        self._barriers: dict[str, Reason | None] = {}
        self._blind_spots: list[str] = []
        self._letters: dict[str, bytes] = {}
        self._documents: dict[str, Document] = {}

    @classmethod
    def around(
        cls,
        resolver: Resolver,
        path: str,
        buffers: Mapping[str, Document] | None = None,
        folder: str | None = None,
    ) -> "ProjectSearch":
        """For one file. `folder` is its project if it lies there, with no repository or config above."""
        is_within = bool(folder and relative_to(folder, path))
        top = top_of(resolver, path, folder if folder and is_within else os.path.dirname(path))
        return cls(resolver, top, buffers, is_loose=not (is_within or resolver.folder_of(path).top))

    @cached_property
    def _files(self) -> list[str]:
        if is_too_wide(self._top) or (self._is_loose and _has_more_files(self._top, MOST_LOOSE_FILES)):
            self._blind_spots.append(f"{self._top} is no project; add a se-lint.toml to the folder that is")
            return []
        listing = walk(Resolver(Options(isolated=True)), self._top, everything=True)
        self._blind_spots += listing.errors
        return sorted(listing.files)

    def _paths(self) -> list[str]:
        return sorted({*self._files, *(path for path in self._buffers if relative_to(self._top, path))})

    def paths(self) -> Iterable[str]:
        return (relative_to(self._top, path) or "" for path in self._files)

    def blind_spot(self) -> str | None:
        return next(iter(self._blind_spots), None)

    def barrier(self, path: str) -> Reason | None:
        if path not in self._barriers:
            reason = self._ownership.barrier(path)
            if not reason and (document := self._documents.get(path)) and is_generated(path, document.text):
                reason = Reason.GENERATED
            self._barriers[path] = reason or (Reason.EXCLUDED if self._resolver.exclusion(path) else None)
        return self._barriers[path]

    def can_write(self, path: str) -> bool:
        return is_writable(path) or not os.path.exists(path)

    def with_phrases(self, phrases: Collection[str]) -> Iterator[ProjectFile]:
        wanted = [phrase.encode().split() for phrase in phrases if phrase]
        rarest = {max(words, key=len) for words in wanted}
        for path in self._paths():
            letters = plain_words(self._content(path, with_binary=False))
            present = {word for word in rarest if word in letters} if len(rarest) <= FEW_WORDS else rarest
            if not present or present.isdisjoint(words := letters.split()):
                continue
            distinct = set(words)
            possible = [b" %b " % b" ".join(phrase) for phrase in wanted if distinct.issuperset(phrase)]
            joined = b" %b " % b" ".join(words)
            if len(possible) > FEW_WORDS or any(phrase in joined for phrase in possible):
                yield self._file(path)

    def with_letters(self, letters: str) -> Iterator[ProjectFile]:
        needle = letters.encode(errors="replace").lower()
        for path in self._paths():
            if path not in self._letters or path in self._buffers:
                self._letters[path] = self._content(path, with_binary=True).lower()
            if needle in self._letters[path]:
                yield self._file(path)

    def _content(self, path: str, with_binary: bool) -> bytes:
        """In UTF-8, if it is text."""
        if path in self._buffers:
            return self._buffers[path].text.encode(errors="replace")
        head = b""
        try:
            head = read_bytes(path, HEAD_BYTES)
            if head.startswith(UTF_16_MARKS):
                return decode(read_bytes(path), path).text.encode(errors="replace")
            if b"\0" in head and not with_binary:
                return b""
            return head if len(head) < HEAD_BYTES else read_bytes(path)
        except SeLintError as error:
            if b"\0" not in head:
                self._blind_spots.append(str(error))
            return b""

    def _file(self, path: str) -> ProjectFile:
        if path in self._buffers:
            return ProjectFile(path, self._buffers[path])
        if path not in self._documents:
            text = decode(read_bytes(path), path).text
            file_type = self._resolver.mapped_type(path) or file_type_of(path, text)
            self._documents[path] = Document(text, "data" if is_binary(text) else file_type)
            self._barriers.pop(path, None)
        return ProjectFile(path, self._documents[path])


def _has_more_files(folder: str, most: int) -> bool:
    return any(total > most for total in accumulate(len(names) + 1 for _, _, names in os.walk(folder)))
