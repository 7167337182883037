"""Measures typos found and false alarms, for se-lint and its peers with their default settings.

    python benchmarks/accuracy.py DATA [--peers typos codespell cspell] [--cross-validate PACKAGES]

docs/accuracy.md describes the DATA folder and the method.
"""

import argparse
import csv
import json
import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import se_lint
from se_lint.spelling import trees

RIGHT_WORDS = Path(__file__).parent.parent / "scripts/right-words.txt"
FOLDS = 3


class Report(NamedTuple):
    file: str
    text: str
    suggestion: str
    is_spelling: bool = True
    is_fixed: bool = False


Checker = Callable[[Path], Iterator[Report]]
Row = dict[str, Any]

# Each peer's command, and a pattern for the file, word and first suggestion in a line of its output.
PEERS = {
    "typos": ("typos --format brief .", r"(.+?):\d+:\d+: (?:error: )?`(.+?)` (?:->|should be) `(.+?)`"),
    "codespell": ("codespell .", r"(.+?):\d+: (.+?) ==> ([^,|\n]+)"),
    "cspell": (
        "cspell --no-progress --no-color --show-suggestions **",
        r"(.+?):\d+:\d+ - .+? \((.+?)\)(?:.*Suggestions: \[([^,*\]\n]*))?",
    ),
}


def run_peer(name: str, folder: Path) -> Iterator[Report]:
    command, pattern = PEERS[name]
    printed = subprocess.run(command.split(), cwd=folder, capture_output=True, text=True, errors="replace")
    for file, text, suggestion in re.findall(f"(?m)^{pattern}", printed.stdout):
        yield Report(Path(file).as_posix(), text, suggestion.strip())


def run_se_lint(folder: Path) -> Iterator[Report]:
    for result in se_lint.check_paths(folder, cache=False):
        for finding in (located.finding for located in result.findings):
            text = Path(result.path).read_text(encoding="utf-8", errors="replace")
            file, first = Path(result.path).relative_to(folder).as_posix(), "".join(finding.suggestions[:1])
            yield Report(
                file, finding.text, first, finding.rule == "misspelling", se_lint.fix(text, [finding]) != text
            )


def groups_of(typo: Row) -> list[str]:
    in_name = typo["where"] == "identifier"
    if typo["kind"] == "nonword":
        return ["names"] if in_name else ["prose", "software terms"][: 1 + typo["software_term"]]
    if typo["kind"] == "realword":
        return [] if in_name else ["real words"]
    return ["term case"] if typo["software_term"] and not in_name else []


class Tally:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.typos = [json.loads(line) for line in (data / "typos.jsonl").read_bytes().splitlines()]
        with (data / "clean_files.tsv").open(encoding="utf-8") as table:
            self.clean = list(csv.DictReader(table, delimiter="\t"))
        self.real_typos = set((data / "clean_typos.txt").read_text(encoding="utf-8").lower().split())
        self.repos = sorted({row["repo"] for row in self.typos + self.clean})
        self.outcomes: dict[str, list[bool]] = defaultdict(list)
        self.alarms: set[tuple[str, str, str]] = set()

    def add(self, checker: Checker, repos: list[str]) -> None:
        self._add_typos(checker, [typo for typo in self.typos if typo["repo"] in repos])
        for repo in repos:
            if files := [row["file"] for row in self.clean if row["repo"] == repo]:
                self._add_clean(checker, repo, files)

    def _add_typos(self, checker: Checker, typos: list[Row]) -> None:
        reports = defaultdict(list)
        with tempfile.TemporaryDirectory() as folder:
            for number, typo in enumerate(typos):
                suffix, template = (
                    ("py", "def {}(): ...\n") if typo["where"] == "identifier" else ("txt", "{}\n")
                )
                Path(folder, f"{number}.{suffix}").write_text(template.format(typo["text"]), encoding="utf-8")
            for report in checker(Path(folder)):
                reports[int(Path(report.file).stem)].append(report)
        for number, typo in enumerate(typos):
            self._score(typo, reports[number])

    def _score(self, typo: Row, reports: list[Report]) -> None:
        wrong, right = typo["wrong"].lower(), typo["right"].lower()
        hits = [it for it in reports if it.is_spelling and wrong in it.text.lower()][:1]
        is_right = any(it.suggestion.lower() == it.text.lower().replace(wrong, right, 1) for it in hits)
        for group in groups_of(typo):
            if group == "term case":
                self.outcomes["term case: put right"].append(
                    any(it.suggestion == typo["right"] for it in reports)
                )
            else:
                self.outcomes[f"{group}: found"].append(bool(hits))
                self.outcomes[f"{group}: first suggestion right"].append(is_right)
        if typo["kind"] != "case" and hits and hits[0].is_fixed:
            self.outcomes["automatic fixes: right"].append(is_right)

    def _add_clean(self, checker: Checker, repo: str, files: list[str]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            for file in files:
                copy = Path(folder, *Path(file).parts[1:])
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(self.data / "clean" / file, copy)
            for report in checker(Path(folder)):
                if report.is_spelling and report.text.lower() not in self.real_typos:
                    self.alarms.add((repo, report.file, report.text.lower()))
                    if report.is_fixed:
                        self.outcomes["automatic fixes: right"].append(False)

    def show(self, name: str, with_alarms: bool) -> None:
        print(name)
        for measure, hits in sorted(self.outcomes.items()):
            print(f"  {measure:42}{sum(hits) / len(hits):7.1%} of {len(hits):,}")
        words = sum(int(row["prose_words"]) for row in self.clean)
        print(f"  {'false alarms per 100,000 words':42}{100_000 * len(self.alarms) / words:6.1f}")
        for alarm in sorted(self.alarms) if with_alarms else ():
            print("   ", *alarm)


@contextmanager
def models_in(folder: str) -> Iterator[None]:
    trees.load_model.cache_clear()
    with mock.patch.object(trees, "MODEL_FOLDER", folder):
        yield
    trees.load_model.cache_clear()


def cross_validate(tally: Tally, packages: Path) -> None:
    """Each repository is checked by models that were trained without its typos."""
    from se_builder.training.speller import gather_examples, train

    thesaurus = se_lint.Thesaurus()
    examples = gather_examples(tally.data / "typos.jsonl", packages, RIGHT_WORDS, thesaurus)
    for fold in range(FOLDS):
        held_out = tally.repos[fold::FOLDS]
        with tempfile.TemporaryDirectory() as folder:
            train(examples.without(held_out), thesaurus, Path(folder))
            with models_in(folder):
                tally.add(run_se_lint, held_out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=[])
    parser.add_argument("--cross-validate", type=Path, metavar="PACKAGES", help="the training packages")
    parser.add_argument("--alarms", action="store_true", help="list the false alarms")
    args = parser.parse_args()
    checkers: dict[str, Checker] = {"se-lint": run_se_lint} | {it: partial(run_peer, it) for it in args.peers}
    for name, checker in checkers.items():
        tally = Tally(args.data)
        if name == "se-lint" and args.cross_validate:
            cross_validate(tally, args.cross_validate)
        else:
            tally.add(checker, tally.repos)
        tally.show(name, args.alarms)


if __name__ == "__main__":
    main()
