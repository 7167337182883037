"""Where tasks run: on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import Any, Protocol

from se_lint.errors import SeLintError

Task = Callable[[Any], Any]
# An item's position, its result, and the CPU seconds that it took in another process.
Outcome = tuple[int, Any, float]


class WorkerPool(Protocol):
    def run(self, task: Task, items: Sequence[Any]) -> Iterator[Outcome]:
        """Yield each item's outcome as soon as it is there."""

    def close(self) -> None: ...


def timed(task: Task, position: int, item: Any) -> Outcome:
    start = time.process_time()
    return position, task(item), time.process_time() - start


def follow_parent() -> None:
    """A worker that outlived a killed build would write into the files of the resumed one."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


class LocalWorkers:
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs

    def run(self, task: Task, items: Sequence[Any]) -> Iterator[Outcome]:
        if self._jobs == 1 or len(items) <= 1:
            yield from ((position, task(item), 0.0) for position, item in enumerate(items))
            return
        # A pool for each batch hands the tasks' memory back before the next step needs it.
        context = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(self._jobs, context, initializer=follow_parent) as pool:
            try:
                for future in as_completed(pool.submit(timed, task, *pair) for pair in enumerate(items)):
                    yield future.result()
            except BrokenProcessPool:
                raise SeLintError(
                    "a worker process died, perhaps for lack of memory; run again with fewer --jobs"
                ) from None
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        for child in multiprocessing.active_children():
            child.terminate()
