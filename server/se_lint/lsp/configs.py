"""Keeps the settings current. It polls their files, as not every client can watch them."""

import os
import time
from typing import ClassVar, NamedTuple
from weakref import WeakValueDictionary

from se_lint.config.layers import Options
from se_lint.config.resolver import Profile
from se_lint.errors import SeLintError
from se_lint.lsp.client import Messages
from se_lint.project.project import Project
from se_lint.project.workspace import Workspace
from se_lint.rules.table import Settings
from se_lint.thesaurus.file import Container, Thesaurus

# The server stays running, so it reads a project a little more slowly to hold less.
REMEMBERED_WORDS = 4_000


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


def stamp_of(path: str) -> tuple[int, ...]:
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino


class EditorWorkspace(Workspace):
    """Shares an unchanged thesaurus with the workspaces before it: each opening takes 25 MB."""

    _shared: ClassVar[WeakValueDictionary[object, Thesaurus]] = WeakValueDictionary()

    def __init__(self, previous: Workspace | None = None, *, isolated: bool = False) -> None:
        super().__init__(Options(editor=True, isolated=isolated), previous)
        self._opened: dict[tuple[Container | str, ...], Thesaurus] = {}

    def thesaurus_of(self, profile: Profile) -> Thesaurus:
        paths, overlays = profile.thesauri, profile.overlays
        if overlays not in self._opened:
            key = (paths, *map(stamp_of, paths), *(it.fingerprint for it in profile.glossaries))
            thesaurus = self._shared.get(key) or Thesaurus(overlays, remembered=REMEMBERED_WORDS)
            self._opened[overlays] = self._shared[key] = thesaurus
        return self._opened[overlays]

    @classmethod
    def forget_thesauri(cls) -> None:
        for thesaurus in list(cls._shared.values()):
            thesaurus.forget()


class Configs:
    def __init__(self, messages: Messages) -> None:
        self._messages = messages
        self._workspace = EditorWorkspace()
        self._defaults = EditorWorkspace(isolated=True)
        self._read_from = time.time_ns()
        self._stamps: dict[str, tuple[int, ...] | None] = {}
        self._setups: dict[tuple[str, str | None], Setup] = {}
        self._last_good: dict[str, Workspace] = {}

    def reload_if_changed(self) -> bool:
        now = time.time_ns()
        stamps = {path: stamp_of(path) for path in self._stamps}
        if stamps == self._stamps:
            return False
        self._stamps.update(stamps)
        self._workspace, self._read_from = EditorWorkspace(self._workspace), now
        self._setups.clear()
        return True

    def setup_for(self, path: str, folder: str | None) -> Setup:
        """While a config is broken, the last good settings hold, or else the defaults."""
        if (path, folder) not in self._setups:
            self._watch(self._workspace.sources_for(path))
            try:
                setup = self._load(self._workspace, path, folder)
                self._last_good[path] = self._workspace
                self._messages.resolve(path)
            except SeLintError as error:
                self._watch(self._workspace.sources_for(path))
                self._messages.complain(path, str(error))
                setup = self._load(self._last_good.get(path, self._defaults), path, folder)
            self._setups[path, folder] = setup
        return self._setups[path, folder]

    def forget(self, path: str, folder: str | None) -> None:
        self._setups.pop((path, folder), None)
        self._last_good.pop(path, None)

    def _load(self, workspace: Workspace, path: str, folder: str | None) -> Setup:
        config = workspace.config_for(path)
        self._watch(config.sources)
        for notice in config.notices:
            self._messages.note(notice)
        if config.baseline:
            workspace.baseline(config.baseline)
        thesaurus, project = workspace.thesaurus_for(path), workspace.project_for(path, folder)
        return Setup(path, folder, workspace, config.settings, thesaurus, project)

    def _watch(self, paths: tuple[str, ...]) -> None:
        for path in set(paths).difference(self._stamps):
            stamp = stamp_of(path)
            # A file that is newer than the workspace may have changed since it was read.
            self._stamps[path] = None if stamp and stamp[0] >= self._read_from else stamp
