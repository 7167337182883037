"""What a step is given: the settings, the work folder with the other steps' output, and workers."""

import hashlib
import json
import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import filelock
from tqdm import tqdm

from se_builder.runtime.workers import LocalWorkers, WorkerPool
from se_builder.settings import BuildSettings
from se_lint.errors import SeLintError
from se_lint.storage import cache_folder, replace_file


def scratch(out: Path) -> Path:
    """A step's folder for passing files. It survives a kill, and is removed when the step is done."""
    folder = out / ".scratch"
    folder.mkdir(exist_ok=True)
    return folder


LOCK = ".se-build.lock"


def default_work_folder(out: Path) -> Path:
    """Outside the project, as it holds a copy of the text."""
    name = hashlib.sha256(os.fsencode(out.resolve())).hexdigest()[:16]
    return Path(cache_folder(), "builds", name)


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


Item = TypeVar("Item")
Result = TypeVar("Result")


class DeclaredSettings(SimpleNamespace):
    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"a step reads {name}, which is not among its settings in pipeline.py")


@dataclass
class Build:
    work: Path
    settings: BuildSettings = field(default_factory=BuildSettings)
    software: tuple[Path, ...] = ()
    general: tuple[Path, ...] = ()
    reference: tuple[Path, ...] = ()
    names: tuple[Path, ...] = ()
    labelled_pairs: Path | None = None
    word_lists: Path | None = None
    right_words: Path | None = None
    workers: WorkerPool = field(default_factory=lambda: LocalWorkers(1))
    show_progress: bool = False
    # Where the running step keeps the results of finished tasks, if it can resume from them.
    journal: Path | None = None
    worker_seconds: float = 0.0
    # The steps that the running step has declared as its needs.
    readable: tuple[str, ...] | None = None

    @classmethod
    def open(cls, work: str | Path) -> "Build":
        """The build that last ran in a work folder, for reading what its steps left."""
        saved = json.loads(Path(work, "build.json").read_text("utf-8"))
        settings = {f.name: saved["settings"].get(f.name, f.default) for f in fields(BuildSettings)}
        paths: dict[str, Any] = {name: tuple(map(Path, paths)) for name, paths in saved["inputs"].items()}
        word_lists = saved["word_lists"] and Path(saved["word_lists"])
        return cls(Path(work), BuildSettings(**settings), word_lists=word_lists, **paths)

    def save(self) -> None:
        inputs = {"software": self.software, "general": self.general, "reference": self.reference}
        inputs["names"] = self.names
        saved = {"settings": vars(self.settings), "inputs": inputs, "word_lists": self.word_lists}
        with replace_file(self.work / "build.json") as file:
            file.write(json.dumps(saved, default=str, indent=1).encode())

    @property
    def is_overlay(self) -> bool:
        """With no general corpus, the thesaurus is contrasted with the default one and lies over it."""
        return not self.general

    def limited_to(self, steps: tuple[str, ...], settings: tuple[str, ...]) -> "Build":
        """What one step sees. Reading more would leave its cache stale when that changed."""
        # Whether the text is public shows in the steps that are needed.
        values = {name: getattr(self.settings, name) for name in (*settings, "public")}
        return replace(self, readable=steps, settings=cast(BuildSettings, DeclaredSettings(**values)))

    def folder(self, step: str) -> Path:
        if self.readable is not None and step not in self.readable:
            raise LookupError(f"a step reads {step}, which is not among its needs in pipeline.py")
        return self.work / step

    def text_step(self, corpus: str) -> str:
        """The step that leaves the text that may be learned from."""
        is_public = self.settings.public or corpus == "general"
        return f"clean-{corpus}" if is_public else f"redact-{corpus}"

    def shards(self, corpus: str) -> list[Path]:
        return sorted(self.folder(self.text_step(corpus)).glob("*.txt"))

    def map(self, task: Callable[[Item], Result], items: Iterable[Item], label: str = "") -> list[Result]:
        """Run a top-level function on each item, on the workers. A task may be run twice."""
        items = list(items)
        results: dict[int, Result] = {}
        journal = self.journal and self.journal / label
        if journal:
            journal.mkdir(parents=True, exist_ok=True)
            results = {int(path.stem): pickle.loads(path.read_bytes()) for path in journal.glob("*.result")}
        todo = [position for position in range(len(items)) if position not in results]
        outcomes = self.workers.run(task, [items[position] for position in todo])
        # None shows the bar only on a terminal.
        hidden = None if self.show_progress else True
        for index, result, seconds in tqdm(
            outcomes, f"  {label}", len(items), leave=False, initial=len(results), disable=hidden, unit="task"
        ):
            results[todo[index]] = result
            self.worker_seconds += seconds
            if journal:
                with replace_file(journal / f"{todo[index]}.result") as file:
                    pickle.dump(result, file)
        return [results[position] for position in range(len(items))]
