"""Lists the files under a folder that are worth checking."""

import os
import stat
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from se_lint.project.patterns import parent_of

if TYPE_CHECKING:
    from se_lint.project.workspace import Workspace

# Folders that tools fill. Other hidden folders, such as .github, are checked.
TOOL_FOLDERS = [
    *(".git", ".hg/", ".svn/", ".bzr/", ".jj/", "node_modules/", "bower_components/", "site-packages/"),
    *("__pycache__/", "*.egg-info/", ".tox/", ".nox/", ".*_cache/", ".hypothesis/", ".ipynb_checkpoints/"),
    *(".gradle/", ".idea/", ".next/", ".terraform/", ".yarn/"),
]
# A folder that holds one of these is a virtual environment or a cache.
TOOL_MARKS = ("pyvenv.cfg", "CACHEDIR.TAG")


class Listing(NamedTuple):
    files: dict[str, os.stat_result]
    errors: list[str]
    notices: list[str]


def walk(workspace: "Workspace", folder: str) -> Listing:
    """Honours .gitignore and the configs' excludes, and follows no links."""
    listing = Listing({}, [], [])
    entered = {folder}
    for path in _entries(workspace, folder, listing):
        if parent_of(path) not in entered:
            continue
        try:
            status = os.lstat(path)
        except OSError as error:
            if not isinstance(error, FileNotFoundError):
                listing.errors.append(f"{path}: cannot read: {error.strerror}")
            continue
        if stat.S_ISREG(status.st_mode):
            if not workspace.exclusion(path):
                listing.files[path] = status
        elif (
            stat.S_ISDIR(status.st_mode)
            and not workspace.exclusion(path, is_folder=True)
            and not any(os.path.exists(os.path.join(path, mark)) for mark in TOOL_MARKS)
        ):
            entered.add(path)
    return listing


def _entries(workspace: "Workspace", folder: str, listing: Listing) -> Iterator[str]:
    import rignore

    here = workspace.folders[folder]
    try:
        walker = rignore.walk(
            cast(Any, folder),
            ignore_hidden=False,
            require_git=here.in_repository,
            # Outside a repository, nothing else would stop the search for ignore files.
            read_parents_ignores=here.in_repository or here.top not in (None, folder),
            overrides=[f"!{pattern}" for pattern in TOOL_FOLDERS],
        )
    except (ValueError, TypeError):
        listing.errors.append(f"{folder}: cannot list a folder whose name is not UTF-8")
        return
    while True:
        try:
            yield str(next(walker))
        except StopIteration:
            return
        except ValueError:
            listing.notices.append(f"{folder}: skipped a file whose name is not UTF-8; name it to check it")
        except OSError as error:
            path, is_io, reason = str(error).partition(": IO error for operation on ")
            if is_io:
                reason = reason.rpartition(": ")[2].partition(" (os error")[0]
                if path in (folder, "") or not workspace.exclusion(path, is_folder=True):
                    listing.errors.append(f"{path}: cannot read: {reason}")
            else:
                listing.notices.append(str(error).partition("\n")[0])
