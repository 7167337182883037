"""A project's files, and the index of their words, kept current as they change."""

import os
import time
from itertools import accumulate
from threading import RLock

from se_lint.config.patterns import relative_to
from se_lint.config.resolver import Resolver, is_too_wide
from se_lint.project.cache import CacheTable
from se_lint.project.files import Disk, bytes_to_check, open_file
from se_lint.project.ownership import Ownership
from se_lint.project.reading import FilesRead, as_one_table, read_batches, read_singly
from se_lint.project.walk import walk
from se_lint.project.workers import FILE_BYTES, Processes
from se_lint.spelling.index import FileWords, ProjectIndex
from se_lint.storage import digest_of
from se_lint.text.document import Document

# Counting this much text file by file takes as long as loading NumPy for a table.
BYTES_WORTH_A_TABLE = 500_000


class Project:
    """Any thread may call it. `location` is a folder, or a lone file that is a project by itself."""

    def __init__(self, resolver: Resolver, location: str, lone: bool) -> None:
        self.resolver = resolver
        self.address = location, lone
        self.is_lone = lone
        self.root = os.path.dirname(location) if lone else location
        self.workers = Processes()
        self._stored = stored = location if resolver.options.cache and not lone else None
        self.disk = Disk(CacheTable(stored, "stamps"))
        self.results = CacheTable(stored, "results")
        self.verdicts = CacheTable(stored, "verdicts")
        # To be held while the index is in use, if another thread may `refresh`.
        self.lock = RLock()
        # None until the folder has been walked.
        self._files: set[str] | None = None
        self._named: set[str] = set()
        self._buffers: dict[str, Document | FileWords] = {}
        self._index = ProjectIndex()
        # The words of the files that are not in the index's table, and what each file's were made from.
        self._counted: dict[str, FileWords] = {}
        self._keys: dict[str, tuple[object, ...]] = {}
        # Files whose words may differ from those counted.
        self._pending: set[str] = set()
        self._moved: set[str] = set()
        self._updated_since_refresh: set[str] = set()
        self.loaded = False

    def __contains__(self, path: str) -> bool:
        """Whether a run on the whole project would check the file."""
        return os.path.abspath(path) in self._walked()

    def index(self) -> ProjectIndex:
        """Up to date with every file and buffer. The first call reads the project."""
        with self.lock:
            if self._pending or not self.loaded:
                self._catch_up()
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
        self._updated_since_refresh.add(path)
        self._pending.add(path)

    def refresh(self) -> bool:
        """Looks at the disk again. True if the index changed."""
        self._updated_since_refresh = set()
        paths = self._walk() | self._moved | (set() if self.loaded else self._pending.copy())
        self._moved = set()
        try:
            # Outside the lock, so that questions need not wait for it.
            reading = self._read(paths)
        except BaseException:
            self._pending |= paths
            raise
        with self.lock:
            self._pending |= self._updated_since_refresh
            changed = self._count(reading) | self._catch_up()
        self.save()
        return changed

    def move_to(self, resolver: Resolver) -> None:
        """From the next `refresh`, follows a config that may have other excludes or thesauri."""
        self.resolver = resolver
        self._moved = {*self._keys, *self._counted}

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

    def _words_key(self, path: str, digest: int | None) -> tuple[int | None, str, str | None]:
        profile = self.resolver.profile_for(path)
        return digest, self.resolver.thesaurus_of(profile).fingerprint, profile.settings.file_type

    def state(self) -> int | None:
        """Stands for everything that the index is made from. None if some file is new."""
        paths = sorted(self._walked().union(self._named, self._buffers))
        keys = [self._words_key(path, self.digest(path)) for path in paths]
        return None if any(key[0] is None for key in keys) else digest_of(ascii([paths, keys]).encode())

    def _catch_up(self) -> bool:
        self._walked()
        paths = self._pending.copy()
        self._pending -= paths
        try:
            return self._count(self._read(paths))
        except BaseException:
            self._pending |= paths
            raise

    def _read(self, paths: set[str]) -> FilesRead:
        """The words of those of the files that have changed; none for one that no longer counts."""
        buffers = self._buffers.copy()
        given = {path: words for path, words in buffers.items() if isinstance(words, tuple)}
        files, named = self._walked(), self._named
        gone = {path for path in paths if path not in files and path not in named and path not in buffers}
        changed = [path for path in sorted(paths - gone - given.keys()) if not self._is_counted(path)]
        weights = accumulate(self.size(path) + FILE_BYTES for path in changed)
        if any(weight >= BYTES_WORTH_A_TABLE for weight in weights):
            return self._read_table(files.union(named, buffers).difference(given))._replace(words=given)
        reading = read_singly(self.resolver, self.root, {path: self.buffer(path) for path in changed})
        reading.words.update(dict.fromkeys(gone, ()) | {path: given[path] for path in paths & given.keys()})
        return reading

    def _read_table(self, paths: set[str]) -> FilesRead:
        """Files are cached in the batches in which they were read, so a change costs one batch."""
        cache = CacheTable(self._stored, "words")
        kept = [
            (keys, batch)
            for keys, batch in cache.get("") or ()
            if all(it in paths and key == self._words_key(it, self.digest(it)) for it, key in keys.items())
        ]
        sizes = {path: self.size(path) for path in paths.difference(*(keys for keys, _ in kept))}
        buffers = {path: self.buffer(path) for path in sizes}
        for batch in read_batches(self.workers, self.resolver, self.root, buffers, sizes):
            kept.append(({it: self._words_key(it, digest) for it, digest in batch[0].items()}, batch))
        # What the user has not saved stays off the disk.
        cache.put("", [(keys, batch) for keys, batch in kept if not any(map(buffers.get, keys))])
        cache.save()
        return as_one_table(self.resolver, [batch for _, batch in kept])

    def _is_counted(self, path: str) -> bool:
        return path in self._keys and self._keys[path] == self._words_key(path, self.digest(path))

    def _count(self, reading: FilesRead) -> bool:
        """Puts what was read into the index. True if it changed."""
        if reading.new_index:
            self._index, self._counted, self._keys = reading.new_index, {}, {}
        changed = self._index.take_from_table(reading.words) or bool(reading.new_index)
        new = [words for path, words in reading.words.items() if words and path not in self._counted]
        for path, words in reading.words.items():
            self._keys.pop(path, None)
            if (old := self._counted.pop(path, ())) and words != old:
                changed |= self._index.replace(old, words)
            if words:
                self._counted[path] = words
        if new:
            self._index.add(*new)
        for path, digest in reading.digests.items():
            self._keys[path] = self._words_key(path, digest)
            if path not in self._updated_since_refresh:
                self.note(path, digest)
        self.loaded = True
        return changed or bool(new)

    def indexed_digest(self, path: str) -> object:
        """That of the content which the index has for the file."""
        return self._keys.get(path, (None,))[0]

    def name_of(self, path: str) -> str:
        """A file's path as the rules see it."""
        return relative_to(self.root, path) or ""

    def save(self) -> None:
        self.disk.stamps.save(self._files)
        self.results.save(self._files)
        self.verdicts.save()
