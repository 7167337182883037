"""A project's files, and the index of their words, kept current as they change."""

import os
import time
from collections.abc import Iterator
from threading import RLock

from se_lint.config.patterns import relative_to
from se_lint.config.resolver import Resolver, is_too_wide
from se_lint.engine.check import file_words
from se_lint.errors import SeLintError
from se_lint.project.cache import CacheTable
from se_lint.project.files import Disk, bytes_to_check, open_file
from se_lint.project.ownership import Ownership
from se_lint.project.walk import walk
from se_lint.project.workers import Processes
from se_lint.spelling.index import FileWords, ProjectIndex
from se_lint.storage import digest_of
from se_lint.text.document import Document


class Project:
    """Any thread may call it. `location` is a folder, or a lone file that is a project by itself."""

    def __init__(self, resolver: Resolver, location: str, lone: bool) -> None:
        self.resolver = resolver
        self.address = location, lone
        self.is_lone = lone
        self.root = os.path.dirname(location) if lone else location
        self.workers = Processes()
        stored = location if resolver.options.cache and not lone else None
        self.disk = Disk(CacheTable(stored, "stamps"))
        self.results = CacheTable(stored, "results")
        self._words = CacheTable(stored, "words")
        # To be held while the index is in use, if another thread may `refresh`.
        self.lock = RLock()
        # None until the folder has been walked.
        self._files: set[str] | None = None
        self._named: set[str] = set()
        self._buffers: dict[str, Document | FileWords] = {}
        self._index = ProjectIndex()
        self._counted: dict[str, FileWords] = {}
        # Files whose words may differ from those counted.
        self._pending: set[str] = set()
        self._moved: set[str] = set()
        self.loaded = False

    def __contains__(self, path: str) -> bool:
        """Whether a run on the whole project would check the file."""
        return os.path.abspath(path) in self._walked()

    def index(self) -> ProjectIndex:
        """Up to date with every file and buffer. The first call reads the project, or its cache."""
        with self.lock:
            if self._pending or not self.loaded:
                is_first = not self.loaded
                self.count(self.gather())
                if is_first:
                    self.save()
            return self._index

    def update(self, path: str, content: Document | FileWords | None) -> None:
        """Counts a buffer in place of the file; with None, the file again. It never waits for a reading."""
        path = os.path.abspath(path)
        if content is None:
            self._buffers.pop(path, None)
            if path in (self._files or ()):
                self.disk.look_again(path)
        else:
            self._buffers[path] = content
        self._pending.add(path)

    def refresh(self) -> bool:
        """Looks at the disk again. True if the index changed."""
        paths = self._walk() | self._moved
        self._moved = set()
        try:
            # Reading fills the table of words outside the lock, so that questions need not wait for it.
            self._words_of(paths.difference(self._buffers))
        finally:
            self._pending.update(paths)
        with self.lock:
            changed = self.count(self.gather())
        self.save()
        return changed

    def move_to(self, resolver: Resolver) -> None:
        """From the next `refresh`, follows a config that may have other excludes or thesauri."""
        self.resolver = resolver
        self._moved = set(self._counted)

    def include(self, files: dict[str, os.stat_result], seen_ns: int, is_whole: bool) -> None:
        """Takes the files of a run, which count even if git ignores them. They may be the whole project."""
        self._pending.update(self.disk.see(files, seen_ns))
        self._named.update(files)
        if is_whole:
            self._files = set(files)

    def _walked(self) -> set[str]:
        if self._files is None:
            with self.lock:
                self._pending.update(self._walk())
        return self._files or set()

    def _walk(self) -> set[str]:
        """Returns the files that came, went, or may have changed."""
        now = time.time_ns()
        location, lone = self.address
        if lone:
            is_counted = os.path.isfile(location) and not self.resolver.exclusion(location)
            found = {location: os.stat(location)} if is_counted else {}
        else:
            everything = {} if is_too_wide(location) else walk(self.resolver, location).files
            everything = Ownership(location).own_files(everything, location)[0]
            folder_of = self.resolver.folder_of
            found = {path: s for path, s in everything.items() if folder_of(path).root in (None, location)}
        with self.lock:
            unseen = {path: status for path, status in found.items() if path not in self._named}
            came_or_went = found.keys() ^ (self._files or ())
            self._files = set(found)
            return came_or_went.union(self.disk.see(unseen, now))

    def buffer(self, path: str) -> Document | None:
        content = self._buffers.get(path)
        return content if isinstance(content, Document) else None

    def size(self, path: str) -> int:
        buffer = self.buffer(path)
        return len(buffer.text) if buffer else bytes_to_check(path, self.disk.sizes.get(path, 0))

    def digest(self, path: str) -> int | None:
        buffer = self.buffer(path)
        return open_file(path, buffer).digest if buffer else self.disk.digest(path)

    def note(self, path: str, digest: int) -> None:
        if path not in self._buffers:
            self.disk.note(path, digest)

    def _words_key(self, path: str, digest: int | None) -> tuple[int | None, str]:
        return digest, self.resolver.thesaurus_of(self.resolver.profile_for(path)).fingerprint

    def state(self) -> int | None:
        """Stands for everything that the index is made from. None if some file is new."""
        paths = sorted(self._walked().union(self._named, self._buffers))
        keys = [self._words_key(path, self.digest(path)) for path in paths]
        return None if any(key[0] is None for key in keys) else digest_of(ascii([paths, keys]).encode())

    def gather(self) -> dict[str, FileWords]:
        """The words of each file that may have changed; none for one that no longer counts."""
        self._walked()
        paths = self._pending.copy()
        self._pending -= paths
        try:
            return self._words_of(paths)
        except BaseException:
            self._pending |= paths
            raise

    def _words_of(self, paths: set[str]) -> dict[str, FileWords]:
        files = self._walked()
        gathered: dict[str, FileWords] = {}
        missing = {}
        for path in sorted(paths):
            content = self._buffers.get(path)
            stored = self._words.get(path) if content is None else None
            if isinstance(content, tuple):
                gathered[path] = content
            elif content is None and path not in files and path not in self._named:
                gathered[path] = ()
            elif stored and stored[0] == self._words_key(path, self.disk.digest(path)):
                gathered[path] = stored[1]
            else:
                missing[path] = content
        sizes = {path: self.size(path) for path in missing}
        collected = self.workers.run("reading", _collect, self.resolver, self.root, missing, sizes)
        for path, (digest, words) in collected.items():
            if missing[path] is None:
                self.disk.note(path, digest)
                self._words.put(path, (self._words_key(path, digest), words))
            gathered[path] = words
        return gathered

    def count(self, gathered: dict[str, FileWords]) -> bool:
        """Puts these files' words into the index. True if it changed."""
        changed = False
        with self.lock:
            new = [words for path, words in gathered.items() if words and path not in self._counted]
            for path, words in gathered.items():
                if (old := self._counted.pop(path, ())) and words != old:
                    changed |= self._index.replace(old, words)
                if words:
                    self._counted[path] = words
            if new:
                changed = True
                self._index.add(*new)
            self.loaded = True
        return changed

    def words_of(self, path: str) -> FileWords:
        """What the index has counted for the file, if anything."""
        return self._counted.get(path, ())

    def name_of(self, path: str) -> str:
        """A file's path as the rules see it."""
        return relative_to(self.root, path) or ""

    def save(self) -> None:
        for table in (self.disk.stamps, self._words, self.results):
            table.save(self._files)


def _collect(
    resolver: Resolver, root: str, buffers: dict[str, Document | None]
) -> Iterator[tuple[int, FileWords]]:
    for path, buffer in buffers.items():
        opened = open_file(path, buffer, resolver.mapped_type(path))
        words: FileWords = ()
        if opened.document:
            thesaurus = resolver.thesaurus_of(resolver.profile_for(path))
            try:
                words = file_words(opened.document, thesaurus, relative_to(root, path) or "")
            except SeLintError:
                raise
            except Exception:
                # Checking this file will fail too, and say so; the others need not.
                if os.environ.get("SE_LINT_DEBUG"):
                    raise
        yield opened.digest, words
