"""Tables that outlive a run. Each entry names the content it came from, so a lost write costs only time."""

import contextlib
import marshal
import os
import re
import sys
import time
from collections.abc import Container, Iterator
from functools import cache, cached_property
from typing import Any

from se_lint.storage import cache_folder, digest_of, replace_file

KEPT_UNUSED_SECONDS = 30 * 24 * 3600
# Libraries whose version can change a finding.
LIBRARIES = ("marisa_trie-", "pyromark-", "rapidfuzz-", "regex-", "webencodings-")


def _program_files(folder: str) -> Iterator[str]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_dir():
            if entry.name not in ("__pycache__", "cli", "lsp"):
                yield from _program_files(entry.path)
        # The thesaurus has a fingerprint of its own, which is part of each entry's key.
        elif not entry.name.endswith(".thesaurus"):
            yield entry.path


@cache
def program_key() -> bytes:
    """Stands for se-lint's code and models, and for what they run on."""
    import webencodings

    installed = os.listdir(os.path.dirname(os.path.dirname(webencodings.__file__)))
    libraries = sorted(name for name in installed if name.startswith(LIBRARIES))
    digests = []
    for path in _program_files(os.path.dirname(os.path.dirname(__file__))):
        with open(path, "rb", buffering=0) as file:
            digests.append(digest_of(file.readall()))
    return digest_of(ascii([sys.version, libraries, digests]).encode()).to_bytes(16)


class CacheTable:
    """Plain values by path, read on first use. With no `root`, it lives only in memory."""

    def __init__(self, root: str | None, name: str) -> None:
        self._root = root
        self._name = name
        self._changed = False

    @cached_property
    def _path(self) -> str:
        return os.path.join(cache_folder(), f"{digest_of(os.fsencode(self._root or '')):032x}.{self._name}")

    @cached_property
    def _entries(self) -> dict[str, Any]:
        if self._root:
            with (
                contextlib.suppress(OSError, ValueError, EOFError, TypeError),
                open(self._path, "rb") as file,
            ):
                header, body = file.read(len(self._header(b""))), file.read()
                if header == self._header(body):
                    return dict(marshal.loads(body))
        return {}

    @staticmethod
    def _header(body: bytes) -> bytes:
        return program_key() + digest_of(body).to_bytes(16)

    def get(self, path: str) -> Any:
        return self._entries.get(path)

    def put(self, path: str, value: object) -> None:
        if self._entries.get(path) != value:
            self._entries[path] = value
            self._changed = True

    def save(self, present: Container[str] | None = None) -> None:
        """`present`, if known, holds the files that certainly exist; entries of deleted files are dropped."""
        if not (self._root and self._changed):
            return
        self._changed = False
        entries = dict(self._entries)
        if present is not None:
            entries = {
                path: value for path, value in entries.items() if path in present or os.path.exists(path)
            }
        body = marshal.dumps(entries)
        with contextlib.suppress(OSError):
            if not os.path.exists(self._path):
                _prepare(os.path.dirname(self._path))
            # It holds lines of the project's files, so others may not read it.
            with replace_file(self._path, 0o600, durable=False) as file:
                file.writelines([self._header(body), body])


def _prepare(folder: str) -> None:
    """Makes room for a new project, by deleting the tables of those not seen for a long time."""
    os.makedirs(folder, exist_ok=True)
    for entry in os.scandir(folder):
        if re.match(r"[0-9a-f]{32}\.(?:stamps|words|verdicts|results|replay|tries)", entry.name):
            with contextlib.suppress(OSError):
                status = entry.stat()
                if max(status.st_atime, status.st_mtime) < time.time() - KEPT_UNUSED_SECONDS:
                    os.unlink(entry.path)
