"""Runs a step unless the work folder already holds its output for the same code, input and settings."""

import hashlib
import json
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from se_builder.runtime.build import Build, scratch
from se_builder.runtime.code import code_digest
from se_lint.storage import replace_file

RECORD = ".step.json"


class Step(NamedTuple):
    name: str
    run: Callable[[Build, Path], None]
    # The steps whose output it reads. It cannot read another's.
    needs: tuple[str, ...] = ()
    # The names of the settings that it reads. It cannot read the others.
    settings: tuple[str, ...] = ()
    # Whatever else its output depends on, as JSON.
    inputs: Any = None
    # Whether it can go on in the folder of a killed run, skipping the tasks that finished.
    resumes: bool = False


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    # Of this process and its children together. A cluster's workers are not seen.
    peak_megabytes: int


def read_record(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except FileNotFoundError:
        return {}


def write_record(folder: Path, **record: Any) -> None:
    with replace_file(folder / RECORD) as file:
        file.write(json.dumps(record).encode())


def cost_of(folder: Path) -> Cost:
    return Cost(**read_record(folder)["cost"])


def key_of(step: Step, build: Build) -> str:
    """It holds what earlier steps gave, not how, so a change that alters nothing goes no further."""
    digests = [read_record(build.folder(name))["digest"] for name in step.needs]
    settings = {name: getattr(build.settings, name) for name in step.settings}
    described = json.dumps([code_digest(step.run), digests, settings, step.inputs], sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()


def digest_of(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and not name.startswith("."):
            with path.open("rb") as file:
                digest.update(name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


@contextmanager
def watching_memory() -> Iterator[list[int]]:
    """Gives a list that fills with samples of the resident bytes of this process and its children."""
    samples = [0]
    finished = threading.Event()
    process = psutil.Process()

    def watch() -> None:
        while True:
            with suppress(psutil.Error):
                samples.append(sum(p.memory_info().rss for p in [process, *process.children()]))
            if finished.wait(0.5):
                return

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield samples
    finally:
        finished.set()
        watcher.join()


def is_done(step: Step, build: Build) -> bool:
    record = read_record(build.folder(step.name))
    return "digest" in record and record["key"] == key_of(step, build)


def run_step(step: Step, build: Build) -> None:
    out, key = build.folder(step.name), key_of(step, build)
    if not (step.resumes and read_record(out) == {"key": key}):
        (out / RECORD).unlink(missing_ok=True)
        if out.exists():
            shutil.rmtree(out)
        out.mkdir()
        write_record(out, key=key)
    own = build.limited_to(step.needs, step.settings)
    own.journal = scratch(out) / "journal" if step.resumes else None
    start, cpu_start = time.monotonic(), time.process_time()
    with watching_memory() as samples:
        step.run(own, out)
        digest = digest_of(out)
    cpu_seconds = time.process_time() - cpu_start + own.worker_seconds
    cost = Cost(time.monotonic() - start, cpu_seconds, max(samples) // 1_000_000)
    write_record(out, key=key, digest=digest, cost=cost._asdict())
    shutil.rmtree(scratch(out))
