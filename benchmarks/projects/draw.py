"""Finds the typos that people fixed in repositories, and the places where the fixed lines stand today.

    python benchmarks/projects/draw.py MIRRORS OWNER/NAME... > places.tsv

A repository that MIRRORS lacks is cloned into it. Needs Debian's wamerican-large and wbritish-large.
"""

import argparse
import re
import subprocess
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import NamedTuple

from trees import Place, git, mirror_of

ABOUT_TYPOS = "typo|spelling|misspel|capitaliz"
# What a checker found would favour that checker.
NAMES_A_CHECKER = re.compile(
    r"codespell|cspell|crate-ci|misspell\b|spell.?check|\btypos[- ](cli|action)|\bvale\b|\[bot\]|pre-commit",
    re.IGNORECASE,
)
# A larger commit is a sweep, most likely with a checker.
MOST_FIXES_IN_A_COMMIT = 12
LONGEST_PATCH = 200_000
# A shorter line may stand anywhere by chance.
SHORTEST_LINE = 20
LEAST_SIMILARITY = 0.6

WORD = re.compile(r"[A-Za-z]+(?:'[a-z]+)?")
PART = re.compile(r"[A-Z]?[a-z]+(?:'[a-z]+)?|[A-Z]+(?![a-z])")
COMMENT_OPENER = re.compile(r"^\s*(\*|#|--)|//|/\*|\s#\s")
DOCUMENT_SUFFIXES = (".md", ".mdx", ".rst", ".txt", ".adoc")
LEFT_OUT = re.compile(
    r"(^|/)(zh|ko|ja|pt|ru|es|fr|de|i18n|locales?|vendor)([-_]\w+)?/|changelog|\.(lock|svg)$", re.IGNORECASE
)


class Fix(NamedTuple):
    start: int
    wrong: str
    right: str


@cache
def english() -> set[str]:
    lists = (Path(f"/usr/share/dict/{name}-english-large") for name in ("american", "british"))
    return {word for path in lists for word in path.read_text(encoding="utf-8").lower().split()}


def only_fix(old: str, new: str, unit: re.Pattern[str]) -> Fix | None:
    """The one word or part in which two texts differ, if they are otherwise the same."""
    if unit.split(old) != unit.split(new):
        return None
    pairs = zip(unit.finditer(old), unit.finditer(new), strict=True)
    fixes = [Fix(right.start(), wrong[0], right[0]) for wrong, right in pairs if wrong[0] != right[0]]
    return fixes[0] if len(fixes) == 1 else None


def changed_lines(patch: str) -> Iterator[tuple[str, str]]:
    for hunk in re.findall(r"^@@.*\n((?:[-+\\].*\n)+)", patch, re.MULTILINE):
        removed, added = ([line[1:] for line in hunk.split("\n") if line[:1] == sign] for sign in "-+")
        if len(removed) == len(added):
            yield from zip(removed, added, strict=True)


def fixed_lines(mirror: Path) -> dict[str, Fix]:
    """Each line that a small commit about typos changed in one word, as it was afterwards."""
    commits = ("--no-merges", "-i", "-E", f"--grep={ABOUT_TYPOS}")
    log = git(mirror, "log", *commits, "--no-renames", "-U0", "--format=%x00%x00%an %B%x00")
    lines: dict[str, Fix] = {}
    for commit in log.split("\0\0")[1:]:
        message, _, patch = commit.partition("\0")
        if len(patch) < LONGEST_PATCH and not NAMES_A_CHECKER.search(message):
            fixes = [(new, fix) for old, new in changed_lines(patch) if (fix := only_fix(old, new, WORD))]
            lines.update(fixes if len(fixes) <= MOST_FIXES_IN_A_COMMIT else ())
    return lines


def kind_of(wrong: str, right: str) -> str:
    """Empty for a change of wording, and for a capital at the start of an ordinary word."""
    if wrong.lower() == right.lower():
        return "" if right.lower() in english() and right[1:].islower() else "case"
    is_alike = SequenceMatcher(None, wrong.lower(), right.lower()).ratio() >= LEAST_SIMILARITY
    if not is_alike and sorted(wrong) != sorted(right):
        return ""
    return "realword" if wrong.lower() in english() else "nonword"


def where_of(path: str, line: str, fix: Fix) -> str:
    """A guess from the line alone, so that it does not depend on how any checker reads files."""
    before, after = line[: fix.start], line[fix.start + len(fix.right) :]
    has_parts = len(PART.findall(fix.right)) > 1 and not fix.right.isupper()
    if has_parts or before.endswith("_") or after.startswith("_") or before.count("`") % 2:
        return "name"
    if path.endswith(DOCUMENT_SUFFIXES):
        return "document"
    return "comment" if COMMENT_OPENER.search(before) else "code"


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
    fixes = fixed_lines(mirror)
    drawn = set()
    for path, number, line in standing_lines(
        mirror, {it for it in fixes if len(it.strip()) >= SHORTEST_LINE}
    ):
        start, wrong, right = fix = fixes[line]
        where = where_of(path, line, fix)
        if where == "name" and wrong.lower() != right.lower() and (part := only_fix(wrong, right, PART)):
            start, wrong, right = start + part.start, part.wrong, part.right
        kind = kind_of(wrong, right)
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
