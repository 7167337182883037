"""Streams a member of a 7z archive, which is how Stack Exchange publishes its dumps."""

import io
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import py7zr
from py7zr.io import NullIO, Py7zIO, WriterFactory

from se_lint.errors import SeLintError


class PipeWriter(NullIO, WriterFactory):
    """py7zr can only push what it unpacks, so it writes into a pipe that the reader pulls from."""

    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe

    def create(self, filename: str) -> Py7zIO:
        return self

    def write(self, data: bytes | bytearray) -> int:
        return self._pipe.write(data)


@contextmanager
def open_archive(path: Path) -> Iterator[py7zr.SevenZipFile]:
    with path.open("rb") as file:
        try:
            with py7zr.SevenZipFile(file) as archive:
                yield archive
        except BrokenPipeError:
            pass  # The reader has seen enough.
        except py7zr.PasswordRequired:
            raise SeLintError(f"{path}: the archive needs a password; unpack it first") from None
        except Exception as error:
            # A cut archive fails with whatever error its last bytes lead to.
            raise SeLintError(f"{path}: the archive is cut short or damaged") from error


def member_names(path: Path) -> list[str]:
    with open_archive(path) as archive:
        return sorted(member.filename for member in archive.list() if not member.is_directory)


@contextmanager
def open_member(path: Path, member: str) -> Iterator[io.BufferedReader]:
    read_end, write_end = os.pipe()

    def unpack() -> None:
        with open(write_end, "wb", buffering=0) as pipe, open_archive(path) as archive:
            archive.extract(targets=[member], factory=PipeWriter(pipe))

    with ThreadPoolExecutor(1) as thread:
        unpacking = thread.submit(unpack)
        try:
            with open(read_end, "rb") as stream:
                yield stream
        finally:
            # Damage to the archive is the cause of whatever the reader found wrong.
            unpacking.result()
