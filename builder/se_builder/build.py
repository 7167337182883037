"""What a step is given: the settings, the other steps' output, and workers."""

import json
import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from se_builder.files import replacing
from se_builder.settings import Settings
from se_builder.workers import LocalWorkers, Workers

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass
class Build:
    work: Path
    settings: Settings = field(default_factory=Settings)
    software: tuple[Path, ...] = ()
    general: tuple[Path, ...] = ()
    reference: tuple[Path, ...] = ()
    word_lists: Path | None = None
    right_words: Path | None = None
    workers: Workers = field(default_factory=lambda: LocalWorkers(1))
    show_progress: bool = False
    # Where the running step keeps the results of finished tasks, if it can resume from them.
    journal: Path | None = None
    worker_seconds: float = 0.0

    @classmethod
    def open(cls, work: str | Path) -> "Build":
        """The build that last ran in a work folder, for reading what its steps left."""
        saved = json.loads(Path(work, "build.json").read_text("utf-8"))
        settings = {f.name: saved["settings"].get(f.name, f.default) for f in fields(Settings)}
        paths: dict[str, Any] = {name: tuple(map(Path, paths)) for name, paths in saved["inputs"].items()}
        word_lists = saved["word_lists"] and Path(saved["word_lists"])
        return cls(Path(work), Settings(**settings), word_lists=word_lists, **paths)

    def save(self) -> None:
        inputs = {"software": self.software, "general": self.general, "reference": self.reference}
        saved = {"settings": vars(self.settings), "inputs": inputs, "word_lists": self.word_lists}
        with replacing(self.work / "build.json") as file:
            file.write(json.dumps(saved, default=str, indent=1).encode())

    @property
    def is_overlay(self) -> bool:
        """With no general corpus, the thesaurus is contrasted with the default one and lies over it."""
        return not self.general

    def folder(self, step: str) -> Path:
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
                with replacing(journal / f"{todo[index]}.result") as file:
                    pickle.dump(result, file)
        return [results[position] for position in range(len(items))]
