"""The entry to this package: settings, thesaurus and project for any path."""

import os
import re
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from se_lint.errors import SeLintError
from se_lint.project.cache import digest_of
from se_lint.project.contents import content_skip_reason
from se_lint.project.files import SCRATCH_PREFIX
from se_lint.project.folders import SETTINGS_NAMES, WATCHED_NAMES, Folder, Folders, folders_above, is_too_wide
from se_lint.project.layer import Layer, Reader
from se_lint.project.located import locate
from se_lint.project.merge import merge
from se_lint.project.options import Options
from se_lint.project.patterns import PathPatterns, parent_of
from se_lint.project.project import Project
from se_lint.project.user import user_words_path
from se_lint.rules.context import Context
from se_lint.rules.finding import Finding
from se_lint.rules.settings import Settings
from se_lint.text.generated import is_generated_name
from se_lint.thesaurus.stack import Thesaurus

if TYPE_CHECKING:
    from se_lint.project.baseline import Baseline


class Profile:
    """What the files with the same layers of config have in common."""

    def __init__(self, layers: tuple[Layer, ...], options: Options) -> None:
        self.layers = layers
        self.settings = merge(layers, options)
        configured = [path for layer in reversed(layers) for path in layer.thesauri]
        self.thesauri = tuple(dict.fromkeys([*map(os.path.abspath, options.thesauri), *configured]))
        self.notices = tuple(notice for layer in layers for notice in layer.notices)

    @cached_property
    def key(self) -> int:
        """Equal settings have equal keys, in any process."""
        return digest_of(
            ascii([sorted(v) if isinstance(v, frozenset) else v for v in self.settings]).encode()
        )


class FileConfig(NamedTuple):
    settings: Settings
    baseline: str | None
    # Every file whose change or creation could change the above.
    sources: tuple[str, ...]
    # Settings of other checkers that cannot be honoured.
    notices: tuple[str, ...]


class Workspace:
    """Remembers what it has read. To see a changed config, make a new one, which may follow a `previous`."""

    def __init__(self, options: Options | None = None, previous: "Workspace | None" = None) -> None:
        self.options = options or Options()
        self._named_baseline = self.options.baseline and os.path.abspath(self.options.baseline)
        self.reader = Reader()
        self.folders = Folders(self.options, self.reader)
        self._profiles: dict[tuple[Layer, ...], Profile] = {}
        self._thesauri: dict[tuple[str, ...], Thesaurus] = {}
        self._baselines: dict[str, Baseline] = {}
        self._projects: dict[str, Project] = {}
        self._previous_projects: dict[str, Project] = (
            previous._previous_projects | previous._projects if previous else {}
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Workspace, (self.options,)

    def folder_of(self, path: str) -> Folder:
        """This and the other methods that do not say otherwise take an absolute path."""
        return self.folders[parent_of(path)]

    def profile_for(self, path: str) -> Profile:
        if layers := self.folder_of(path).layers:
            layers = tuple([layer for layer in layers if layer.paths is None or layer.paths.matches(path)])
        if layers not in self._profiles:
            self._profiles[layers] = Profile((self.user_layer, *layers), self.options)
        return self._profiles[layers]

    @cached_property
    def user_layer(self) -> Layer:
        layer = Layer("" if self.options.isolated else user_words_path())
        if os.path.isfile(layer.origin):
            layer.accept(self.reader.entries(layer.origin))
        return layer

    @cached_property
    def _excluded_by_option(self) -> PathPatterns:
        try:
            return PathPatterns(os.getcwd(), self.options.exclude)
        except re.error as error:
            raise SeLintError(f"cannot read a pattern of --exclude: {error.msg}") from None

    def exclusion(self, path: str, is_folder: bool = False) -> str | None:
        if self.options.exclude and self._excluded_by_option.matches(path, is_folder):
            return "excluded by --exclude"
        folder, name = self.folder_of(path), path.rpartition(os.sep)[2]
        if layer := folder.excluded_by(path, is_folder):
            return f"excluded by {os.path.basename(layer.origin)}"
        if is_folder:
            return None
        if (
            name in SETTINGS_NAMES
            or path in folder.named
            or path == (self._named_baseline or folder.baseline)
        ):
            return "a spell checker's settings"
        return "an unfinished copy" if name.startswith(SCRATCH_PREFIX) else is_generated_name(name)

    def baseline_path(self, path: str) -> str | None:
        return self._named_baseline or self.folder_of(path).baseline

    def baseline(self, baseline_path: str) -> "Baseline":
        from se_lint.project.baseline import Baseline

        if baseline_path not in self._baselines:
            self._baselines[baseline_path] = Baseline(baseline_path)
        return self._baselines[baseline_path]

    def notices(self) -> list[str]:
        """Those of every config that has been used."""
        return list(
            dict.fromkeys(notice for profile in self._profiles.values() for notice in profile.notices)
        )

    def project_at(self, root: str, lone: bool = False) -> Project:
        """The project rooted at a folder, or that of a lone file."""
        if root not in self._projects:
            if project := self._previous_projects.pop(root, None):
                project.move_to(self)
            self._projects[root] = project or Project(self, root, lone)
        return self._projects[root]

    # The methods below take any path, which need not exist.

    def config_for(self, path: str) -> FileConfig:
        path = os.path.abspath(path)
        profile = self.profile_for(path)
        baseline = self.baseline_path(path)
        sources = (*self.sources_for(path), *profile.thesauri, *filter(None, [baseline]))
        return FileConfig(profile.settings, baseline, sources, profile.notices)

    def sources_for(self, path: str) -> tuple[str, ...]:
        """The files to watch, also after `config_for` has failed."""
        folders = folders_above(os.path.dirname(os.path.abspath(path)))
        # A repository's .git changes all the time, and that changes no setting.
        possible = (
            os.path.join(folder, name) for folder in folders for name in WATCHED_NAMES if name != ".git"
        )
        return tuple(dict.fromkeys([*possible, *self.reader.paths, user_words_path()]))

    def skip_reason(self, path: str, text: str) -> str | None:
        path = os.path.abspath(path)
        return self.exclusion(path) or content_skip_reason(path, text)

    def thesaurus_for(self, path: str) -> Thesaurus:
        return self.thesaurus_of(self.profile_for(os.path.abspath(path)))

    def thesaurus_of(self, profile: Profile) -> Thesaurus:
        if profile.thesauri not in self._thesauri:
            self._thesauri[profile.thesauri] = Thesaurus(profile.thesauri)
        return self._thesauri[profile.thesauri]

    def project_for(self, path: str, folder: str | None = None) -> Project:
        """`folder` is the root if the path lies in it and has no config or repository above."""
        path = os.path.abspath(path)
        root = self.folder_of(path).root
        if not root and folder:
            folder = os.path.abspath(folder)
            if path.startswith(os.path.join(folder, "")) and not is_too_wide(folder):
                root = folder
        return self.project_at(root or path, lone=not root)

    def context_for(self, path: str, folder: str | None = None) -> Context:
        profile = self.profile_for(os.path.abspath(path))
        return Context(profile.settings, self.thesaurus_of(profile), self.project_for(path, folder))

    def without_baseline(self, path: str, text: str, findings: list[Finding]) -> list[Finding]:
        path = os.path.abspath(path)
        baseline_path = self.baseline_path(path)
        if not (findings and baseline_path and path in self.baseline(baseline_path)):
            return findings
        return [new.finding for new in self.baseline(baseline_path).new(path, locate(text, findings))]
