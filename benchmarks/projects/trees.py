"""Unpacks the benchmark's projects, each with its typos put back.

    python benchmarks/projects/trees.py MIRRORS TREES [--split train validation test]

A repository that MIRRORS lacks is cloned into it.
"""

import argparse
import subprocess
from pathlib import Path

from se_builder.gathering.benchmark import Place, folder_name, read_places, read_rows, unpack
from se_builder.gathering.repositories import Snapshot

HERE = Path(__file__).parent
SPLITS = ("train", "validation", "test")


def read_table(name: str) -> list[dict[str, str]]:
    return read_rows(HERE / name)


def read_projects(splits: list[str]) -> dict[str, list[Place]]:
    return read_places(HERE, splits)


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mirrors", type=Path)
    parser.add_argument("trees", type=Path)
    parser.add_argument("--split", nargs="+", choices=SPLITS, default=SPLITS)
    args = parser.parse_args()
    for repo, places in read_projects(args.split).items():
        tree = args.trees / folder_name(repo)
        if not (tree / ".git").exists():
            unpack(Snapshot(mirror_of(repo, args.mirrors), places[0].commit), places, tree)


if __name__ == "__main__":
    main()
