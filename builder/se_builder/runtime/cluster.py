"""Runs tasks on a Dask cluster, whose workers read and write the work folder as this machine does."""

import logging
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, as_completed
from distributed.client import ClosedClientError
from threadpoolctl import threadpool_limits

from se_builder.runtime.workers import Outcome, Task, timed
from se_lint import __version__
from se_lint.errors import SeLintError

CONNECT_SECONDS = 10


def installed_version() -> str:
    return __version__


def run_on_worker(task: Task, position: int, item: Any) -> Outcome:
    # With more threads BLAS rounds differently, and the file would not be the one that local cores give.
    threadpool_limits(1, "blas")
    return timed(task, position, item)


class ClusterWorkers:
    def __init__(self, address: str, work: Path) -> None:
        self._address = address
        self._work = work
        # Dask logs a traceback for each fault that is reported here in one line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, TypeError):
            raise SeLintError(f"{address}: no Dask scheduler answers there") from None

    def check(self) -> None:
        if not self._client.nthreads():
            print(f"Waiting for a worker to join {self._address}", file=sys.stderr)
            self._client.wait_for_workers(1)
        for worker, found in self._client.run(os.path.isdir, self._work, on_error="ignore").items():
            if not found:
                raise SeLintError(f"worker {worker} cannot see {self._work}; give --work a shared folder")
        for worker, version in self._client.run(installed_version, on_error="return").items():
            if version != __version__:
                raise SeLintError(f"worker {worker} needs se-lint[builder] {__version__}")

    def run(self, task: Task, items: Sequence[Any]) -> Iterator[Outcome]:
        """The scheduler hands a dead worker's tasks to the others."""
        # Dask would search plain arguments for futures, and rebuild the tuples and lists among them.
        calls = (partial(run_on_worker, task, *pair) for pair in enumerate(items))
        try:
            futures = [self._client.submit(call, pure=False) for call in calls]
            for future in as_completed(futures, loop=self._client.loop):  # type: ignore[no-untyped-call]
                yield future.result()
                future.release()
        except KilledWorker:
            raise SeLintError("a task killed several workers, perhaps for lack of memory") from None
        except (CancelledError, ClosedClientError):
            raise SeLintError(f"{self._address}: lost the scheduler; run again to resume") from None

    def close(self) -> None:
        self._client.close()


def connect(address: str, work: Path) -> ClusterWorkers:
    workers = ClusterWorkers(address, work)
    try:
        workers.check()
    except BaseException:
        workers.close()
        raise
    return workers
