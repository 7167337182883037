"""Finds the configs that hold for a path, and from them its settings, thesaurus and project root."""

import os
import re
from functools import cached_property
from typing import Any, NamedTuple

from se_lint.config import peers
from se_lint.config.layers import Layer, Options, Reader, merge
from se_lint.config.patterns import PathPatterns, parent_of
from se_lint.errors import SeLintError
from se_lint.rules.table import Settings
from se_lint.storage import SCRATCH_PREFIX, digest_of, user_words_path
from se_lint.text.filetypes import is_generated_name
from se_lint.thesaurus.file import Container, Thesaurus

# Of those in one folder, the first that has settings for se-lint counts.
CONFIG_NAMES = ("se-lint.toml", ".se-lint.toml", "pyproject.toml")
BASELINE_NAME = "se-lint-baseline.json"
WATCHED_NAMES = (*CONFIG_NAMES, BASELINE_NAME, ".git", *sorted(peers.ALL_NAMES - set(CONFIG_NAMES)))
# Never checked: they list misspellings on purpose.
SETTINGS_NAMES = peers.OWN_NAMES | {*CONFIG_NAMES[:2], BASELINE_NAME}
NOTABLE_NAMES = frozenset({*WATCHED_NAMES, *peers.CSPELL_FOLDERS})


class Folder(NamedTuple):
    """What holds in a folder. One that adds nothing shares its parent's."""

    # From the outermost config to the nearest.
    layers: tuple[Layer, ...] = ()
    # The nearest config of se-lint's own.
    config: str | None = None
    # The nearest folder with that config or with .git, and the outermost within the repository.
    root: str | None = None
    top: str | None = None
    in_repository: bool = False
    import_peers: bool = True
    baseline: str | None = None
    # The word lists and other files that the configs name.
    named: frozenset[str] = frozenset()

    def excluded_by(self, path: str, is_folder: bool = False) -> Layer | None:
        for layer in self.layers:
            for patterns in layer.exclude:
                if patterns.matches(path, is_folder):
                    return layer
        return None


def folders_above(folder: str) -> list[str]:
    """The folder and those above it, up to the root of its repository."""
    folders = [folder]
    while not os.path.lexists(os.path.join(folder, ".git")) and os.path.dirname(folder) != folder:
        folder = os.path.dirname(folder)
        folders.append(folder)
    return folders


def is_too_wide(folder: str) -> bool:
    """A home folder, or one above it, is no project, whatever it holds."""
    home = os.path.join(os.path.expanduser("~"), "")
    return os.path.dirname(folder) == folder or home.startswith(os.path.join(folder, ""))


def names_in(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except (OSError, ValueError):
        return []


class Folders:
    def __init__(self, options: Options, reader: Reader) -> None:
        self.options = options
        self.reader = reader
        self._known: dict[str, Folder] = {}

    def __getitem__(self, path: str) -> Folder:
        if path in self._known:
            return self._known[path]
        unread = []
        folder = None
        while folder is None:
            names = NOTABLE_NAMES.intersection(names_in(path))
            unread.append((path, names))
            parent = os.path.dirname(path)
            folder = self._outermost() if ".git" in names or parent == path else self._known.get(parent)
            path = parent
        for path, names in reversed(unread):
            # A config in an excluded folder is not read, so that a broken one can be excluded.
            if names and not folder.excluded_by(path, is_folder=True):
                folder = self._extend(folder, path, names)
            self._known[path] = folder
        return folder

    def _outermost(self) -> Folder:
        if self.options.config is None:
            return Folder()
        path = os.path.abspath(self.options.config)
        first = len(self.reader.paths)
        layers = self.read_own(path)
        if layers is None:
            raise SeLintError(f"{path}: has no [tool.se-lint] table")
        named = frozenset(self.reader.paths[first:])
        peers_wanted = layers[0].import_peers is not False
        return Folder(
            tuple(layers), path, import_peers=peers_wanted, baseline=layers[0].baseline, named=named
        )

    def _extend(self, outer: Folder, path: str, names: frozenset[str]) -> Folder:
        first = len(self.reader.paths)
        folder = outer._replace(in_repository=outer.in_repository or ".git" in names)
        own: list[Layer] = []
        if not self.options.isolated:
            if BASELINE_NAME in names and not (self.options.config and folder.baseline):
                folder = folder._replace(baseline=os.path.join(path, BASELINE_NAME))
            for name in () if self.options.config else CONFIG_NAMES:
                if name in names and (own := self.read_own(os.path.join(path, name)) or []):
                    folder = folder._replace(
                        config=own[0].origin, baseline=own[0].baseline or folder.baseline
                    )
                    if own[0].import_peers is not None:
                        folder = folder._replace(import_peers=own[0].import_peers)
                    break
        theirs = self._read_peers(path, names) if folder.import_peers and not self.options.isolated else []
        marks_root = own or ".git" in names or (not outer.root and (theirs or BASELINE_NAME in names))
        if marks_root and not is_too_wide(path):
            folder = folder._replace(root=path, top=outer.top or path)
        named = {file for file in self.reader.paths[first:] if os.path.basename(file) not in WATCHED_NAMES}
        # A config that was asked for by name outranks those that are found.
        layers = (*theirs, *outer.layers) if self.options.config else (*outer.layers, *theirs, *own)
        return folder._replace(layers=layers, named=outer.named | named)

    def read_own(self, path: str) -> list[Layer] | None:
        text = self.reader.text(path)
        if os.path.basename(path) == "pyproject.toml" and "lint" not in text:
            return None
        from se_lint.config.own import read_config

        return read_config(path, text, self.reader)

    def _read_peers(self, path: str, names: frozenset[str]) -> list[Layer]:
        files = [(path, name) for name in sorted(names & peers.ALL_NAMES)]
        for hidden in sorted(names.intersection(peers.CSPELL_FOLDERS)):
            folder = os.path.join(path, hidden)
            files += [
                (folder, name) for name in sorted(names_in(folder)) if name in peers.NAMES_IN_CSPELL_FOLDERS
            ]
        return [
            layer
            for folder, name in files
            if os.path.isfile(os.path.join(folder, name))
            for layer in self.read_peer(os.path.join(folder, name), name)
        ]

    def read_peer(self, path: str, name: str) -> list[Layer]:
        return peers.read_peer(path, name, self.reader)


class Profile:
    """What the files with the same layers of config have in common."""

    def __init__(self, layers: tuple[Layer, ...], options: Options) -> None:
        self.layers = layers
        self.settings = merge(layers, options)
        configured = [path for layer in reversed(layers) for path in layer.thesauri]
        self.thesauri = tuple(dict.fromkeys([*map(os.path.abspath, options.thesauri), *configured]))
        self.glossaries = tuple(layer.glossary for layer in reversed(layers) if layer.glossary is not None)
        self.overlays: tuple[Container | str, ...] = (*self.glossaries, *self.thesauri)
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


class Resolver:
    """Remembers what it has read. To see a changed config, make a new one."""

    def __init__(self, options: Options | None = None) -> None:
        self.options = options or Options()
        self._named_baseline = self.options.baseline and os.path.abspath(self.options.baseline)
        self.reader = Reader()
        self.folders = Folders(self.options, self.reader)
        self._profiles: dict[tuple[Layer, ...], Profile] = {}
        self._thesauri: dict[tuple[Container | str, ...], Thesaurus] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Resolver, (self.options,)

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

    def notices(self) -> list[str]:
        """Those of every config that has been used."""
        return list(
            dict.fromkeys(notice for profile in self._profiles.values() for notice in profile.notices)
        )

    def thesaurus_of(self, profile: Profile) -> Thesaurus:
        overlays = profile.overlays
        if overlays not in self._thesauri:
            self._thesauri[overlays] = Thesaurus(overlays)
        return self._thesauri[overlays]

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

    def thesaurus_for(self, path: str) -> Thesaurus:
        return self.thesaurus_of(self.profile_for(os.path.abspath(path)))
