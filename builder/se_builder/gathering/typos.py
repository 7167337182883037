"""The typos that people fixed, as a repository's history shows them."""

import re
from collections.abc import Container, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from se_builder.gathering.repositories import Snapshot

ABOUT_TYPOS = "typo|spelling|misspel|capitaliz"
# What a checker found would favour that checker.
NAMES_A_CHECKER = re.compile(
    r"codespell|cspell|crate-ci|misspell\b|spell.?check|\btypos[- ](cli|action)|\bvale\b|\[bot\]|pre-commit",
    re.IGNORECASE,
)
# A larger commit is a sweep, most likely with a checker.
MOST_FIXES_IN_A_COMMIT = 12
LONGEST_PATCH = 200_000
LEAST_SIMILARITY = 0.6

WORD = re.compile(r"[A-Za-z]+(?:'[a-z]+)?")
PART = re.compile(r"[A-Z]?[a-z]+(?:'[a-z]+)?|[A-Z]+(?![a-z])")
NAME = re.compile(r"\w+(?:'[a-z]+)?")
COMMENT_OPENER = re.compile(r"^\s*(\*|#|--)|//|/\*|\s#\s")
DOCUMENT_SUFFIXES = (".md", ".mdx", ".rst", ".txt", ".adoc")
LEFT_OUT = re.compile(
    r"(^|/)(zh|ko|ja|pt|ru|es|fr|de|i18n|locales?|vendor)([-_]\w+)?/|changelog|\.(lock|svg)$", re.IGNORECASE
)


class CorrectedWord(NamedTuple):
    start: int
    wrong: str
    right: str


def only_correction(old: str, new: str, unit: re.Pattern[str]) -> CorrectedWord | None:
    """The one word or part in which two texts differ, if they are otherwise the same."""
    if unit.split(old) != unit.split(new):
        return None
    pairs = zip(unit.finditer(old), unit.finditer(new), strict=True)
    found = [
        CorrectedWord(right.start(), wrong[0], right[0]) for wrong, right in pairs if wrong[0] != right[0]
    ]
    return found[0] if len(found) == 1 else None


def _changed_lines(patch: str) -> Iterator[tuple[str, str, str]]:
    """The path of each, and the line before and after."""
    path = ""
    for header, hunk in re.findall(r"^(?:\+\+\+ (.*)\n)?@@.*\n((?:[-+\\].*\n)+)", patch, re.MULTILINE):
        path = header.removeprefix("b/") or path
        removed, added = ([line[1:] for line in hunk.split("\n") if line[:1] == sign] for sign in "-+")
        if len(removed) == len(added):
            yield from ((path, old, new) for old, new in zip(removed, added, strict=True))


def corrected_lines(snapshot: Snapshot) -> Iterator[tuple[str, str, CorrectedWord]]:
    """The path of each line that a small commit about typos changed in one word, and the line afterwards."""
    for message, patch in snapshot.patches(ABOUT_TYPOS):
        if len(patch) < LONGEST_PATCH and not NAMES_A_CHECKER.search(message):
            changes = (
                (path, new, only_correction(old, new, WORD)) for path, old, new in _changed_lines(patch)
            )
            found = [(path, line, correction) for path, line, correction in changes if correction]
            yield from found if len(found) <= MOST_FIXES_IN_A_COMMIT else ()


def kind_of(wrong: str, right: str, english: Container[str]) -> str:
    """Empty for a change of wording, and for a capital at the start of an ordinary word."""
    if wrong.lower() == right.lower():
        return "" if right.lower() in english and right[1:].islower() else "case"
    is_alike = SequenceMatcher(None, wrong.lower(), right.lower()).ratio() >= LEAST_SIMILARITY
    if not is_alike and sorted(wrong) != sorted(right):
        return ""
    return "realword" if wrong.lower() in english else "nonword"


def locate(path: str, line: str, correction: CorrectedWord) -> tuple[str, CorrectedWord]:
    """Where it stands, and in a name only the part that changed.

    It is a guess from the line alone, so that it does not depend on how any checker reads files.
    """
    start, wrong, right = correction
    before, after = line[:start], line[start + len(right) :]
    has_parts = len(PART.findall(right)) > 1 and not right.isupper()
    if has_parts or before.endswith("_") or after.startswith("_") or before.count("`") % 2:
        part = only_correction(wrong, right, PART) if wrong.lower() != right.lower() else None
        return "name", part._replace(start=start + part.start) if part else correction
    if path.endswith(DOCUMENT_SUFFIXES):
        return "document", correction
    return "comment" if COMMENT_OPENER.search(before) else "code", correction


def typo_lines(repository: str, snapshot: Snapshot, english: Container[str]) -> Iterator[dict[str, object]]:
    """The rows of a trainer's `--lines`: each typo in its line or name. A copied non-word counts once."""
    seen = set()
    for path, line, correction in corrected_lines(snapshot):
        where, (start, wrong, right) = locate(path, line, correction)
        text = line[:start] + wrong + line[start + len(right) :]
        if where == "name":
            name = next(it for it in NAME.finditer(text) if it.end() > start)
            text, start = name[0], start - name.start()
        kind = kind_of(wrong, right, english)
        key = (wrong.lower(), where, text if kind == "realword" else "")
        if kind and where != "code" and key not in seen and not LEFT_OUT.search(path):
            seen.add(key)
            where = {"name": "identifier", "document": "prose"}.get(where, where)
            row = {"text": text, "start": start, "wrong": wrong, "right": right}
            yield {"repo": repository, **row, "kind": kind, "where": where}
