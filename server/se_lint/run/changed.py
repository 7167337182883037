"""Asks git which lines have changed since a revision."""

import ast
import os
import re
import sys
from collections.abc import Iterable
from functools import cache

from se_lint.config.patterns import relative_to
from se_lint.config.resolver import folders_above
from se_lint.engine.suppression import Stretches
from se_lint.errors import SeLintError
from se_lint.project.git import GitError, run_git
from se_lint.run.checking import FileResult
from se_lint.storage import read_text

# These undo what a git config could change. The markers keep content from reading as a header.
DIFF_OPTIONS = [
    *("--unified=0", "--inter-hunk-context=0", "--find-renames", "--diff-filter=d", "--text", "--no-color"),
    *("--no-ext-diff", "--no-textconv", "--no-relative", "--no-prefix", "--ignore-cr-at-eol"),
    *("--ignore-submodules", "--output-indicator-new=>", "--output-indicator-old=<"),
]
HEADER = rb"(?m)^(?:\+\+\+ (.+?)\t?$|@@ -\S+ \+(\d+)(?:,(\d+))? @@)"

Hunks = list[tuple[int, int]]
EVERY_LINE = [(0, sys.maxsize)]


def _git(top: str | None, *arguments: str) -> bytes:
    try:
        return run_git(top, *arguments)[0]
    except GitError as error:
        raise SeLintError(f"--changed-since: {error}") from None


def _commit(top: str | None, *arguments: str) -> str:
    """The commit that the command prints, or nothing if it fails."""
    try:
        return run_git(top, *arguments)[0].decode().strip()
    except GitError:
        return ""


def _top_of(folder: str) -> str | None:
    """None if no .git lies above it. The environment may still name a repository."""
    top = folders_above(folder)[-1]
    return top if os.path.lexists(os.path.join(top, ".git")) else None


def _base(top: str | None, revision: str) -> str:
    """The commit at which HEAD parted from the revision. Before the first commit there is none."""
    verify = ("rev-parse", "--verify", "--end-of-options")
    # In a submodule of the repository that se-lint runs in, it is the commit that was recorded then.
    outer = _top_of(os.path.realpath(os.curdir))
    below = top and outer and relative_to(outer, top)
    if below and _git(outer, "ls-files", "--", f":(literal){below}"):
        outer_base = _base(outer, revision)
        if not (revision := outer_base and _commit(outer, *verify, f"{outer_base}:{below}")):
            return ""
    advice = "a shallow clone may lack it (fetch the full history)"
    if not (commit := _commit(top, *verify, f"{revision}^{{commit}}")):
        if not _commit(top, *verify, "HEAD"):
            return ""
        raise SeLintError(f"--changed-since: git knows no revision `{revision}`; {advice}")
    if not (base := _commit(top, "merge-base", commit, "HEAD")):
        raise SeLintError(f"--changed-since: HEAD and `{revision}` have no commit in common; {advice}")
    return base


def _in_our_lines(hunks: Hunks, text: str) -> Hunks:
    """A lone CR ends a line for editors, but not for git."""
    if not re.search(r"\r(?!\n)", text):
        return hunks
    ends = enumerate(re.findall(r"\r?\n|\r", text), 2)
    starts = dict(enumerate([0, 1, *(number for number, end in ends if end != "\r")]))
    return [(starts.get(first, sys.maxsize), starts.get(last, sys.maxsize)) for first, last in hunks]


class ChangedLines:
    """Those that differ between the work tree and the commit at which HEAD parted from the revision."""

    def __init__(self, paths: Iterable[str], revision: str) -> None:
        self._revision = revision
        self._top_of = cache(_top_of)
        # For the work tree of each repository, the hunks of each tracked file. Any other file is new.
        self._hunks: dict[str | None, dict[str, Hunks]] = {}
        for path in map(os.path.realpath, paths):
            top = self._top_of(path if os.path.isdir(path) else os.path.dirname(path))
            if top not in self._hunks:
                self._hunks[top] = self._read(top)

    def _read(self, top: str | None) -> dict[str, Hunks]:
        tree = os.path.realpath(os.fsdecode(_git(top, "rev-parse", "--show-toplevel").removesuffix(b"\n")))
        if not (base := _base(top, self._revision)):
            return {}

        def absolute(name: bytes) -> str:
            return os.path.normcase(os.path.join(tree, os.fsdecode(name)))

        tracked = _git(top, "ls-files", "--full-name", "-z", "--", ":/").split(b"\0")
        hunks: dict[str, Hunks] = {absolute(name): [] for name in tracked}
        current: Hunks = []
        for name, first, count in re.findall(HEADER, _git(top, "diff", *DIFF_OPTIONS, base, "--")):
            if name:
                # git quotes an unusual name as C does, which Python reads as a bytes literal.
                unquoted = ast.literal_eval("b" + name.decode()) if name.startswith(b'"') else name
                current = hunks.setdefault(absolute(unquoted), [])
            else:
                current.append((int(first), int(first) + int(count or 1)))
        return hunks

    def _hunks_of(self, path: str) -> Hunks:
        """A repository within one that was named has no changes, unless it was named too."""
        path = os.path.realpath(path)
        hunks = self._hunks.get(self._top_of(os.path.dirname(path)))
        return [] if hunks is None else hunks.get(os.path.normcase(path), EVERY_LINE)

    def __contains__(self, path: str) -> bool:
        return bool(self._hunks_of(path))

    def narrow(self, result: FileResult) -> FileResult:
        if not result.findings:
            return result
        hunks = self._hunks_of(result.path)
        lines = Stretches(_in_our_lines(hunks, read_text(result.path)))
        return result._replace(findings=[f for f in result.findings if lines.touch(f.line, f.end_line + 1)])
