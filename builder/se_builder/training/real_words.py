"""`se-build train-real-words`: fits the model of wrong real words, to fixed typos and made-up ones."""

import argparse
import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tqdm import tqdm

from se_builder.lexicon.words import package_documents
from se_builder.training.boosting import train_trees
from se_lint.errors import SeLintError
from se_lint.spelling import real_words
from se_lint.spelling.real_words import (
    Confusions,
    PairRepair,
    RealWordSpeller,
    SuspectPairs,
    Window,
    is_ordinary,
    pair_suspects,
    window_at,
)
from se_lint.spelling.trees import Forest, Tree, chance
from se_lint.text.document import Document
from se_lint.text.spans import Kind
from se_lint.thesaurus.file import Thesaurus

MADE_UP_WEIGHT = 0.15
# Wrong real words are made up this many times as often as writers make them.
CONFUSION_BOOST = 4
DOUBTFUL_WINDOW = 0.45
WINDOW_DIRECTIONS = {
    name: -1 if name.startswith("typed") else 1
    for name in real_words.FEATURES
    if name.startswith(("typed", "meant", "gain", "odds", "rate")) and not name.endswith("uses")
}


class WindowExample(NamedTuple):
    source: str
    window: Window
    meant: str
    is_typo: bool
    weight: float = 1.0


def _confusions(thesaurus: Thesaurus) -> dict[str, list[tuple[int, str, float]]]:
    """For each common pair: which of its words may be mistyped, as what, and how often."""
    suspect_pairs, rate_of = thesaurus.view(SuspectPairs), thesaurus.view(Confusions).rate
    confusions: dict[str, list[tuple[int, str, float]]] = {}
    for pair in sorted(suspect_pairs):
        for change, meant in suspect_pairs.readings(pair):
            if change in (PairRepair.FIRST, PairRepair.SECOND):
                words, side = pair.split(), int(change is PairRepair.SECOND)
                typed, words[side] = words[side], meant
                confusions.setdefault(" ".join(words), []).append((side, typed, rate_of(meant, typed)))
    return confusions


def made_up_windows(
    source: str, document: Document, thesaurus: Thesaurus, random: Random
) -> Iterator[WindowExample]:
    confusions = thesaurus.view(_confusions)
    for first, pair in enumerate(map(" ".join, pairwise(document.blanked.lower().split()))):
        for side, typed, rate in confusions.get(pair, ()):
            at = first + side
            if (
                random.random() < rate * CONFUSION_BOOST
                and document.continues(first + 1)
                and is_ordinary(document, at)
            ):
                window = window_at(document, at)
                written = typed if window.word.islower() else typed.capitalize()
                yield WindowExample(
                    source, window._replace(word=written), window.word.lower(), True, MADE_UP_WEIGHT
                )


def _windows(document: Document, thesaurus: Thesaurus) -> Iterator[tuple[int, str]]:
    for position, change, meant in dict.fromkeys(pair_suspects(document, thesaurus.view(SuspectPairs))):
        if change in (PairRepair.FIRST, PairRepair.SECOND) and is_ordinary(document, position):
            yield position, meant


def fixed_typos(file: Path, thesaurus: Thesaurus) -> Iterator[WindowExample]:
    for row in map(json.loads, file.read_bytes().splitlines()):
        if row["kind"] != "case" and row["where"] != "identifier":
            document = Document(row["text"], "text", [(0, len(row["text"]), Kind.PROSE)])
            for position, meant in _windows(document, thesaurus):
                if (document.word_starts[position], meant) == (
                    row["start"],
                    row["right"].lower().replace("’", "'"),
                ):
                    yield WindowExample(row["repo"], window_at(document, position), meant, True)


def edited_package(package: Path, thesaurus: Thesaurus) -> list[WindowExample]:
    source, random = package.name, Random(package.name)
    windows: dict[WindowExample, None] = {}
    for _, document in package_documents(package):
        for position, meant in _windows(document, thesaurus):
            windows[WindowExample(source, window_at(document, position), meant, False)] = None
        windows.update(dict.fromkeys(made_up_windows(source, document, thesaurus, random)))
    return list(windows)


def train_real_word_model(examples: Sequence[WindowExample], thesaurus: Thesaurus) -> dict[str, Any]:
    speller = RealWordSpeller(thesaurus, {"judge": []})
    table = [
        (features, example.is_typo, example.weight)
        for example in examples
        if (features := speller.features(example.window, example.meant))
    ]

    def fit(table: list[Any]) -> list[Tree]:
        rows, labels, weights = zip(*table, strict=True)
        names = real_words.FEATURES
        return train_trees(
            rows, labels, weights, features=names, directions=WINDOW_DIRECTIONS, trees=120, leaves=20
        )

    # Edited text has `more then` too. What a first model doubts is not shown to the second as right.
    first = Forest(fit(table))
    return {"judge": fit([row for row in table if row[1] or chance(first(row[0])) < DOUBTFUL_WINDOW])}


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="se-build train-real-words", description="Train the real-word model."
    )
    add = parser.add_argument
    add("--typos", type=Path, required=True, help="JSON Lines of typos that people fixed")
    add(
        "--edited",
        type=Path,
        required=True,
        help="a folder of packages that the thesaurus was not built from",
    )
    add("--out", type=Path, required=True, help="the model's file")
    args = parser.parse_args(argv)
    if not (args.typos.is_file() and args.edited.is_dir()):
        raise SeLintError("--typos must name a file, and --edited a folder")
    thesaurus = Thesaurus()
    examples = list(fixed_typos(args.typos, thesaurus))
    for package in tqdm(sorted(args.edited.iterdir()), "reading packages", disable=None):
        examples += edited_package(package, thesaurus)
    args.out.write_text(json.dumps(train_real_word_model(examples, thesaurus), separators=(",", ":")) + "\n")
    return 0
