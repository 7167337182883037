"""Unpacks the benchmark's projects, each with its typos put back.

    python benchmarks/projects/trees.py MIRRORS TREES [--split train validation test]

A repository that MIRRORS lacks is cloned into it.
"""

import argparse
import csv
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
SPLITS = ("train", "validation", "test")
LARGEST_FILE = 1_000_000


class Place(NamedTuple):
    """Where `right` stands at a commit, and `wrong` once stood."""

    repo: str
    commit: str
    path: str
    line: int
    start: int
    wrong: str
    right: str
    # nonword, realword or case.
    kind: str
    # document, comment, name (inline code too) or code.
    where: str
    # 1 if no English dictionary has `right`.
    term: int


def read_table(name: str) -> list[dict[str, str]]:
    with (HERE / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def read_projects(splits: list[str]) -> dict[str, list[Place]]:
    chosen = {row["repo"] for row in read_table("split.tsv") if row["split"] in splits}
    projects = defaultdict(list)
    for row in read_table("places.tsv"):
        if row["repo"] in chosen:
            numbers = {name: int(row[name]) for name in ("line", "start", "term")}
            projects[row["repo"]].append(Place(**row | numbers))
    return projects


def folder_name(repo: str) -> str:
    return repo.replace("/", "+")


def git(mirror: Path, *arguments: str) -> str:
    done = subprocess.run(["git", f"--git-dir={mirror}", *arguments], stdout=subprocess.PIPE, check=False)
    return done.stdout.decode(errors="replace")


def mirror_of(repo: str, mirrors: Path) -> Path:
    mirror = mirrors / folder_name(repo) / "repo"
    if not mirror.exists():
        subprocess.run(
            ["git", "clone", "--quiet", "--bare", f"https://github.com/{repo}", mirror], check=True
        )
    return mirror


def text_files(mirror: Path, commit: str) -> Iterator[tuple[str, bytes]]:
    """Read blob by blob, since a checkout would apply the repository's filters and line endings."""
    command = ["git", f"--git-dir={mirror}", "cat-file", "--batch=%(objectsize)"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as blobs:
        for entry in git(mirror, "ls-tree", "-rlz", commit).split("\0")[:-1]:
            facts, _, path = entry.partition("\t")
            mode, _, blob, size = facts.split()
            if mode.startswith("100") and size.isdigit() and int(size) <= LARGEST_FILE:
                blobs.stdin.write(f"{blob}\n".encode())
                blobs.stdin.flush()
                content = blobs.stdout.read(int(blobs.stdout.readline()) + 1)[:-1]
                if b"\0" not in content:
                    yield path, content


def with_typos(content: bytes, places: list[Place]) -> bytes:
    lines = content.decode(errors="surrogateescape").split("\n")
    for place in places:
        line = lines[place.line - 1]
        lines[place.line - 1] = line[: place.start] + place.wrong + line[place.start + len(place.right) :]
    return "\n".join(lines).encode(errors="surrogateescape")


def unpack(mirror: Path, places: list[Place], tree: Path) -> None:
    for path, content in text_files(mirror, places[0].commit):
        here = [place for place in places if place.path == path]
        (tree / path).parent.mkdir(parents=True, exist_ok=True)
        (tree / path).write_bytes(with_typos(content, here) if here else content)
    # Last, as it also marks the tree as complete. Checkers obey .gitignore only in a repository.
    subprocess.run(["git", "init", "--quiet", tree], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mirrors", type=Path)
    parser.add_argument("trees", type=Path)
    parser.add_argument("--split", nargs="+", choices=SPLITS, default=SPLITS)
    args = parser.parse_args()
    for repo, places in read_projects(args.split).items():
        tree = args.trees / folder_name(repo)
        if not (tree / ".git").exists():
            unpack(mirror_of(repo, args.mirrors), places, tree)


if __name__ == "__main__":
    main()
