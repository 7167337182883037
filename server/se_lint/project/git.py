"""Asks git about the repository that holds a folder."""

import os
import re
import sys
from collections.abc import Iterable
from contextvars import ContextVar

from se_lint.config.patterns import relative_to
from se_lint.errors import SeLintError

# git tells a hook where its repository is, in ways that hold only from the top of that work tree.
LOCATING_VARIABLES = {
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX"),
}
# With fsmonitor, a repository's config could name a program to run.
SETTINGS = ("-c", "core.fsmonitor=", "-c", "core.quotePath=true")
# These would change how git reads the paths that it is given, or how much context a diff has.
OTHER_VARIABLES = {
    "GIT_DIFF_OPTS",
    *(f"GIT_{mode}_PATHSPECS" for mode in ("LITERAL", "GLOB", "NOGLOB", "ICASE")),
}
# Well within Windows' limit on a command line.
MOST_ARGUMENT_CHARACTERS = 8000

# By the absolute path of each folder, the names in it.
NamesByFolder = dict[str, dict[str, None]]


# While a run is being recorded: the folder and arguments of each call, and its outcome.
Call = tuple[str | None, tuple[str, ...], object]
transcript: ContextVar[list[Call] | None] = ContextVar("transcript", default=None)


class GitError(SeLintError):
    """git cannot be run, or refuses."""


def run_git(folder: str | None, *arguments: str) -> tuple[bytes, str]:
    """Its output and its warnings. With no folder it runs here, where GIT_DIR may name the repository."""
    status, output, said = outcome = outcome_of(folder, arguments)
    if (calls := transcript.get()) is not None:
        calls.append((folder, arguments, outcome))
    if status:
        raise GitError(said.strip().partition("\n")[0].removeprefix("fatal: "))
    return output, said


def outcome_of(folder: str | None, arguments: tuple[str, ...]) -> tuple[int, bytes, str]:
    """The exit status, the output and the messages."""
    import subprocess

    dropped = OTHER_VARIABLES | LOCATING_VARIABLES if folder else OTHER_VARIABLES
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
        return 1, b"", f"cannot run git: {error.strerror}"
    return done.returncode, done.stdout, os.fsdecode(done.stderr)


def tracked_names(folder: str) -> NamesByFolder:
    return _listed(folder, "--cached")


def untracked_names(folder: str, paths: list[str], skipped_folders: Iterable[str]) -> NamesByFolder:
    """Those that git does not ignore. Naming the paths at which they may be spares it a search."""
    specs = [f":(literal){relative_to(folder, path)}" for path in paths]
    is_brief = sum(map(len, specs)) < MOST_ARGUMENT_CHARACTERS
    excludes = [f"--exclude={name}/" for name in skipped_folders]
    return _listed(folder, "--others", "--exclude-standard", *excludes, "--", *specs * is_brief)


def _listed(folder: str, *options: str) -> NamesByFolder:
    output, said = run_git(folder, "ls-files", "-z", *options)
    # A folder that git cannot open is listed, so that the walk reports it.
    unreadable = re.findall(r"could not open directory '(.*)/'", said)
    by_parent: NamesByFolder = {}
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
