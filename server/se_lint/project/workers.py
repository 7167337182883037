"""Shares the work on files among processes."""

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from se_lint.config.resolver import Resolver
from se_lint.errors import SeLintError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.queues import SimpleQueue


# A process pays for its start only with this much to do. A file costs as much as FILE_BYTES more would.
BYTES_PER_PROCESS = 400_000
FILE_BYTES = 1000
# Each process takes the next batch when it is free. Their numbers all fit in a pipe's buffer.
BATCHES = 100
BYTES_WORTH_A_TRIM = 20_000_000

Result = TypeVar("Result")
# Takes the resolver, a value common to the files, and a batch of them with a value for each.
Task = Callable[[Resolver, Any, dict[str, Any]], Result]
Progress = Callable[[str, float], None]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    if sys.platform != "linux":
        return False
    threading = sys.modules.get("threading")
    return not threading or threading.active_count() == 1


def _return_freed_memory() -> None:
    """glibc keeps the room of the last job's arrays, which Python's small objects cannot use."""
    with suppress(ImportError, OSError, AttributeError, TypeError):
        from ctypes import CDLL

        CDLL(None).malloc_trim(0)


def weight(sizes: Mapping[str, int]) -> int:
    return sum(sizes.values()) + FILE_BYTES * len(sizes)


def _batches(sizes: Mapping[str, int], least: int) -> list[list[str]]:
    """Neighbours stay together, as they share words. The heaviest come first, so that all end together."""
    batches: list[list[str]] = []
    loads: list[int] = []
    most = max(weight(sizes) // BATCHES, least)
    for path in sorted(sizes):
        if not loads or loads[-1] > most:
            batches.append([])
            loads.append(0)
        batches[-1].append(path)
        loads[-1] += sizes[path] + FILE_BYTES
    return [batch for _, batch in sorted(zip(loads, batches, strict=True), key=lambda it: -(it[0] // most))]


class _Job(NamedTuple):
    task: Task[Any]
    resolver: Resolver
    common: object
    batches: list[dict[str, Any]]

    def results(self, numbers: Iterable[int]) -> Iterator[tuple[int, Any]]:
        return ((number, self.task(self.resolver, self.common, self.batches[number])) for number in numbers)


class Processes:
    """This process is the first worker. Others start for each job that is large enough to repay them.

    Where it can fork, they inherit the project's index and the warm caches at no cost.
    """

    def __init__(self, jobs: int = 1, progress: Progress | None = None) -> None:
        self._jobs = jobs
        self._progress = progress
        # For this process to do once others are at work. What it loads, those of later jobs inherit.
        self.meanwhile: Callable[[], object] | None = None

    def run(
        self,
        label: str,
        task: Task[Result],
        resolver: Resolver,
        common: object,
        values: dict[str, Any],
        sizes: Mapping[str, int],
        least_batch: int = BYTES_PER_PROCESS // 10,
    ) -> list[Result]:
        """The result of each batch. Neither the batches nor their order depend on the number of processes."""
        batches = [{path: values[path] for path in it} for it in _batches(sizes, least_batch)]
        job = _Job(task, resolver, common, batches)
        processes = min(self._jobs, len(job.batches), weight(sizes) // BYTES_PER_PROCESS)
        results: dict[int, Result] = {}
        if weight(sizes) > BYTES_WORTH_A_TRIM:
            _return_freed_memory()
        with ExitStack() as stack:
            numbers, pipes = _start(job, processes - 1, stack)
            if pipes and can_fork() and (preparation := self.meanwhile):
                self.meanwhile = None
                preparation()
            for number, result in job.results(numbers):
                results[number] = result
                if self._progress:
                    self._progress(label, (number + 1) / len(job.batches))
            for pipe in pipes:
                results |= _receive(pipe)
        return [results[number] for number in sorted(results)]


def _start(job: _Job, others: int, stack: ExitStack) -> "tuple[Iterable[int], list[Connection]]":
    """The numbers of the batches that fall to this process, and the pipes on which the others answer."""
    numbers = range(len(job.batches))
    if others < 1:
        return numbers, []
    import multiprocessing

    forks = can_fork()
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    try:
        queue = stack.enter_context(closing(context.SimpleQueue()))
    except (OSError, ImportError):
        # Some sandboxes have no semaphores.
        return numbers, []
    for number in (*numbers, *[None] * (others + 1)):
        queue.put(number)
    pipes: list[Connection] = []
    with suppress(OSError):
        for _ in range(others):
            ours, theirs = map(stack.enter_context, context.Pipe(duplex=False))
            inherited = [ours, *pipes] if forks else []
            process = context.Process(target=_serve, args=(job, queue, theirs, inherited), daemon=True)
            process.start()
            stack.callback(process.join)
            stack.callback(process.kill)
            theirs.close()
            pipes.append(ours)
    return iter(queue.get, None), pipes


def _receive(pipe: "Connection") -> dict[int, Any]:
    try:
        answer: dict[int, Any] | SeLintError = pipe.recv()
    except (EOFError, OSError):
        raise SeLintError("a worker process ended early, perhaps for lack of memory; try --jobs 1") from None
    if isinstance(answer, SeLintError):
        raise answer
    return answer


def _serve(job: _Job, queue: "SimpleQueue[int]", pipe: "Connection", inherited: "list[Connection]") -> None:
    import signal
    from multiprocessing import parent_process

    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With these closed, the pipe ends when the parent does, however it does.
    for other in inherited:
        other.close()
    parent = parent_process()
    numbers = takewhile(lambda _: parent and parent.is_alive(), iter(queue.get, None))
    answer: dict[int, Any] | SeLintError
    try:
        answer = dict(job.results(numbers))
    except SeLintError as error:
        answer = error
    with suppress(OSError):
        pipe.send(answer)
    os._exit(0)
