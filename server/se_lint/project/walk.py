"""Lists the files of a folder that are worth checking."""

import os
import stat
from collections import defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from se_lint.config.patterns import PathPatterns, relative_to
from se_lint.config.resolver import Resolver, folders_above
from se_lint.errors import SeLintError
from se_lint.project.git import GitError, NamesByFolder, tracked_names, untracked_names
from se_lint.storage import read_text
from se_lint.text.lines import split_lines

# Folders that tools fill. Other hidden folders, such as .github, are checked.
TOOL_FOLDERS = {
    *(
        ".git",
        ".hg",
        ".svn",
        ".bzr",
        ".jj",
        "node_modules",
        "bower_components",
        "site-packages",
        "__pycache__",
    ),
    *(
        ".tox",
        ".nox",
        ".hypothesis",
        ".ipynb_checkpoints",
        ".gradle",
        ".idea",
        ".next",
        ".terraform",
        ".yarn",
    ),
}
# A folder that holds one of these is a virtual environment or a cache.
TOOL_MARKS = {"pyvenv.cfg", "CACHEDIR.TAG"}


class FolderListing(NamedTuple):
    files: dict[str, os.stat_result]
    errors: list[str]
    notices: list[str]


class Ignoring(NamedTuple):
    """What hides files in a folder."""

    # The names that git shows. None outside a repository, or where git cannot tell.
    shown: NamesByFolder | None = None
    # While those are only the tracked ones: the folder in which to ask git about the others.
    asked_in: str | None = None
    # The patterns of each ignore file that git has not applied, the nearest first.
    patterns: tuple[PathPatterns, ...] = ()

    def hides(self, path: str, is_folder: bool) -> bool:
        for patterns in self.patterns:
            verdict = patterns.decide(relative_to(patterns.folder, path) or "", is_folder)
            if verdict is not None:
                return verdict
        return False


def walk(resolver: Resolver, folder: str, everything: bool = False) -> FolderListing:
    """Honours git and, unless `everything` is wanted, the configs' excludes. It follows no links."""
    return Walker(resolver, folder, everything).run()


class Walker:
    """git lists tracked files at once but must search for the others, so it is told where they are."""

    def __init__(self, resolver: Resolver, start: str, everything: bool) -> None:
        self._resolver = resolver
        self._start = start
        self._everything = everything
        self._listing = FolderListing({}, [], [])
        self._pending: list[tuple[str, Ignoring]] = []
        # By where to ask git: each folder that has untracked names, with them.
        self._untracked: dict[str, list[tuple[str, Ignoring, list[str]]]] = defaultdict(list)

    def run(self) -> FolderListing:
        self._pending.append((self._start, self._ignoring_above()))
        while self._pending or self._untracked:
            if self._pending:
                self._enter(*self._pending.pop())
            else:
                self._take_untracked(*self._untracked.popitem())
        return self._listing

    def _enter(self, folder: str, ignoring: Ignoring) -> None:
        try:
            names = os.listdir(folder)
        except OSError as error:
            self._note_unreadable(folder, error)
            return
        if folder != self._start and not TOOL_MARKS.isdisjoint(names):
            return
        self._resolver.folders.read(folder, names)
        if ".git" in names:
            ignoring = self._ask_git(folder)
        ignoring = self._with_ignore_files(ignoring, folder, names)
        # git's own names are taken, since a file system may give them in another case or Unicode form.
        shown = names if ignoring.shown is None else ignoring.shown.get(folder, {})
        self._take(folder, shown, ignoring)
        if ignoring.asked_in and (
            others := [it for it in names if it not in shown and it not in TOOL_FOLDERS]
        ):
            self._untracked[ignoring.asked_in].append((folder, ignoring, others))

    def _take_untracked(self, asked_in: str, folders: list[tuple[str, Ignoring, list[str]]]) -> None:
        paths = [os.path.join(folder, name) for folder, _, names in folders for name in names]
        try:
            shown = untracked_names(asked_in, paths, TOOL_FOLDERS)
        except GitError as error:
            self._listing.errors.append(f"{asked_in}: cannot list its untracked files: {error}")
            return
        for folder, ignoring, _ in folders:
            tracked = (ignoring.shown or {}).get(folder, {})
            names = [name for name in shown.get(folder, ()) if name not in tracked]
            self._take(folder, names, Ignoring(shown, None, ignoring.patterns))

    def _take(self, folder: str, names: Iterable[str], ignoring: Ignoring) -> None:
        prefix, files, exclusion = os.path.join(folder, ""), self._listing.files, self._resolver.exclusion
        for name in names:
            path = prefix + name
            try:
                status = os.lstat(path)
            except OSError as error:
                self._note_unreadable(path, error)
                continue
            is_folder = stat.S_ISDIR(status.st_mode)
            if (
                (_is_tool_folder(name) if is_folder else name == ".git" or not stat.S_ISREG(status.st_mode))
                or (ignoring.patterns and ignoring.hides(path, is_folder))
                or (not self._everything and exclusion(path, is_folder))
            ):
                continue
            if is_folder:
                self._pending.append((path, ignoring))
            else:
                files[path] = status

    def _note_unreadable(self, path: str, error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            self._listing.errors.append(f"{path}: cannot read: {error.strerror}")

    def _ignoring_above(self) -> Ignoring:
        here, above = self._resolver.folders[self._start], folders_above(self._start)[1:]
        ignoring = self._ask_git(self._start) if here.in_repository and above else Ignoring()
        for folder in reversed(above):
            # An ignore file above the project, such as one in a home folder, is not meant for it.
            if here.top and relative_to(here.top, os.path.join(folder, "")) is not None:
                ignoring = self._with_ignore_files(ignoring, folder, (".git", ".gitignore", ".ignore"))
        return ignoring

    def _ask_git(self, folder: str) -> Ignoring:
        try:
            if tracked := tracked_names(folder):
                return Ignoring(tracked, folder)
            # git shows nothing in a folder that it ignores, but the user has named this one.
            return Ignoring(untracked_names(folder, [], TOOL_FOLDERS) or None)
        except GitError as error:
            is_repository = "not a git repository" not in str(error) and "invalid gitfile" not in str(error)
            if is_repository and os.path.exists(os.path.join(folders_above(folder)[-1], ".gitignore")):
                self._listing.notices.append(
                    f"{error}; so tracked files that match .gitignore are skipped too"
                )
            return Ignoring()

    def _with_ignore_files(self, ignoring: Ignoring, folder: str, names: Container[str]) -> Ignoring:
        for name in (
            (".git/info/exclude", ".gitignore", ".ignore") if ignoring.shown is None else (".ignore",)
        ):
            if name.partition("/")[0] in names and os.path.isfile(path := os.path.join(folder, name)):
                try:
                    lines = [line for line in split_lines(read_text(path)) if not line.startswith("#")]
                    patterns = PathPatterns(folder, lines, braces=False)
                    ignoring = ignoring._replace(patterns=(patterns, *ignoring.patterns))
                except SeLintError as error:
                    self._listing.notices.append(f"{path}: passed over: {error}")
        return ignoring


def _is_tool_folder(name: str) -> bool:
    return name in TOOL_FOLDERS or name.endswith(".egg-info") or (name[0] == "." and name.endswith("_cache"))
