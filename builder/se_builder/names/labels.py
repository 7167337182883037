"""Reads labelled names: the published sets, and the model-labelled ones in data/."""

import csv
from pathlib import Path
from typing import NamedTuple

from se_lint.errors import SeLintError
from se_lint.names.tagger import TAGS

DATA = Path(__file__).with_name("data")
# The published sets whose licence, CC BY 4.0, lets a shipped model learn from them.
TRAINING_SETS = ("pos_ensemble.tsv", "pos_grammar_patterns.tsv")


class TaggedName(NamedTuple):
    words: tuple[str, ...]
    tags: tuple[str, ...]
    context: str
    is_published: bool = False

    @property
    def key(self) -> str:
        """Two names with one key count as the same when training and measuring are kept apart."""
        return "".join(self.words).lower()


def read_rows(path: Path, *columns: str) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        if missing := [column for column in columns if column not in (reader.fieldnames or ())]:
            raise SeLintError(f"{path}: no column named {missing[0]}")
        return list(reader)


def read_tagged(path: Path) -> list[TaggedName]:
    names = []
    for line, row in enumerate(read_rows(path, "words", "tags", "context"), 2):
        name = TaggedName(tuple(row["words"].split()), tuple(row["tags"].split()), row["context"])
        if not name.words or len(name.words) != len(name.tags) or not set(name.tags) <= set(TAGS):
            raise SeLintError(f"{path}:{line}: each word needs one of the tags {', '.join(TAGS)}")
        names.append(name)
    return names


def _published(name: TaggedName) -> TaggedName:
    # These sets call "next" and "last" modifiers. The same lab's later sets, which we follow, do not.
    tags = [
        "DT" if tag == "NM" and word.lower() in ("next", "last") else tag
        for word, tag in zip(name.words, name.tags, strict=True)
    ]
    return name._replace(tags=tuple(tags), is_published=True)


def training_names(gold: Path) -> list[TaggedName]:
    """The published names and the model-labelled ones."""
    paths = [gold / name for name in TRAINING_SETS if (gold / name).exists()]
    published = dict.fromkeys(_published(name) for path in paths for name in read_tagged(path))
    return [*published, *read_tagged(DATA / "tagged_names.tsv")]


def labelled_runs() -> list[list[str]]:
    """Runs of letters from real names, each as the words that it holds."""
    return [line.split() for line in (DATA / "runs.txt").read_text().splitlines()]
