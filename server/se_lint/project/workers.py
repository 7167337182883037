"""Shares the work on files among processes."""

import gc
import os
import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from se_lint.config.resolver import Resolver
from se_lint.errors import SeLintError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess


# A process pays for its start only with this much to do. A file costs as much as FILE_BYTES more would.
BYTES_PER_PROCESS = 400_000
FILE_BYTES = 1000

# Takes the resolver, a value common to the files, and a value for each path. Yields a result for each.
Task = Callable[[Resolver, Any, dict[str, Any]], Any]
Progress = Callable[[str, float], None]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def weight(sizes: Mapping[str, int]) -> int:
    return sum(sizes.values()) + FILE_BYTES * len(sizes)


class WorkerPool:
    """This process is the first worker. The others start when there is enough for them to do."""

    def __init__(self, jobs: int = 1, progress: Progress | None = None) -> None:
        self._jobs = jobs
        self._progress = progress
        self._others: list[tuple[BaseProcess, Connection]] = []

    def _wanted(self, sizes: Mapping[str, int]) -> int:
        return min(self._jobs, len(sizes), weight(sizes) // BYTES_PER_PROCESS)

    def _deal(self, resolver: Resolver, sizes: Mapping[str, int]) -> list[list[str]]:
        """The files for each process, in even shares. Too few to share stay in this one."""
        count = self._wanted(sizes)
        while len(self._others) < count - 1 and self._start(resolver):
            pass
        shares: list[list[str]] = [[] for _ in range(len(self._others) + 1)]
        loads = [0] * max(1, min(count, len(shares)))
        for path in sorted(sizes, key=lambda path: (-sizes[path], path)):
            worker = loads.index(min(loads))
            shares[worker].append(path)
            loads[worker] += sizes[path] + FILE_BYTES
        return shares

    def run(
        self,
        label: str,
        task: Task,
        resolver: Resolver,
        common: object,
        values: dict[str, Any],
        sizes: Mapping[str, int],
    ) -> dict[str, Any]:
        shares = [{path: values[path] for path in sorted(paths)} for paths in self._deal(resolver, sizes)]
        busy = [(pipe, part) for (_, pipe), part in zip(self._others, shares[1:], strict=True) if part]
        results = {}
        try:
            for pipe, part in busy:
                pipe.send((task, common, part))
            for path, result in zip(shares[0], task(resolver, common, shares[0]), strict=True):
                results[path] = result
                if self._progress:
                    self._progress(label, len(results) / len(shares[0]))
            for pipe, part in busy:
                answer = pipe.recv()
                if isinstance(answer, SeLintError):
                    raise answer
                results.update(zip(part, answer, strict=True))
        except (EOFError, ConnectionError):
            raise SeLintError(
                "a worker process ended early, perhaps for lack of memory; try --jobs 1"
            ) from None
        return results

    def _start(self, resolver: Resolver) -> bool:
        import multiprocessing
        import threading

        forks = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        try:
            ours, theirs = context.Pipe()
            inherited = [ours, *(pipe for _, pipe in self._others)] if forks else []
            process = context.Process(target=_serve, args=(resolver, theirs, inherited), daemon=True)
            process.start()
        except OSError:
            return False
        theirs.close()
        self._others.append((process, ours))
        return True

    def close(self) -> None:
        for process, pipe in self._others:
            process.terminate()
            pipe.close()
        for process, _ in self._others:
            process.join()
        self._others.clear()


def _serve(resolver: Resolver, pipe: "Connection", inherited: "list[Connection]") -> None:
    import signal

    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With these closed, the pipe ends when the parent does, however it does.
    for other in inherited:
        other.close()
    try:
        while True:
            task, common, values = pipe.recv()
            try:
                pipe.send(list(task(resolver, common, values)))
            except SeLintError as error:
                pipe.send(error)
    except (EOFError, ConnectionError):
        os._exit(0)
