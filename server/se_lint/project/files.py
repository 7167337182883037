"""Opens a project's files, and knows, mostly without reading them, whether they have changed."""

import os
import time
from typing import NamedTuple

from se_lint.errors import SeLintError
from se_lint.project.cache import CacheTable
from se_lint.storage import decode, digest_of, read_bytes, require_size, stamp_of
from se_lint.text.document import Document
from se_lint.text.filetypes import file_type_of, is_generated

HEAD_BYTES = 8192
# Only a file larger than this is worth a second read, to see from its head that it is binary.
LARGE_BYTES = 2**16
UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")
# The digest of a file that cannot be read. It is never stored.
UNREADABLE = 0
NO_READER = "a data file, with no text to check"


class Opened(NamedTuple):
    digest: int
    # If None, one of the others says why. A file with no reader is skipped, but has words for the index.
    document: Document | None = None
    skipped: str | None = None
    error: SeLintError | None = None


def is_binary(text: str) -> bool:
    """A PDF may start with pages of text. Then come compressed bytes, of which one in 256 is a NUL."""
    first = text.find("\0")
    return 0 <= first < HEAD_BYTES or (first > 0 and text.count("\0", first) > len(text) // 2000)


def content_skip_reason(path: str, text: str) -> str | None:
    return "binary" if is_binary(text) else is_generated(path, text)


def _read(path: str) -> bytes:
    """The file, or the head of a large binary one."""
    start = read_bytes(path, LARGE_BYTES)
    has_nul = start.find(b"\0", 0, HEAD_BYTES) >= 0 and not start.startswith(UTF_16_MARKS)
    return start if has_nul or len(start) < LARGE_BYTES else read_bytes(path)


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


def open_bytes(path: str, data: bytes, file_type: str | None = None, admitted: object = None) -> Opened:
    """`admitted` is the digest of a content that is known not to be skipped."""
    digest = digest_of(data)
    try:
        text = decode(data, path).text
    except SeLintError as error:
        # Some binary formats happen to begin like UTF-16.
        return Opened(digest, skipped="binary") if b"\0\0\0" in data else Opened(UNREADABLE, error=error)
    if digest != admitted and (reason := content_skip_reason(path, text)):
        return Opened(digest, skipped=reason)
    file_type = file_type or file_type_of(path, text)
    return Opened(digest, Document(text, file_type), NO_READER if file_type == "data" else None)


def open_file(
    path: str, buffer: Document | None = None, file_type: str | None = None, admitted: object = None
) -> Opened:
    """A buffer stands in for what is on disk."""
    if buffer:
        content = f"{buffer.file_type}\0{buffer.text}".encode("utf-8", "surrogatepass")
        # A copy, so that the buffers of a large fix do not all stay parsed.
        return Opened(digest_of(content), Document(buffer.text, buffer.file_type))
    try:
        return open_bytes(path, _read(path), file_type, admitted)
    except SeLintError as error:
        return Opened(UNREADABLE, error=error)


class Disk:
    """The sizes and digests of files, as of the last look at each."""

    def __init__(self, stamps: CacheTable) -> None:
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
