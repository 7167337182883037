"""Reads and writes files without losing anything, and knows where the user's own are kept."""

import contextlib
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import webencodings
from xxhash import xxh3_128_intdigest

from se_lint.errors import SeLintError

if TYPE_CHECKING:
    from platformdirs import PlatformDirsABC

MAX_FILE_BYTES = 32 * 2**20
# Marks the files that stand beside a file while it is being written.
SCRATCH_PREFIX = ".se-lint-writing-"


def restart_in_utf8() -> None:
    """Takes file names as UTF-8 in any locale, as configs and editors do. Python settles that on starting."""
    if sys.getfilesystemencoding() != "utf-8":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


# A file can change without its times changing for this long: the coarsest clock of a file system, FAT's.
TICK_NS = 2 * 10**9
raw_stamp: Callable[[os.stat_result], tuple[int, ...]] = attrgetter(
    "st_size", "st_mtime_ns", "st_ctime_ns", "st_ino"
)


class TooLarge(SeLintError):
    """The file is over the limit."""


class Source(NamedTuple):
    # Without the BOM. Bytes that are not valid UTF-8 are kept as lone surrogates.
    text: str
    codec: str
    bom: bytes

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.codec, "surrogateescape")


def decode(data: bytes, path: str = "the input") -> Source:
    try:
        text, encoding = webencodings.decode(data, webencodings.UTF8, errors="surrogateescape")
    except UnicodeError:
        raise SeLintError(f"{path}: starts with the mark of UTF-16, but is not valid UTF-16") from None
    bom = "\ufeff".encode(encoding.name)
    return Source(text, encoding.name, bom if data.startswith(bom) else b"")


def read_bytes(path: str, limit: int | None = None) -> bytes:
    """The whole file, or with `limit` its beginning."""
    try:
        status = os.stat(path)
        # Opening a named pipe would wait for a writer.
        if not stat.S_ISREG(status.st_mode):
            raise SeLintError(f"{path}: not a regular file")
        require_size(path, limit or status.st_size)
        with open(path, "rb", buffering=0) as file:
            return file.read(limit) if limit and limit < status.st_size else file.readall()
    except OSError as error:
        raise SeLintError(f"{path}: cannot read: {error.strerror}") from None


def require_size(path: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TooLarge(f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MB")


def stamp_of(status: os.stat_result, seen_ns: int) -> tuple[int, ...] | None:
    """Changes whenever the file does. None if it changed too recently for that to be sure."""
    for changed_ns in (status.st_mtime_ns, status.st_ctime_ns):
        # A clock that shows fractions of a second ticks at least 50 times in one.
        if changed_ns > seen_ns - (TICK_NS // 20 if changed_ns % 10**9 else TICK_NS):
            return None
    return raw_stamp(status)


def read_text(path: str) -> str:
    return decode(read_bytes(path), path).text


@contextmanager
def replace_file(
    path: str | os.PathLike[str],
    mode: int = 0o666,
    *,
    durable: bool = True,
    commit: Callable[[str, str], None] = os.replace,
) -> Iterator[BinaryIO]:
    """A new file, which takes the path's place only if the block ends well. It raises OSError.

    `commit` takes the finished scratch file and the path. Unless `durable`, a power cut may empty the file.
    """
    path = os.fspath(path)
    scratch = os.path.join(os.path.dirname(path), SCRATCH_PREFIX + os.urandom(6).hex())
    try:
        with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        commit(scratch, path)
    finally:
        with contextlib.suppress(OSError):
            os.unlink(scratch)


def is_writable(path: str) -> bool:
    """Root may write any file, but one that is marked read-only is not meant to change."""
    return os.access(path, os.W_OK) and bool(os.stat(path).st_mode & 0o222)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Puts off Ctrl-C and a polite kill until the block has ended. Only the main thread can."""
    import signal

    caught: list[int] = []
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

    def deliver() -> None:
        if caught:
            signal.raise_signal(caught[0])

    with contextlib.ExitStack() as stack:
        stack.callback(deliver)
        with contextlib.suppress(ValueError):
            for number in numbers:
                handler = signal.signal(number, lambda number, _: caught.append(number))
                stack.callback(signal.signal, number, signal.SIG_DFL if handler is None else handler)
        yield


def write_together(files: Sequence[tuple[str, bytes, bytes]]) -> None:
    """Each is a path, its new content and what it holds now. If one cannot be written, none stays changed."""
    with _uninterrupted():
        for number, (path, data, expected) in enumerate(files):
            try:
                write_atomically(path, data, expected)
            except SeLintError:
                for path, data, expected in files[:number]:
                    write_atomically(path, expected, data)
                raise


def write_atomically(path: str, data: bytes, expected: bytes | None = None) -> None:
    """Writes one of the user's files. With `expected`, refuses if that is no longer what the file holds."""

    def commit(scratch: str, target: str) -> None:
        can_replace = old is None or _copy_identity(target, old, scratch)
        if expected is not None and read_bytes(path) not in (expected, data):
            raise SeLintError(f"{path}: not written: the file changed after it was read")
        if can_replace:
            os.replace(scratch, target)
        else:
            _overwrite(target, data)

    try:
        old = os.stat(path) if os.path.exists(path) else None
        if old and not stat.S_ISREG(old.st_mode):
            raise SeLintError(f"{path}: not written: not a regular file")
        if old and not is_writable(path):
            raise SeLintError(f"{path}: not written: the file is read-only")
        target = os.path.realpath(path)
        with _uninterrupted(), replace_file(target, 0o600 if old else 0o666, commit=commit) as file:
            file.write(data)
    except OSError as error:
        raise SeLintError(f"{path}: not written: {error.strerror}") from None


def _copy_identity(target: str, old: os.stat_result, scratch: str) -> bool:
    """Gives the scratch file the target's owner and permissions. False if it cannot stand in for it."""
    import shutil

    new = os.stat(scratch)
    if old.st_nlink > 1:
        return False
    if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        try:
            os.chown(scratch, old.st_uid, old.st_gid)
        except PermissionError:
            return False
    shutil.copystat(target, scratch)
    os.utime(scratch)
    return True


def _overwrite(target: str, data: bytes) -> None:
    """Writes in place, which keeps hard links. A kill at this point leaves the complete scratch copy."""
    with open(target, "r+b", buffering=0) as file:
        before = file.readall()
        try:
            # The file grows first, so that a full disk stops it before any old byte is replaced.
            _write_at(file.fileno(), len(before), data[len(before) :])
            _write_at(file.fileno(), 0, data)
        except BaseException:
            file.truncate(len(before))
            _write_at(file.fileno(), 0, before)
            raise
        file.truncate(len(data))
        os.fsync(file.fileno())


def _write_at(descriptor: int, offset: int, data: bytes) -> None:
    os.lseek(descriptor, offset, os.SEEK_SET)
    while data:
        data = data[os.write(descriptor, data) :]


@cache
def _user_folders() -> "PlatformDirsABC":
    from platformdirs import PlatformDirs

    return PlatformDirs("se-lint", appauthor=False)


def user_words_path() -> str:
    return os.path.join(_user_folders().user_config_dir, "words.txt")


def cache_folder() -> str:
    return os.environ.get("SE_LINT_CACHE_DIR") or _user_folders().user_cache_dir


WAIT_SECONDS = 10
POLL_SECONDS = 0.01


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Raises TimeoutError if another process keeps the lock for too long."""
    target = os.path.realpath(path)
    if sys.platform == "win32":
        from filelock import FileLock

        name = f"{digest_of(os.fsencode(os.path.normcase(target))):032x}"
        with FileLock(os.path.join(cache_folder(), "locks", name), timeout=WAIT_SECONDS):
            yield
    else:
        import fcntl

        # The file itself gets replaced, and editors in a Flatpak or a container share no cache folder.
        folder = os.open(os.path.dirname(target), os.O_RDONLY)
        try:
            deadline = time.monotonic() + WAIT_SECONDS
            while True:
                try:
                    fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                except BlockingIOError:
                    if time.monotonic() > deadline:
                        raise TimeoutError from None
                    time.sleep(POLL_SECONDS)
            yield
        finally:
            os.close(folder)


def digest_of(data: bytes) -> int:
    return xxh3_128_intdigest(data)
