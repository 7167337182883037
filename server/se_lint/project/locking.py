"""Lets one process at a time rewrite a file, without leaving a lock file in the project."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from se_lint.project.cache import digest_of
from se_lint.project.user import cache_folder

WAIT_SECONDS = 10
POLL_SECONDS = 0.01


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Raises TimeoutError if another process keeps the lock for too long."""
    target = os.path.realpath(path)
    if sys.platform == "win32":
        from filelock import FileLock

        name = f"{digest_of(os.fsencode(os.path.normcase(target))):032x}"
        with FileLock(os.path.join(cache_folder(), "locks", name), timeout=WAIT_SECONDS):
            yield
    else:
        import fcntl

        # The file itself gets replaced, and editors in a Flatpak or a container share no cache folder.
        folder = os.open(os.path.dirname(target), os.O_RDONLY)
        try:
            deadline = time.monotonic() + WAIT_SECONDS
            while True:
                try:
                    fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                except BlockingIOError:
                    if time.monotonic() > deadline:
                        raise TimeoutError from None
                    time.sleep(POLL_SECONDS)
            yield
        finally:
            os.close(folder)
