"""What every reader yields, and the streams that it reads: plain, compressed and 7z files."""

import codecs
import io
import lzma
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, cast

import smart_open.compression

from se_lint.errors import SeLintError

# Characters. Wikipedia's limit for a page is a tenth of it.
LONGEST_RECORD = 20_000_000


class Record(NamedTuple):
    text: str
    # A key of `markup.CLEANERS`.
    markup: str = "text"
    title: str = ""
    tags: tuple[str, ...] = ()
    # For a file of a folder, the subfolder that it lies under.
    package: str = ""


class BadRecord(NamedTuple):
    # Within its source, such as "line 12".
    place: str
    reason: str


class BadSource(Exception):
    """Nothing more can be read. Whoever knows the source's name adds it to the message."""


def too_long(line: int) -> BadSource:
    return BadSource(f"line {line}: a record is longer than {LONGEST_RECORD:,} characters")


if sys.version_info >= (3, 14):
    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError

COMPRESSED = tuple(smart_open.compression.get_supported_extensions())

Stream = io.BufferedReader


def unpacked_name(name: str) -> str:
    return os.path.splitext(name)[0] if name.endswith(COMPRESSED) else name


@contextmanager
def naming_damage(name: object) -> Iterator[None]:
    """Each decompressor has its own errors."""
    try:
        yield
    except EOFError:
        raise SeLintError(f"{name}: the file is cut short") from None
    except OSError as error:
        reason = error.strerror or f"the file is damaged: {error}"
        raise SeLintError(f"{name}: {reason}") from None
    except (lzma.LZMAError, zlib.error, ZstdError) as error:
        raise SeLintError(f"{name}: the file is damaged: {error}") from None


@contextmanager
def open_stream(path: Path, member: str | None = None) -> Iterator[Stream]:
    with naming_damage(path):
        if member is not None:
            from se_builder.corpus.seven_zip import open_member

            with open_member(path, member) as stream:
                yield stream
            return
        with path.open("rb") as file, smart_open.compression.compression_wrapper(file, "rb") as unpacked:
            yield io.BufferedReader(cast(io.RawIOBase, unpacked))


def as_text(stream: Stream) -> io.TextIOWrapper:
    """UTF-8 or UTF-16. Stray bytes become surrogates, which spoil only their own record."""
    if stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return io.TextIOWrapper(stream, "utf-16", "replace")
    return io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape")
