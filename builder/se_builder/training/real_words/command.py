"""`se-build train-real-words`: makes the model of wrong real words, from text and people's corrections."""

import argparse
import csv
import gc
import io
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import exp
from pathlib import Path
from typing import Any

from tqdm import tqdm

from se_builder.training.real_words.articles import article_sections, count_articles
from se_builder.training.real_words.projects import ProjectText, cached_project
from se_builder.training.real_words.text import TokenStream
from se_builder.training.real_words.trees import calibrate, fit_trees, made_up_readings, real_readings
from se_builder.training.real_words.usage import WordUsageCounts
from se_lint.errors import SeLintError
from se_lint.spelling.real_words.findings import RealWordChecker
from se_lint.spelling.real_words.judge import FEATURES
from se_lint.storage import write_atomically
from se_lint.thesaurus.file import DEFAULT_PATH, Container, Thesaurus, write_container

EXAMPLES = 60_000_000
# Of one project's running text, so that a few large ones do not set the style.
MOST_CHARACTERS = 2_500_000
# One passage in so many is kept from the network, to make up errors in.
HELD_OUT, MOST_HELD_OUT = 8, 2500

Sections = dict[str, bytes]


def _table(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def _packed(metadata: Mapping[str, Any], sections: Sections) -> bytes:
    write_container(out := io.BytesIO(), metadata, sections)
    return out.getvalue()


def _shards(files: Sequence[Path]) -> Iterator[str]:
    """A cleaned shard has a document on each line, and a tab between its paragraphs."""
    for file in files:
        yield file.read_text(encoding="utf-8").replace("\n", "\t").replace("\t", "\n\n")


class RealWordTraining:
    def __init__(self, args: argparse.Namespace) -> None:
        self._args = args
        self._thesaurus = Thesaurus(default=args.thesaurus)
        self._splits = {row["repo"]: row["split"] for row in _table(args.benchmark / "split.tsv")}
        self._places = _table(args.benchmark / "places.tsv")

    def _projects(self, split: str, purpose: str) -> Iterator[ProjectText]:
        repos = [repo for repo in self._splits if self._splits[repo] == split]
        for repo in tqdm(repos, purpose, disable=None):
            yield cached_project(repo, self._args.trees, self._places, self._args.cache)

    def _corrected(self) -> Counter[tuple[str, str]]:
        rows = [place for place in self._places if self._splits[place["repo"]] == "train"]
        rows += map(json.loads, self._args.lines.read_bytes().splitlines() if self._args.lines else ())
        distinct = {
            (row["repo"], *(row[side].lower().replace("’", "'") for side in ("right", "wrong")))
            for row in rows
            if row["kind"] == "realword" and row["where"] in ("document", "prose", "comment")
        }
        return Counter((right, wrong) for _, right, wrong in distinct)

    def _edited_texts(self) -> Iterator[str]:
        for project in self._projects("train", "reading projects"):
            texts = [passage.text for number, passage in enumerate(project.passages) if number % HELD_OUT]
            yield "\n\n".join(texts[:: max(1, round(sum(map(len, texts)) / MOST_CHARACTERS))])
        yield from _shards(self._args.edited)

    def _all_texts(self) -> Iterator[str]:
        for project in self._projects("train", "counting articles"):
            yield "\n".join(passage.text for passage in project.passages)
        yield from (file.read_text(encoding="utf-8") for file in self._args.edited + self._args.casual)

    def usage(self) -> tuple[dict[str, Any], Sections]:
        """All but the trees."""
        corrected = self._corrected()
        usage = WordUsageCounts(TokenStream.of(self._edited_texts()), corrected, self._thesaurus)
        network, step = usage.network(self._args.examples)
        tables = usage.sections(it.raw_sample for it in self._projects("train", "counting pairs"))
        trained_on = {
            "projects": Counter(self._splits.values())["train"],
            "tokens": usage.uses.total(),
            "corrections": corrected.total(),
            "network_examples": self._args.examples,
        }
        articles = article_sections(count_articles(self._all_texts()))
        return {"step": step, "trained_on": trained_on}, {**network, **tables, **articles}

    def with_trees(self, metadata: dict[str, Any], sections: Sections) -> bytes:
        draft = Container("the draft model", data=_packed(metadata | {"calibration": {}}, sections))
        checker = RealWordChecker(self._thesaurus, draft)
        model = checker.model
        rates = {(meant, typed): exp(it) for typed in model.words for meant, it in model.meant_by(typed)}
        labels: dict[tuple[str, ...], bool] = {
            (row["repo"], row["path"], row["line"], row["word"], row["meant"]): row["label"] == "typo"
            for row in _table(self._args.benchmark / "real-word-labels.tsv")
        }
        readings = []
        for project in self._projects("train", "judging projects"):
            readings += real_readings(project, checker)
            held_out = project.passages[::HELD_OUT][:MOST_HELD_OUT]
            readings += made_up_readings(project.repo, held_out, rates, checker)
        trees = fit_trees(readings)
        record = {"readings": len(readings), "labels": len(labels), "thesaurus": self._thesaurus.fingerprint}
        metadata = metadata | {
            "features": FEATURES,
            "calibration": calibrate(trees, readings, labels),
            "trained_on": metadata["trained_on"] | record,
        }
        return _packed(metadata, sections | {"trees": json.dumps(trees, separators=(",", ":")).encode()})


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="se-build train-real-words", description="Train the real-word model."
    )
    add = parser.add_argument
    add("--benchmark", type=Path, required=True, help="the folder of split.tsv, places.tsv and the labels")
    add("--trees", type=Path, required=True, help="the folder of its projects, with their typos put back")
    add("--lines", type=Path, help="JSON Lines of more typos that people fixed")
    add("--edited", type=Path, nargs="+", default=[], help="cleaned shards of edited text")
    add("--casual", type=Path, nargs="+", default=[], help="more cleaned shards, for counting articles")
    add("--examples", type=int, default=EXAMPLES, help="how many words the network learns from")
    add("--refit", type=Path, help="a model to keep, but for its trees")
    add("--thesaurus", type=Path, default=DEFAULT_PATH, help="to use in place of the default thesaurus")
    add(
        "--cache", type=Path, required=True, help="a folder for the projects' text; empty it when they change"
    )
    add("--out", type=Path, required=True, help="the model's file")
    args = parser.parse_args(argv)
    tables = (args.benchmark / f"{name}.tsv" for name in ("split", "places", "real-word-labels"))
    for path in (*tables, args.trees, args.lines, *args.edited, *args.casual):
        if path and not path.exists():
            raise SeLintError(f"{path} is missing")
    args.cache.mkdir(parents=True, exist_ok=True)
    # The passages are millions of objects with no cycles, which collections would walk again and again.
    gc.set_threshold(1_000_000)
    training = RealWordTraining(args)
    if args.refit:
        kept = Container(args.refit)
        parts = kept.metadata, {name: bytes(kept.section(name)) for name in kept.section_names}
    else:
        parts = training.usage()
    write_atomically(str(args.out), training.with_trees(*parts))
    return 0
