"""Section IV of the paper: how much of three community lists a thesaurus holds."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from se_lint.errors import SeLintError
from se_lint.thesaurus.concepts import Concepts

TAG_USES = (30, 1000)


class Score(NamedTuple):
    right: float
    total: int

    @property
    def percent(self) -> float:
        return 100 * self.right / max(1, self.total)

    def __str__(self) -> str:
        return f"{self.percent:.1f}% of {self.total:,}"


def read_table(path: Path, *columns: str) -> list[tuple[str, ...]]:
    """Those columns of a tab-separated file with a header."""
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        if not set(columns) <= set(rows.fieldnames or ()):
            raise SeLintError(f"{path}: expected a header with the columns {', '.join(columns)}")
        return [tuple(row[column] for column in columns) for row in rows]


def tag_coverage(concepts: Concepts, path: Path) -> Iterator[tuple[str, Score]]:
    tags = read_table(path, "tag", "count")
    if not all(count.isdecimal() for _, count in tags):
        raise SeLintError(f"{path}: the count column must hold whole numbers")
    for least in TAG_USES:
        covered = [concepts.lookup(tag) is not None for tag, count in tags if int(count) >= least]
        yield f"Tags with {least:,} uses or more, covered", Score(sum(covered), len(covered))


def abbreviation_coverage(concepts: Concepts, path: Path) -> Iterator[tuple[str, Score]]:
    pairs = read_table(path, "abbreviation", "full_name")
    known = [(short, concept) for short, name in pairs if (concept := concepts.lookup(name))]
    right = sum(concept in concepts.expansions(short) for short, concept in known)
    yield "Abbreviations right, where the full name is known", Score(right, len(known))
    yield "Abbreviations right, of the whole list", Score(right, len(pairs))


def are_linked(concepts: Concepts, one: str, other: str) -> bool:
    """The two look up the same concept, or one abbreviates what the other looks up."""
    first, second = concepts.lookup(one), concepts.lookup(other)
    if first is None or second is None:
        return False
    return first == second or first in concepts.expansions(other) or second in concepts.expansions(one)


def synonym_coverage(concepts: Concepts, path: Path) -> Iterator[tuple[str, Score]]:
    pairs = read_table(path, "synonym", "master")
    linked = sum(are_linked(concepts, *pair) for pair in pairs)
    yield "Tag synonyms linked, of all pairs", Score(linked, len(pairs))
    yield (
        "Tag synonyms linked, where the synonym is known",
        Score(linked, sum(concepts.lookup(one) is not None for one, _ in pairs)),
    )
