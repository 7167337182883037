"""Timing and tables, shared by the benchmark scripts. Needs a POSIX system."""

import math
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

# getrusage counts memory in bytes on macOS, and in kilobytes elsewhere.
RSS_UNITS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10
# A command's peak memory starts from that of the process that starts it, so a small one does.
LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
wall = time.perf_counter() - start
print(os.waitstatus_to_exitcode(status), wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


class Timing(NamedTuple):
    wall: float
    cpu: float
    # Of the largest single process.
    peak_mb: float


def tool(name: str) -> str | None:
    """The command's path, looking beside this interpreter first."""
    return shutil.which(name, path=os.path.dirname(sys.executable)) or shutil.which(name)


def median(timings: Iterable[Timing]) -> Timing:
    return Timing(*map(statistics.median, zip(*timings, strict=True)))


def time_command(
    argv: Sequence[str | os.PathLike[str]],
    cwd: str | os.PathLike[str] | None = None,
    stdin: bytes | None = None,
    repeat: int = 5,
    before: Callable[[], object] | None = None,
    ok: Collection[int] = (0, 1),
    env: Mapping[str, str] | None = None,
    patience: float = math.inf,
) -> Timing:
    """Medians over `repeat` runs, or over those begun within `patience` seconds.

    `before` is called, untimed, ahead of each; `env` adds variables.
    """

    def once() -> Timing:
        if before:
            before()
        with tempfile.TemporaryFile() as source:
            source.write(stdin or b"")
            source.seek(0)
            # An installed package has its bytecode; an editable one gets it on the first run.
            variables = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **(env or {})}
            launch = [sys.executable, "-S", "-c", LAUNCHER, *argv]
            done = subprocess.run(launch, cwd=cwd, env=variables, stdin=source, capture_output=True)
        message = done.stderr.decode(errors="replace")
        status, wall, cpu, peak = map(float, done.stdout.split() or [-1] * 4)
        if status not in ok or "Traceback (most recent call last)" in message:
            raise SystemExit(f"{argv[0]} failed with status {status:.0f}: {message[-2000:]}")
        return Timing(wall, cpu, peak / RSS_UNITS_PER_MB)

    deadline = time.monotonic() + patience
    return median(once() for run in range(repeat) if not run or time.monotonic() < deadline)


def time_call(function: Callable[[], object], repeat: int = 5) -> Timing:
    """Medians over `repeat` calls in this process, whose peak memory so far is the one reported."""

    def once() -> Timing:
        wall, cpu = time.perf_counter(), time.process_time()
        function()
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        return Timing(wall, cpu, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / RSS_UNITS_PER_MB)

    return median(once() for _ in range(repeat))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a Markdown table, each row as soon as it is known."""
    print("|", " | ".join(header), "|")
    print("|" + " --- |" * len(header))
    for row in rows:
        cells = (f"{cell:.3g}" if isinstance(cell, float) and cell < 999 else str(cell) for cell in row)
        print("|", " | ".join(cells), "|", flush=True)
    print()
