"""Shares the work on files among processes. A file stays with one process, so that it is parsed once."""

import gc
import os
import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from se_lint.errors import SeLintError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

    from se_lint.project.workspace import Workspace

# A process pays for its start only with this much to do. A file costs as much as FILE_BYTES more would.
BYTES_PER_PROCESS = 400_000
FILE_BYTES = 1000

# Takes the workspace, a value common to the files, and a value for each path. Yields a result for each.
Task = Callable[["Workspace", Any, dict[str, Any]], Any]
Progress = Callable[[str, float], None]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def weight(sizes: Mapping[str, int]) -> int:
    return sum(sizes.values()) + FILE_BYTES * len(sizes)


class Workers:
    """This process is the first worker. The others start when there is enough for them to do."""

    def __init__(self, jobs: int = 1, progress: Progress | None = None) -> None:
        self._jobs = jobs
        self._progress = progress
        self._others: list[tuple[BaseProcess, Connection]] = []
        self._owners: dict[str, int] = {}

    def would_share(self, sizes: Mapping[str, int]) -> bool:
        return self._wanted(sizes) > 1

    def _wanted(self, sizes: Mapping[str, int]) -> int:
        return min(self._jobs, len(sizes), weight(sizes) // BYTES_PER_PROCESS)

    def assign(self, workspace: "Workspace", sizes: Mapping[str, int]) -> None:
        """Deals the files out evenly, if they are enough to share. Other files stay in this process."""
        count = self._wanted(sizes)
        if count < 2:
            return
        while len(self._others) < count - 1 and self._start(workspace):
            pass
        loads = [0] * min(count, len(self._others) + 1)
        for path in sorted(sizes.keys() - self._owners.keys(), key=lambda path: (-sizes[path], path)):
            worker = self._owners[path] = loads.index(min(loads))
            loads[worker] += sizes[path] + FILE_BYTES

    def run(
        self,
        label: str,
        task: Task,
        workspace: "Workspace",
        common: object,
        values: dict[str, Any],
        share: bool = True,
    ) -> dict[str, Any]:
        shares: list[dict[str, Any]] = [{} for _ in range(len(self._others) + 1)]
        for path, value in values.items():
            shares[self._owners.get(path, 0) if share else 0][path] = value
        busy = [(pipe, part) for (_, pipe), part in zip(self._others, shares[1:], strict=True) if part]
        results = {}
        try:
            for pipe, part in busy:
                pipe.send((task, common, part))
            for path, result in zip(shares[0], task(workspace, common, shares[0]), strict=True):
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

    def _start(self, workspace: "Workspace") -> bool:
        import multiprocessing
        import threading

        forks = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        try:
            ours, theirs = context.Pipe()
            inherited = [ours, *(pipe for _, pipe in self._others)] if forks else []
            process = context.Process(target=_serve, args=(workspace, theirs, inherited), daemon=True)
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
        self._owners.clear()


def _serve(workspace: "Workspace", pipe: "Connection", inherited: "list[Connection]") -> None:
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
                pipe.send(list(task(workspace, common, values)))
            except SeLintError as error:
                pipe.send(error)
    except (EOFError, ConnectionError):
        os._exit(0)
