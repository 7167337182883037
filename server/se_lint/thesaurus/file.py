"""The thesaurus file, and the stack of a team's own files over the default one.

A file is a JSON header, then named sections of bytes, read by memory map.
"""

import json
import mmap
import os
import struct
import sys
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, BinaryIO, TypeVar, cast

import marisa_trie

from se_lint.errors import SeLintError

FORMAT_VERSION = 1
MAGIC = b"SE-THESAURUS"
# Magic, format version, the header's length, the header's CRC-32.
PREAMBLE = struct.Struct("<12sIII")
ALIGNMENT = 8
# In the metadata of a layer that people wrote, and no build mined.
GLOSSARY = "glossary"
LARGE_ARRAYS = (
    "concepts.entries",
    "speller.entries",
    "speller.ngram-counts",
    "speller.ngram-hashes",
    "network.",
)


def write_container(out: BinaryIO, metadata: Mapping[str, Any], sections: Mapping[str, bytes]) -> None:
    table = {}
    offset = 0
    for name, data in sorted(sections.items()):
        table[name] = [offset, len(data), zlib.crc32(data)]
        offset += len(data) + -len(data) % ALIGNMENT
    header = json.dumps({"metadata": metadata, "sections": table}, sort_keys=True).encode()
    header += b" " * (-len(header) % ALIGNMENT)
    out.write(PREAMBLE.pack(MAGIC, FORMAT_VERSION, len(header), zlib.crc32(header)) + header)
    for _, data in sorted(sections.items()):
        out.write(data + bytes(-len(data) % ALIGNMENT))


class MappedTrie(marisa_trie.Trie):  # type: ignore[misc]
    """marisa-trie keeps no reference to the memory that it maps, so this does."""

    memory: memoryview


class Container:
    """One open thesaurus file. Each section's checksum is verified when it is first read."""

    def __init__(
        self, path: str | os.PathLike[str], *, is_installed: bool = False, data: bytes | None = None
    ) -> None:
        """An installer checks what it installs, so a small run need not read the large arrays again.

        With `data`, nothing is read, and `path` only names the layer in messages.
        """
        self.path = os.fspath(path)
        self._bytes = self._map(is_installed) if data is None else memoryview(data)
        magic, version, length, checksum = PREAMBLE.unpack_from(self._bytes)
        if magic != MAGIC:
            raise SeLintError(f"{self.path}: not a thesaurus file")
        if version > FORMAT_VERSION:
            raise SeLintError(
                f"{self.path}: thesaurus format {version} is newer than this se-lint reads "
                f"({FORMAT_VERSION}); upgrade se-lint"
            )
        self._body = PREAMBLE.size + length
        header = self._bytes[PREAMBLE.size : self._body]
        if zlib.crc32(header) != checksum:
            raise self.damaged("its header fails its checksum")
        try:
            parsed = json.loads(bytes(header))
            self.metadata: dict[str, Any] = dict(parsed["metadata"])
            self._table = {name: (int(a), int(b), int(c)) for name, (a, b, c) in parsed["sections"].items()}
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self.damaged("its header is malformed") from None
        if any(self._body + offset + size > len(self._bytes) for offset, size, _ in self._table.values()):
            raise self.damaged("it is cut short")
        self.is_glossary = GLOSSARY in self.metadata
        # The header holds every section's checksum, so this identifies the whole content.
        self.fingerprint = f"{checksum:08x}-{len(self._bytes)}"
        self._verified = {name for name in self._table if is_installed and name.startswith(LARGE_ARRAYS)}

    def _map(self, is_installed: bool) -> memoryview:
        try:
            if os.stat(self.path).st_size < PREAMBLE.size:
                raise SeLintError(f"{self.path}: not a thesaurus file")
            with open(self.path, "rb") as file:
                if sys.platform == "win32" and not is_installed:
                    # Windows lets neither se-build nor git replace a file that a server has mapped.
                    return memoryview(file.read())
                return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        except OSError as error:
            raise SeLintError(f"{self.path}: cannot open the thesaurus: {error.strerror}") from None

    def damaged(self, reason: str) -> SeLintError:
        return SeLintError(f"{self.path}: the thesaurus is damaged: {reason}; build or install it again")

    def __contains__(self, name: str) -> bool:
        return name in self._table

    @property
    def section_names(self) -> list[str]:
        return list(self._table)

    def section(self, name: str) -> memoryview:
        if name not in self._table:
            raise self.damaged(f"section {name} is missing")
        offset, size, checksum = self._table[name]
        data = self._bytes[self._body + offset : self._body + offset + size]
        if name not in self._verified:
            if zlib.crc32(data) != checksum:
                raise self.damaged(f"section {name} fails its checksum")
            self._verified.add(name)
        return data

    def trie(self, name: str) -> marisa_trie.Trie:
        trie = MappedTrie()
        trie.memory = self.section(name)
        try:
            return trie.map(trie.memory)
        except RuntimeError:
            raise self.damaged(f"section {name} is not a trie") from None

    def verify(self) -> None:
        for name in self._table:
            self.section(name)


DEFAULT_PATH = os.path.join(os.path.dirname(__file__), "default.thesaurus")

Path = str | os.PathLike[str]
View = TypeVar("View")


class Thesaurus:
    def __init__(
        self,
        overlays: Path | Container | Iterable[Path | Container] = (),
        *,
        default: Path = DEFAULT_PATH,
        remembered: int = 80_000,
    ) -> None:
        """Open the default thesaurus under the given files and glossaries, of which the first wins.

        `remembered` bounds the caches that grow with the distinct words of a project.
        """
        self.remembered = remembered
        paths = [overlays] if isinstance(overlays, str | os.PathLike | Container) else overlays
        self.layers = [it if isinstance(it, Container) else Container(it) for it in paths]
        for layer in self.layers:
            layer.verify()
        self.layers.append(Container(default, is_installed=default == DEFAULT_PATH))
        self._views: dict[Callable[[Thesaurus], Any], Any] = {}

    @cached_property
    def fingerprint(self) -> str:
        return "+".join(layer.fingerprint for layer in self.layers)

    def view(self, reader: "Callable[[Thesaurus], View]") -> View:
        """`reader(self)`, made on first use and kept, so that a run opens only what it needs."""
        views = self._views
        if reader not in views:
            views[reader] = reader(self)
        return cast(View, views[reader])

    def forget(self) -> None:
        """Lets go of the views, and so of all that they have cached. Other threads may go on using theirs."""
        self._views = {}

    def clear_caches(self) -> None:
        """Empties the views' caches at once. `forget` leaves that to the collector, which may be off."""
        for view in [*self._views.values()]:
            for value in [*getattr(view, "__dict__", {}).values()]:
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
