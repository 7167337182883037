"""Finds the typos that people fixed in repositories, and the places where the fixed lines stand today.

    python benchmarks/projects/draw.py MIRRORS OWNER/NAME... > places.tsv

A repository that MIRRORS lacks is cloned into it. Needs Debian's wamerican-large and wbritish-large.
"""

import argparse
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from trees import Place, git, mirror_of

from se_builder.gathering.repositories import Snapshot
from se_builder.gathering.typos import LEFT_OUT, corrected_lines, kind_of, locate

# A shorter line may stand anywhere by chance.
SHORTEST_LINE = 20


@cache
def english() -> set[str]:
    lists = (Path(f"/usr/share/dict/{name}-english-large") for name in ("american", "british"))
    return {word for path in lists for word in path.read_text(encoding="utf-8").lower().split()}


def standing_lines(mirror: Path, lines: set[str]) -> Iterator[tuple[str, int, str]]:
    """The path and number at which each of the lines first stands in the newest commit."""
    command = ["git", f"--git-dir={mirror}", "grep", "-Inz", "-e", "." * SHORTEST_LINE, "HEAD"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as search:
        for row in search.stdout:
            path, number, line = row.decode(errors="replace").removesuffix("\n").split("\0", 2)
            if line in lines and not LEFT_OUT.search(path := path.removeprefix("HEAD:")):
                lines.remove(line)
                yield path, int(number), line


def places_in(repo: str, mirror: Path) -> Iterator[Place]:
    commit = git(mirror, "rev-parse", "--short=12", "HEAD").strip()
    fixes = {line: fix for _, line, fix in corrected_lines(Snapshot(mirror, commit))}
    drawn = set()
    for path, number, line in standing_lines(
        mirror, {it for it in fixes if len(it.strip()) >= SHORTEST_LINE}
    ):
        where, (start, wrong, right) = locate(path, line, fixes[line])
        kind = kind_of(wrong, right, english())
        # One typo that was copied about would otherwise outweigh the rest.
        if kind == "realword" or (kind and wrong.lower() not in drawn):
            is_term = right.lower().removesuffix("'s") not in english()
            yield Place(repo, commit, path, number, start, wrong, right, kind, where, int(is_term))
        drawn.add(wrong.lower())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mirrors", type=Path)
    parser.add_argument("repos", nargs="+")
    args = parser.parse_args()
    print(*Place._fields, sep="\t")
    for repo in args.repos:
        for place in places_in(repo, mirror_of(repo, args.mirrors)):
            print(*place, sep="\t", flush=True)


if __name__ == "__main__":
    main()
