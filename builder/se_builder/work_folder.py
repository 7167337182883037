"""The folder that keeps each step's output between builds."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs

from se_lint.errors import SeLintError

LOCK = ".se-build.lock"


def default_work_folder(out: Path) -> Path:
    """Outside the project, as it holds a copy of the text."""
    name = hashlib.sha256(os.fsencode(out.resolve())).hexdigest()[:16]
    return platformdirs.user_cache_path("se-lint") / "builds" / name


@contextmanager
def claim(work: Path) -> Iterator[None]:
    """Steps replace subfolders, so the folder must be a build's own, and only one build's at a time."""
    work.mkdir(mode=0o700, parents=True, exist_ok=True)
    marker = work / ".se-build"
    if not marker.exists() and any(work.iterdir()):
        raise SeLintError(f"{work}: the work folder must be empty, or one that se-build made")
    marker.touch()
    # This also keeps the folder out of a build that reads the folder around it.
    (work / ".gitignore").write_text("*\n")
    try:
        lock = filelock.FileLock(work / LOCK).acquire(blocking=False)
    except filelock.Timeout:
        raise SeLintError(f"{work}: another build is using this work folder") from None
    with lock:
        yield
