"""Asks git about the repository that holds a folder."""

import os
import re
import sys
from collections.abc import Iterable

from se_lint.errors import SeLintError

# git tells a hook where its repository is, in ways that hold only from the top of that work tree.
LOCATING_VARIABLES = {
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX"),
}
# With fsmonitor, a repository's config could name a program to run.
SETTINGS = ("-c", "core.fsmonitor=", "-c", "core.quotePath=true")


class GitError(SeLintError):
    """git cannot be run, or refuses."""


def run_git(folder: str | None, *arguments: str) -> tuple[bytes, str]:
    """Its output and its warnings. With no folder it runs here, where GIT_DIR may name the repository."""
    import subprocess

    dropped = {"GIT_DIFF_OPTS", *(LOCATING_VARIABLES if folder else ())}
    variables = {name: value for name, value in os.environ.items() if name not in dropped} | {"LC_ALL": "C"}
    if folder and os.path.lexists(os.path.join(folder, ".git")):
        variables["GIT_CEILING_DIRECTORIES"] = os.path.dirname(folder)
    if sys.platform == "win32":
        # Or else a git.exe in the project would be the one that runs.
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    try:
        done = subprocess.run(
            ["git", *SETTINGS, *arguments],
            cwd=folder,
            env=variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    except OSError as error:
        raise GitError(f"cannot run git: {error.strerror}") from None
    said = os.fsdecode(done.stderr)
    if done.returncode:
        raise GitError(said.strip().partition("\n")[0].removeprefix("fatal: "))
    return done.stdout, said


def unignored_names(folder: str, skipped: Iterable[str]) -> dict[str, dict[str, None]]:
    """The names that git tracks or would add, in the folder and in each below it, by absolute path."""
    excludes = [f"--exclude={pattern}" for pattern in skipped]
    output, said = run_git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard", *excludes)
    # A folder that git cannot open is listed, so that the walk reports it.
    unreadable = re.findall(r"could not open directory '(.*)/'", said)
    by_parent: dict[str, dict[str, None]] = {}
    for path in [*os.fsdecode(output).split("\0"), *unreadable]:
        path = path.rstrip("/")
        while path and path != ".":
            path, _, name = path.rpartition("/")
            if path in by_parent:
                by_parent[path][name] = None
                break
            by_parent[path] = {name: None}
    prefix = os.path.join(folder, "")
    return {
        prefix + path.replace("/", os.sep) if path else folder: names for path, names in by_parent.items()
    }
