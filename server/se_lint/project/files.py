"""Reads files as text, and writes them back without losing anything."""

import contextlib
import os
import stat
from typing import NamedTuple

import webencodings

from se_lint.errors import SeLintError

MAX_FILE_BYTES = 32 * 2**20
# Marks the files that stand beside a file while it is being written.
SCRATCH_PREFIX = ".se-lint-writing-"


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


def read_text(path: str) -> str:
    return decode(read_bytes(path), path).text


def write_atomically(path: str, data: bytes, expected: bytes | None = None) -> None:
    """Replaces or creates the file. With `expected`, refuses if that is no longer what the file holds."""
    target = os.path.realpath(path)
    folder = os.path.dirname(target)
    scratch = os.path.join(folder, SCRATCH_PREFIX + os.urandom(6).hex())
    try:
        old = os.stat(target) if os.path.exists(target) else None
        if old and not stat.S_ISREG(old.st_mode):
            raise SeLintError(f"{path}: not written: not a regular file")
        if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise SeLintError(f"{path}: not written: the file is read-only")
        _write_new(scratch, data, 0o600 if old else 0o666)
        can_replace = old is None or _copy_identity(target, old, scratch)
        if expected is not None and read_bytes(path) not in (expected, data):
            raise SeLintError(f"{path}: not written: the file changed after it was read")
        if can_replace:
            os.replace(scratch, target)
        else:
            _overwrite(target, data)
    except OSError as error:
        raise SeLintError(f"{path}: not written: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            os.unlink(scratch)


def _write_new(path: str, data: bytes, mode: int) -> None:
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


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
