"""Section IV-D of the paper: random samples of a thesaurus's pairs, to be labelled right or wrong."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from se_builder.evaluation.coverage import Score, read_table
from se_lint.thesaurus.concept import FormKind, fold
from se_lint.thesaurus.concepts import Concepts

ABBREVIATIONS, SYNONYMS = 200, 400


class Pair(NamedTuple):
    kind: str
    form: str
    term: str


def pairs_of(concepts: Concepts) -> list[Pair]:
    """Each form with its representative term. Those that differ only by a hyphen would be too easy."""
    pairs = {
        Pair(form.kind, fold(form.text), fold(concept.term))
        for concept in concepts
        for form in concept.forms[1:]
    }
    return sorted(pair for pair in pairs if pair.form != pair.term)


def draw_sample(concepts: Concepts, seed: int) -> Iterator[str]:
    """The lines of a table whose last column is to be filled in with yes or no."""
    pairs, chance = pairs_of(concepts), random.Random(seed)
    yield "\t".join([*Pair._fields, "right"])
    for is_abbreviation, size in ((True, ABBREVIATIONS), (False, SYNONYMS)):
        pool = [pair for pair in pairs if (pair.kind == FormKind.ABBREVIATION) is is_abbreviation]
        for pair in chance.sample(pool, min(size, len(pool))):
            yield "\t".join([*pair, ""])


def labelled_precision(concepts: Concepts, path: Path) -> Iterator[tuple[str, Score]]:
    """The share that is right, among the labelled pairs that the thesaurus has."""
    held = set(pairs_of(concepts))
    labels = [
        (kind, right)
        for kind, *pair, right in read_table(path, *Pair._fields, "right")
        if (kind, *pair) in held
    ]
    for name, is_abbreviation in (("abbreviations", True), ("synonyms", False)):
        rights = [
            right == "yes" for kind, right in labels if (kind == FormKind.ABBREVIATION) is is_abbreviation
        ]
        yield f"Precision of {name}, on the labelled pairs", Score(sum(rights), len(rights))
