"""Asks git which lines have changed since a revision."""

import ast
import os
import re
import subprocess
import sys

from se_lint.engine.suppression import Stretches
from se_lint.errors import SeLintError
from se_lint.run.checking import FileResult
from se_lint.storage import read_text

# These undo what a git config could change. The markers keep content from reading as a header.
DIFF_OPTIONS = [
    *("--unified=0", "--inter-hunk-context=0", "--find-renames", "--diff-filter=d", "--text", "--no-color"),
    *("--no-ext-diff", "--no-textconv", "--no-relative", "--no-prefix", "--ignore-cr-at-eol"),
    *("--ignore-submodules", "--output-indicator-new=>", "--output-indicator-old=<"),
]
HEADER = rb"(?m)^(?:\+\+\+ (.+?)\t?$|@@ -\S+ \+(\d+)(?:,(\d+))? @@)"


def _git(folder: str, *arguments: str, failure: str = "") -> bytes:
    try:
        done = subprocess.run(
            ["git", "-c", "core.quotePath=true", *arguments], cwd=folder, capture_output=True
        )
    except OSError as error:
        raise SeLintError(f"--changed-since needs git: {error.strerror}") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
        raise SeLintError(f"--changed-since: {failure or said}")
    return done.stdout


def _in_our_lines(hunks: list[tuple[int, int]], text: str) -> list[tuple[int, int]]:
    """A lone CR ends a line for editors, but not for git."""
    if not re.search(r"\r(?!\n)", text):
        return hunks
    ends = enumerate(re.findall(r"\r?\n|\r", text), 2)
    starts = dict(enumerate([0, 1, *(number for number, end in ends if end != "\r")]))
    return [(starts.get(first, sys.maxsize), starts.get(last, sys.maxsize)) for first, last in hunks]


class ChangedLines:
    """Those that differ between the work tree and the commit at which HEAD parted from the revision."""

    def __init__(self, folder: str, revision: str) -> None:
        up = os.fsdecode(_git(folder, "rev-parse", "--show-cdup").strip())
        top = os.path.realpath(os.path.join(os.path.realpath(folder), up))
        advice = "a shallow clone may lack it (fetch the full history)"
        commit = _git(
            top,
            *("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"),
            failure=f"git knows no revision `{revision}`; {advice}",
        )
        no_base = f"HEAD and `{revision}` have no commit in common; {advice}"
        base = _git(top, "merge-base", commit.decode().strip(), "HEAD", failure=no_base).decode().strip()

        def absolute(name: bytes) -> str:
            return os.path.normpath(os.path.join(top, os.fsdecode(name)))

        untracked = _git(top, "ls-files", "--others", "--exclude-standard", "-z").split(b"\0")
        hunks = {absolute(name): [(0, sys.maxsize)] for name in untracked if name}
        current: list[tuple[int, int]] = []
        for name, first, count in re.findall(HEADER, _git(top, "diff", *DIFF_OPTIONS, base, "--")):
            if name:
                # git quotes an unusual name as C does, which Python reads as a bytes literal.
                unquoted = ast.literal_eval("b" + name.decode()) if name.startswith(b'"') else name
                current = hunks.setdefault(absolute(unquoted), [])
            else:
                current.append((int(first), int(first) + int(count or 1)))
        self._hunks = hunks

    def __contains__(self, path: str) -> bool:
        return os.path.realpath(path) in self._hunks

    def narrow(self, result: FileResult) -> FileResult:
        if not result.findings:
            return result
        hunks = self._hunks.get(os.path.realpath(result.path), [])
        lines = Stretches(_in_our_lines(hunks, read_text(result.path)))
        return result._replace(findings=[f for f in result.findings if lines.touch(f.line, f.end_line + 1)])
