"""Scores spell checkers inside whole projects, with default settings, as a new user meets them.

    python benchmarks/projects/score.py TREES se-lint typos codespell [--split validation] [--list]

Recall is measured on the typos that trees.py put back. Precision is measured on each project's other
flagged words, by labels.tsv; a word that has no label counts as a false alarm.
"""

import argparse
import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from trees import SPLITS, Place, folder_name, read_projects, read_table


class Flag(NamedTuple):
    path: str
    line: int
    word: str
    suggestion: str
    rule: str = "misspelling"
    confidence: float | None = None
    is_fixed: bool = False


def lines_of(tree: Path, *command: str) -> list[str]:
    done = subprocess.run([*command, tree], cwd="/", capture_output=True, text=True, errors="replace")
    if done.returncode and not done.stdout:
        raise SystemExit(f"{command[0]} failed on {tree}: {done.stderr}")
    return done.stdout.split("\n")[:-1]


def run_se_lint(tree: Path) -> Iterator[Flag]:
    for row in map(json.loads, lines_of(tree, "se-lint", "--isolated", "--no-cache", "--format=json")):
        word, best = " ".join(row["text"].split()), next(iter(row["suggestions"]), "")
        yield Flag(row["path"], row["line"], word, best, row["rule"], row["confidence"], row["fixable"])


def run_typos(tree: Path) -> Iterator[Flag]:
    for row in map(json.loads, lines_of(tree, "typos", "--isolated", "--hidden", "--format=json")):
        if row["type"] == "typo":
            best, *rivals = row["corrections"] or [""]
            yield Flag(row["path"], row.get("line_num", 0), row["typo"], best, is_fixed=not rivals)


def run_codespell(tree: Path) -> Iterator[Flag]:
    for line in lines_of(tree, "codespell", "--check-hidden", "--skip=.git"):
        if found := re.fullmatch(r"(.+?):(\d+): (.+?) ==> ([^,|]*)(.*)", line):
            yield Flag(found[1], int(found[2]), found[3], found[4].strip(), is_fixed=not found[5])


CHECKERS = {"se-lint": run_se_lint, "typos": run_typos, "codespell": run_codespell}


def rows_for(place: Place) -> list[str]:
    """The rows of the table that a place counts in."""
    if place.kind == "nonword":
        return ["non-words", f"non-words in {place.where}", *["non-words in terms"] * place.term]
    return [place.kind] if place.where in ("document", "comment") else []


def is_on(flag: Flag, place: Place) -> bool:
    flagged, wrong = flag.word.lower(), place.wrong.lower()
    return (flag.rule == "misspelling" or place.kind == "case") and (flagged in wrong or wrong in flagged)


def is_right(flag: Flag, place: Place) -> bool:
    if place.kind == "case":
        return place.right in flag.suggestion
    flagged, suggestion, wrong, right = map(str.lower, (flag.word, flag.suggestion, place.wrong, place.right))
    return wrong.replace(flagged, suggestion, 1) == right or flagged.replace(wrong, right, 1) == suggestion


class Scores:
    def __init__(self, sample: int, is_listed: bool) -> None:
        self._labels = {(row["repo"], row["word"]): row["label"] for row in read_table("labels.tsv")}
        self._sample = sample
        self._show = (lambda *row: print(*row, sep="\t")) if is_listed else lambda *row: None
        self._shares: dict[str, list[bool]] = defaultdict(list)
        self._projects = self._other_words = self._unlabelled = 0

    def add(self, repo: str, places: list[Place], flags: list[Flag]) -> None:
        self._projects += 1
        by_line = defaultdict(list)
        for flag in flags:
            by_line[flag.path, flag.line].append(flag)
        for place in places:
            self._add_place(place, by_line.pop((place.path, place.line), []))
        others = {it.word.lower(): it for line in by_line.values() for it in line if it.rule == "misspelling"}
        self._other_words += len(others)
        for word, flag in sorted(others.items()):
            if crc32(word.encode()) % self._sample == 0:
                self._add_other(repo, flag, self._labels.get((repo, word)))

    def _add_place(self, place: Place, flags: list[Flag]) -> None:
        hit = next((flag for flag in flags if is_on(flag, place)), None)
        for row in rows_for(place):
            self._shares[f"{row}: found"].append(bool(hit))
            self._shares[f"{row}: first suggestion right"].append(bool(hit and is_right(hit, place)))
        if place.kind == "nonword" and place.where in ("document", "comment"):
            self._shares["fixes: of non-words in prose"].append(bool(hit and hit.is_fixed))
            if hit and hit.is_fixed:
                self._shares["fixes: same as the author's"].append(is_right(hit, place))
        if rows_for(place) and not (hit and is_right(hit, place)):
            self._show(f"suggested {hit.suggestion}" if hit else "missed", *place)

    def _add_other(self, repo: str, flag: Flag, label: str | None) -> None:
        self._unlabelled += label is None
        self._shares["other words: right"].append(label == "typo")
        if flag.confidence is not None:
            band = max(least for least in (0, 0.7, 0.9, 0.97) if least <= flag.confidence)
            self._shares[f"other words: right, of confidence from {band}"].append(label == "typo")
        if label != "typo":
            self._show(label or "unlabelled", repo, *flag)

    def table(self) -> Iterator[str]:
        for row, hits in sorted(self._shares.items()):
            yield f"{row:52}{sum(hits) / len(hits):7.1%} of {len(hits)}"
        judged = self._shares["other words: right"]
        alarms = self._other_words * judged.count(False) / max(1, len(judged))
        yield f"{'other words a project':52}{self._other_words / self._projects:7.1f}"
        yield f"{'false alarms a project':52}{alarms / self._projects:7.1f}"
        yield f"{'sampled words with no label':52}{self._unlabelled:7}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trees", type=Path)
    parser.add_argument("checkers", nargs="+", choices=CHECKERS)
    parser.add_argument("--split", nargs="+", choices=SPLITS, default=["validation"])
    parser.add_argument("--sample", type=int, default=1, metavar="N", help="judge one other word in N")
    parser.add_argument("--list", action="store_true", help="print the misses and the false alarms")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save the findings there, or reuse them")
    args = parser.parse_args()
    for checker in args.checkers:
        scores = Scores(args.sample, args.list)
        for repo, places in read_projects(args.split).items():
            tree = args.trees.resolve() / folder_name(repo)
            kept = args.keep and args.keep / checker / f"{tree.name}.json"
            if kept and kept.exists():
                flags = [Flag(*row) for row in json.loads(kept.read_bytes())]
            else:
                found = CHECKERS[checker](tree)
                flags = [it._replace(path=Path("/", it.path).relative_to(tree).as_posix()) for it in found]
            if kept:
                kept.parent.mkdir(parents=True, exist_ok=True)
                kept.write_text(json.dumps(flags))
            scores.add(repo, [place for place in places if (tree / place.path).exists()], flags)
        print(checker, *scores.table(), sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
