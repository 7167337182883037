"""Repeats the output of the last run with the same arguments, if all that it read is still the same.

That takes one `stat` for each file and folder, and none of the checker is loaded. Python's audit events
tell what a run opens and lists, so a new kind of config or ignore file cannot be forgotten here.
"""

import io
import marshal
import os
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO

from se_lint.project import git
from se_lint.storage import cache_folder, digest_of, raw_stamp, replace_file, stamp_of

# Prefixes of the variables that can change a run.
VARIABLES = (
    *("SE_LINT", "GIT_", "XDG_", "HOME", "USERPROFILE", "PATH", "PYTHON"),
    *("LANG", "LC_", "TERM", "NO_COLOR", "FORCE_COLOR"),
)
READING_EVENTS = ("open", "os.listdir", "os.scandir")


def _record_path() -> str:
    variables = sorted(item for item in os.environ.items() if item[0].startswith(VARIABLES))
    circumstances = [sys.version, sys.argv, __file__, os.getcwd(), variables, sys.stdout.isatty()]
    return os.path.join(cache_folder(), f"{digest_of(ascii(circumstances).encode()):032x}.replay")


def _show(status: int, output: str, messages: str) -> int:
    # A reader that has seen enough, such as `head`, is no error.
    with suppress(BrokenPipeError):
        sys.stdout.write(output)
        sys.stdout.flush()
    sys.stderr.write(messages)
    return status


def replay() -> int | None:
    """The exit status, or None if the run must be made."""
    try:
        with open(_record_path(), "rb") as file:
            checksum, body = file.read(16), file.read()
        if int.from_bytes(checksum) != digest_of(body):
            return None
        paths, stamps, missing, calls, printed = marshal.loads(body)
        if [*map(raw_stamp, map(os.stat, paths))] != stamps or any(map(os.path.exists, missing)):
            return None
    except OSError:
        return None
    is_same = all(git.outcome_of(folder, arguments) == outcome for folder, arguments, outcome in calls)
    return _show(*printed) if is_same else None


class _Capture(io.StringIO):
    def __init__(self, stream: TextIO) -> None:
        super().__init__(newline="")
        self._is_terminal = stream.isatty()

    def isatty(self) -> bool:
        return self._is_terminal


class Recorder:
    """Notes what the process reads from now on. It is for a process that makes one run and ends."""

    def __init__(self) -> None:
        self._started_ns = time.time_ns()
        self._read: set[Any] = set()
        self._calls: list[git.Call] = []
        git.transcript.set(self._calls)
        sys.addaudithook(self._note)

    def _note(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in READING_EVENTS and not isinstance(arguments[0], int):
            self._read.add(arguments[0] or ".")

    def finish(self, report: Callable[[], int], looked_at: Iterable[str]) -> int:
        """Prints the report and records it. `looked_at` has what the run relied on without opening it."""
        with (
            redirect_stdout(_Capture(sys.stdout)) as output,
            redirect_stderr(_Capture(sys.stderr)) as messages,
        ):
            status = report()
        printed = status, output.getvalue(), messages.getvalue()
        # Trouble, such as a file that cannot be read, may pass without a change on disk.
        if status < 2:
            with suppress(OSError):
                self._save(printed, {*map(os.fsdecode, self._read), *looked_at})
        return _show(*printed)

    def _save(self, printed: tuple[int, str, str], paths: set[str]) -> None:
        stamps, missing, cache = {}, [], cache_folder()
        for path in paths:
            if (
                path == os.devnull
                or path == cache
                or path.startswith(cache + os.sep)
                or path.endswith(".pyc")
            ):
                continue
            try:
                status = os.stat(path)
            except OSError:
                missing.append(path)
                continue
            if stamp_of(status, self._started_ns) is None:
                return
            stamps[path] = raw_stamp(status)
        body = marshal.dumps(([*stamps], [*stamps.values()], missing, self._calls, printed))
        with replace_file(_record_path(), 0o600, durable=False) as file:
            file.writelines([digest_of(body).to_bytes(16), body])
