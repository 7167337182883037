"""Keeps the settings current. It polls their files, as not every client can watch them."""

import os
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

from se_lint.config.layers import Layer, Options, Reader
from se_lint.config.overlays import open_overlays
from se_lint.config.resolver import Folders, Profile
from se_lint.errors import SeLintError
from se_lint.lsp.client import Client
from se_lint.project.baseline import Baseline
from se_lint.project.project import Project
from se_lint.project.workspace import Workspace
from se_lint.rules.table import Settings
from se_lint.thesaurus.file import Container, Thesaurus

# The server stays running, so it reads a project a little more slowly to hold less.
REMEMBERED_WORDS = 4_000
# A second change within one tick of a file system's clock leaves the times as they are.
CLOCK_TICK_NS = 20_000_000

Stamp = tuple[int, ...]
Content = TypeVar("Content")


def stamp_of(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino


class FileWatcher:
    """Most of the places where a config could be are empty, and one look at their folder covers them all."""

    def __init__(self) -> None:
        # None stands for a stamp that is not known.
        self._files: dict[str, Stamp | None] = {}
        self._folders: dict[str, Stamp | None] = {}
        self._absent: dict[str, set[str]] = defaultdict(set)
        self._watched: set[str] = set()

    def watch(self, paths: Iterable[str], read_from_ns: int) -> None:
        for path in set(paths) - self._watched:
            self._watched.add(path)
            if stamp := stamp_of(path):
                # A file that is newer than its reader may have changed since it was read.
                self._files[path] = None if stamp[0] >= read_from_ns else stamp
            else:
                self._absent[os.path.dirname(path)].add(path)
                self._folders[os.path.dirname(path)] = None

    def poll(self) -> bool:
        """Whether a file has changed, come or gone."""
        settled = time.time_ns() - CLOCK_TICK_NS
        for folder, known in self._folders.items():
            if (stamp := stamp_of(folder)) != known:
                self._folders[folder] = None if stamp and stamp[0] > settled else stamp
                come = set(filter(os.path.lexists, self._absent[folder]))
                self._absent[folder] -= come
                self._files |= dict.fromkeys(come)
        before, self._files = self._files, {path: stamp_of(path) for path in self._files}
        return before != self._files


class Breakage(NamedTuple):
    """What is wrong with a file of settings."""

    message: str
    # From 0.
    line: int

    @classmethod
    def of(cls, path: str, error: SeLintError) -> "Breakage":
        place = re.match(rf"{re.escape(path)}(?::(\d+))?: ", str(error))
        return cls(str(error)[place.end() :], int(place[1] or 1) - 1) if place else cls(str(error), 0)


class LastGood:
    """What outlasts a workspace: the last good content of each file of settings, and the open thesauri."""

    def __init__(self) -> None:
        self.broken: dict[str, Breakage] = {}
        # Each opening takes 25 MB.
        self.thesauri: WeakValueDictionary[object, Thesaurus] = WeakValueDictionary()
        self._contents: dict[object, object] = {}

    def read(self, path: str, read: Callable[[], Content], empty: Content, role: str = "") -> Content:
        try:
            self._contents[path, role] = read()
        except SeLintError as error:
            self.broken[path] = Breakage.of(path, error)
        return cast(Content, self._contents.get((path, role), empty))


class TolerantFolders(Folders):
    def __init__(self, options: Options, reader: Reader, last_good: LastGood) -> None:
        super().__init__(options, reader)
        self._last_good = last_good

    def read_own(self, path: str) -> Layer | None:
        def read() -> tuple[Layer | None, list[str]]:
            first = len(self.reader.paths)
            return Folders.read_own(self, path), self.reader.paths[first:]

        empty: tuple[Layer | None, list[str]] = Layer(path), []
        layer, named = self._last_good.read(path, read, empty)
        self.reader.paths += named
        return layer

    def read_peer(self, path: str, name: str) -> list[Layer]:
        return self._last_good.read(path, lambda: Folders.read_peer(self, path, name), [], role="peer")


class EditorWorkspace(Workspace):
    """Where a file of settings is broken, it notes that and goes on with the last good ones."""

    def __init__(
        self, last_good: LastGood, previous: Workspace | None = None, *, isolated: bool = False
    ) -> None:
        super().__init__(Options(editor=True, isolated=isolated), previous)
        self.folders = TolerantFolders(self.options, self.reader, last_good)
        self._last_good = last_good
        self._opened: dict[tuple[Container | str, ...], Thesaurus] = {}
        self._good_baselines: dict[str, Baseline] = {}

    def thesaurus_of(self, profile: Profile) -> Thesaurus:
        if profile.overlays not in self._opened:
            self._opened[profile.overlays] = self._open(profile.glossaries, profile.thesauri)
        return self._opened[profile.overlays]

    def _open(self, glossaries: tuple[Container, ...], paths: tuple[str, ...]) -> Thesaurus:
        """A thesaurus is mapped into memory, so a damaged one has no good content left. It is left out."""
        key = (paths, *map(stamp_of, paths), *(each.fingerprint for each in glossaries))
        shared = self._last_good.thesauri
        try:
            thesaurus = shared.get(key) or Thesaurus(
                open_overlays((*glossaries, *paths)), remembered=REMEMBERED_WORDS
            )
        except SeLintError as error:
            if not paths:
                raise
            damaged = next((path for path in paths if path in str(error)), paths[0])
            self._last_good.broken[damaged] = Breakage.of(damaged, error)
            return self._open(glossaries, tuple(path for path in paths if path != damaged))
        shared[key] = thesaurus
        return thesaurus

    def baseline(self, baseline_path: str) -> Baseline:
        if baseline_path not in self._good_baselines:
            good = self._last_good.read(baseline_path, lambda: Baseline(baseline_path), Baseline(""))
            self._good_baselines[baseline_path] = good
        return self._good_baselines[baseline_path]


class Setup(NamedTuple):
    """What holds for one path."""

    path: str
    folder: str | None
    workspace: Workspace
    settings: Settings
    thesaurus: Thesaurus
    project: Project

    @property
    def in_project(self) -> bool:
        return self.project.address[0] != self.path


class Configs:
    def __init__(self, client: Client) -> None:
        self.last_good = LastGood()
        self._client = client
        self._workspace = EditorWorkspace(self.last_good)
        self._defaults = EditorWorkspace(self.last_good, isolated=True)
        self._read_from = time.time_ns()
        self._watcher = FileWatcher()
        self._setups: dict[tuple[str, str | None], Setup] = {}

    def reload_if_changed(self) -> bool:
        now, broken = time.time_ns(), list(self.last_good.broken)
        self._watcher.watch(broken, self._read_from)
        if not self._watcher.poll():
            return False
        self._workspace, self._read_from = EditorWorkspace(self.last_good, self._workspace), now
        self._setups.clear()
        self.last_good.broken.clear()
        # Reading them again shows which are still broken.
        for path in broken:
            with suppress(SeLintError):
                self._load(self._workspace, path, None)
        return True

    def setup_for(self, path: str, folder: str | None) -> Setup:
        if (path, folder) not in self._setups:
            try:
                self._setups[path, folder] = self._load(self._workspace, path, folder)
                self._client.resolve(path)
            except SeLintError as error:
                self._watcher.watch(self._workspace.sources_for(path), self._read_from)
                self._client.complain(path, str(error))
                self._setups[path, folder] = self._load(self._defaults, path, folder)
        return self._setups[path, folder]

    def forget(self, path: str, folder: str | None) -> None:
        self._setups.pop((path, folder), None)

    def watch(self, paths: Iterable[str]) -> None:
        self._watcher.watch(paths, time.time_ns())

    def _load(self, workspace: Workspace, path: str, folder: str | None) -> Setup:
        config = workspace.config_for(path)
        self._watcher.watch(config.sources, self._read_from)
        for notice in config.notices:
            self._client.log_once(notice)
        if config.baseline:
            workspace.baseline(config.baseline)
        thesaurus, project = workspace.thesaurus_for(path), workspace.project_for(path, folder)
        return Setup(path, folder, workspace, config.settings, thesaurus, project)
