"""Lists and opens a project's files, and knows, mostly without reading them, whether they have changed."""

import os
import stat
import time
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from se_lint.config.patterns import parent_of
from se_lint.config.resolver import Resolver
from se_lint.errors import SeLintError
from se_lint.project.cache import Table
from se_lint.storage import decode, digest_of, read_bytes, require_size
from se_lint.text.document import Document
from se_lint.text.filetypes import file_type_of, is_generated

# Folders that tools fill. Other hidden folders, such as .github, are checked.
TOOL_FOLDERS = [
    *(".git", ".hg/", ".svn/", ".bzr/", ".jj/", "node_modules/", "bower_components/", "site-packages/"),
    *("__pycache__/", "*.egg-info/", ".tox/", ".nox/", ".*_cache/", ".hypothesis/", ".ipynb_checkpoints/"),
    *(".gradle/", ".idea/", ".next/", ".terraform/", ".yarn/"),
]
# A folder that holds one of these is a virtual environment or a cache.
TOOL_MARKS = ("pyvenv.cfg", "CACHEDIR.TAG")


class FolderListing(NamedTuple):
    files: dict[str, os.stat_result]
    errors: list[str]
    notices: list[str]


def walk(resolver: Resolver, folder: str) -> FolderListing:
    """Honours .gitignore and the configs' excludes, and follows no links."""
    listing = FolderListing({}, [], [])
    entered = {folder}
    for path in _entries(resolver, folder, listing):
        if parent_of(path) not in entered:
            continue
        try:
            status = os.lstat(path)
        except OSError as error:
            if not isinstance(error, FileNotFoundError):
                listing.errors.append(f"{path}: cannot read: {error.strerror}")
            continue
        if stat.S_ISREG(status.st_mode):
            if not resolver.exclusion(path):
                listing.files[path] = status
        elif (
            stat.S_ISDIR(status.st_mode)
            and not resolver.exclusion(path, is_folder=True)
            and not any(os.path.exists(os.path.join(path, mark)) for mark in TOOL_MARKS)
        ):
            entered.add(path)
    return listing


def _entries(resolver: Resolver, folder: str, listing: FolderListing) -> Iterator[str]:
    import rignore

    here = resolver.folders[folder]
    try:
        walker = rignore.walk(
            cast(Any, folder),
            ignore_hidden=False,
            require_git=here.in_repository,
            # Outside a repository, nothing else would stop the search for ignore files.
            read_parents_ignores=here.in_repository or here.top not in (None, folder),
            overrides=[f"!{pattern}" for pattern in TOOL_FOLDERS],
        )
    except (ValueError, TypeError):
        listing.errors.append(f"{folder}: cannot list a folder whose name is not UTF-8")
        return
    while True:
        try:
            yield str(next(walker))
        except StopIteration:
            return
        except ValueError:
            listing.notices.append(f"{folder}: skipped a file whose name is not UTF-8; name it to check it")
        except OSError as error:
            path, is_io, reason = str(error).partition(": IO error for operation on ")
            if is_io:
                reason = reason.rpartition(": ")[2].partition(" (os error")[0]
                if path in (folder, "") or not resolver.exclusion(path, is_folder=True):
                    listing.errors.append(f"{path}: cannot read: {reason}")
            else:
                listing.notices.append(str(error).partition("\n")[0])


HEAD_BYTES = 8192
# Only a file larger than this is worth a second read, to see from its head that it is binary.
LARGE_BYTES = 2**16
UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")
# A file can change without its times changing for this long: the coarsest clock of a file system, FAT's.
TICK_NS = 2 * 10**9
# The digest of a file that cannot be read. It is never stored.
UNREADABLE = 0


class Opened(NamedTuple):
    digest: int
    # If None, one of the others says why.
    document: Document | None = None
    skipped: str | None = None
    error: SeLintError | None = None


def content_skip_reason(path: str, text: str) -> str | None:
    return "binary" if text.find("\0", 0, HEAD_BYTES) >= 0 else is_generated(path, text)


def _read(path: str) -> bytes:
    """The file, or the head of a large binary one."""
    start = read_bytes(path, LARGE_BYTES)
    is_binary = start.find(b"\0", 0, HEAD_BYTES) >= 0 and not start.startswith(UTF_16_MARKS)
    return start if is_binary or len(start) < LARGE_BYTES else read_bytes(path)


def bytes_to_check(path: str, size: int) -> int:
    """An estimate, for sharing out the work. A large file's head shows whether it will be skipped."""
    if size <= LARGE_BYTES:
        return size
    try:
        require_size(path, size)
        head = read_bytes(path, HEAD_BYTES)
    except SeLintError:
        return 0
    is_utf_16 = head.startswith(UTF_16_MARKS)
    is_skipped = file_type_of(path) == "data" or content_skip_reason(path, head.decode("latin-1"))
    return size // 50 if is_skipped and not is_utf_16 else size


def open_bytes(path: str, data: bytes) -> Opened:
    digest = digest_of(data)
    try:
        text = decode(data, path).text
    except SeLintError as error:
        # Some binary formats happen to begin like UTF-16.
        return Opened(digest, skipped="binary") if b"\0\0\0" in data else Opened(UNREADABLE, error=error)
    if reason := content_skip_reason(path, text):
        return Opened(digest, skipped=reason)
    return Opened(digest, Document(text, file_type_of(path, text)))


def open_file(path: str, buffer: Document | None = None) -> Opened:
    """A buffer stands in for what is on disk."""
    if buffer:
        content = f"{buffer.file_type}\0{buffer.text}".encode("utf-8", "surrogatepass")
        # A copy, so that the buffers of a large fix do not all stay parsed.
        return Opened(digest_of(content), Document(buffer.text, buffer.file_type))
    try:
        return open_bytes(path, _read(path))
    except SeLintError as error:
        return Opened(UNREADABLE, error=error)


def stamp_of(status: os.stat_result, seen_ns: int) -> tuple[int, ...] | None:
    """Changes whenever the file does. None if it changed too recently for that to be sure."""
    for changed_ns in (status.st_mtime_ns, status.st_ctime_ns):
        # A clock that shows fractions of a second ticks at least 50 times in one.
        if changed_ns > seen_ns - (TICK_NS // 20 if changed_ns % 10**9 else TICK_NS):
            return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


class Disk:
    """The sizes and digests of files, as of the last look at each."""

    def __init__(self, stamps: Table) -> None:
        self.stamps = stamps
        self.sizes: dict[str, int] = {}
        self._seen: dict[str, tuple[int, ...] | None] = {}
        self._digests: dict[str, int] = {}

    def see(self, files: dict[str, os.stat_result], seen_ns: int) -> list[str]:
        """Takes the status of files, none of it older than `seen_ns`. Returns those that may have changed."""
        changed = []
        for path, status in files.items():
            stamp = stamp_of(status, seen_ns)
            if stamp is None or stamp != self._seen.get(path):
                changed.append(path)
                self._seen[path] = stamp
                self._digests.pop(path, None)
                self.sizes[path] = status.st_size
        return changed

    def look_again(self, path: str) -> None:
        now = time.time_ns()
        try:
            self.see({path: os.stat(path)}, now)
        except OSError:
            self._seen[path] = None
            self._digests[path] = UNREADABLE

    def digest(self, path: str) -> int | None:
        """None for a file never read before: nothing can be cached for it, so it is not read here."""
        if path not in self._digests:
            stored = self.stamps.get(path)
            if stored is None:
                return None
            stamp, digest = stored
            if stamp is None or stamp != self._seen.get(path):
                try:
                    digest = digest_of(_read(path))
                except SeLintError:
                    digest = UNREADABLE
            self.note(path, digest)
        return self._digests[path]

    def note(self, path: str, digest: int) -> None:
        """Takes the digest of what was read from the file after it was last seen."""
        self._digests[path] = digest
        self.stamps.put(path, (self._seen.get(path) if digest != UNREADABLE else None, digest))
