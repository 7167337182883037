"""Finds the configs that hold for a path, and from them its settings, thesaurus and project root."""

import os
import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from se_lint.config import peers
from se_lint.config.layers import Layer, Options, Reader, has_key, merge
from se_lint.config.overlays import open_overlays
from se_lint.config.patterns import PathPatterns, parent_of, relative_to
from se_lint.errors import SeLintError
from se_lint.rules.table import Settings
from se_lint.storage import SCRATCH_PREFIX, digest_of, read_text, user_words_path
from se_lint.text.filetypes import is_generated_name
from se_lint.thesaurus.file import Container, Thesaurus

# Of those in one folder, the first that has settings for se-lint counts.
CONFIG_NAMES = ("se-lint.toml", ".se-lint.toml", "pyproject.toml")
BASELINE_NAME = "se-lint-baseline.json"
WATCHED_NAMES = (*CONFIG_NAMES, BASELINE_NAME, ".git", *sorted(peers.ALL_NAMES - set(CONFIG_NAMES)))
# Never checked: they list misspellings on purpose.
SETTINGS_NAMES = peers.OWN_NAMES | {*CONFIG_NAMES[:2], BASELINE_NAME}
NOTABLE_NAMES = frozenset({*WATCHED_NAMES, *peers.CSPELL_FOLDERS, "HEAD"})


class Folder(NamedTuple):
    """What holds in a folder. One that adds nothing shares its parent's."""

    # One for each config: the other checkers' and then se-lint's own, each from the outermost to the nearest.
    layers: tuple[Layer, ...] = ()
    # The nearest config of se-lint's own.
    config: str | None = None
    # The nearest folder with that config or with .git, and the outermost within the repository.
    root: str | None = None
    top: str | None = None
    in_repository: bool = False
    # Whether this is git's own folder, where a commit message has the settings of the work tree.
    is_git_folder: bool = False
    import_peers: bool | None = None
    baseline: str | None = None
    # The word lists and other files that the configs name.
    named: frozenset[str] = frozenset()

    def excluded_by(self, path: str, is_folder: bool = False) -> str | None:
        for layer in self.layers:
            if origin := layer.excluded_by(path, is_folder):
                return origin
        return None

    def notices(self) -> list[str]:
        """A config that asks for the other checkers' has seen what is lost of them."""
        return [] if self.import_peers else [notice for layer in self.layers for notice in layer.notices]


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
    return os.path.dirname(folder) == folder or relative_to(folder, home) is not None


def work_tree_of(git_folder: str) -> str | None:
    """That of a linked worktree or a submodule lies elsewhere than beside its folder."""
    if not os.path.exists(os.path.join(git_folder, "HEAD")):
        return None
    if os.path.basename(git_folder) == ".git":
        return os.path.dirname(git_folder)

    def named_in(folder: str, name: str, pattern: str) -> str:
        path = os.path.join(folder, name)
        found = re.search(pattern, read_text(path), re.MULTILINE) if os.path.isfile(path) else None
        return os.path.normpath(os.path.join(folder, found[1].strip().strip('"'))) if found else ""

    linked = os.path.dirname(named_in(git_folder, "gitdir", "(.+)"))
    # After --separate-git-dir nothing names the work tree, but a hook runs in it.
    for tree in (linked, named_in(git_folder, "config", r"^[ \t]*worktree *=(.+)"), os.getcwd()):
        back = tree and named_in(tree, ".git", "^gitdir:(.+)")
        if back and os.path.realpath(back) == os.path.realpath(git_folder):
            return tree
    return None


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
        return self._known.get(path) or self.read(path, names_in(path))

    def read(self, path: str, listed: Iterable[str]) -> Folder:
        """For a caller that has listed the folder already."""
        unread: list[tuple[str, frozenset[str]]] = []
        folder = self._known.get(path)
        while folder is None:
            names = NOTABLE_NAMES.intersection(names_in(path) if unread else listed)
            if (
                "HEAD" in names
                and (tree := work_tree_of(path))
                and relative_to(path, os.path.join(tree, "")) is None
            ):
                folder = self._known[path] = self[tree]._replace(is_git_folder=True)
                break
            unread.append((path, names))
            parent = os.path.dirname(path)
            folder = self._outermost if ".git" in names or parent == path else self._known.get(parent)
            path = parent
        for path, names in reversed(unread):
            # A config in an excluded folder is not read, so that a broken one can be excluded.
            if names and not folder.excluded_by(path, is_folder=True):
                folder = self._extend(folder, path, names)
            self._known[path] = folder
        return folder

    def notices(self) -> list[str]:
        """Those of every config that has been read."""
        distinct = {id(folder): folder for folder in self._known.values()}.values()
        return list(dict.fromkeys(notice for folder in distinct for notice in folder.notices()))

    @cached_property
    def _outermost(self) -> Folder:
        if self.options.config is None:
            return Folder()
        path = os.path.abspath(self.options.config)
        first = len(self.reader.paths)
        own = self.read_own(path)
        if own is None:
            raise SeLintError(f"{path}: has no [tool.se-lint] table")
        named = frozenset(self.reader.paths[first:])
        return Folder((own,), path, import_peers=own.import_peers, baseline=own.baseline, named=named)

    def _extend(self, outer: Folder, path: str, names: frozenset[str]) -> Folder:
        first = len(self.reader.paths)
        folder = outer._replace(in_repository=outer.in_repository or ".git" in names)
        own = None
        if not self.options.isolated:
            if BASELINE_NAME in names and not (self.options.config and folder.baseline):
                folder = folder._replace(baseline=os.path.join(path, BASELINE_NAME))
            for name in () if self.options.config else CONFIG_NAMES:
                if name in names and (own := self.read_own(os.path.join(path, name))):
                    folder = folder._replace(config=own.origin, baseline=own.baseline or folder.baseline)
                    if own.import_peers is not None:
                        folder = folder._replace(import_peers=own.import_peers)
                    break
        wants_peers = folder.import_peers is not False and not self.options.isolated
        theirs = self._read_peers(path, names) if wants_peers else []
        marks_root = own or ".git" in names or (not outer.root and (theirs or BASELINE_NAME in names))
        if marks_root and not is_too_wide(path):
            folder = folder._replace(root=path, top=outer.top or path)
        named = {file for file in self.reader.paths[first:] if os.path.basename(file) not in WATCHED_NAMES}
        stack = [layer for layer in outer.layers if layer.peer]
        for layer in theirs:
            stack = layer.stacked_on(stack)
        layers = (*stack, *(layer for layer in (*outer.layers, own) if layer and not layer.peer))
        return folder._replace(layers=layers, named=outer.named | named)

    def read_own(self, path: str) -> Layer | None:
        text = self.reader.text(path)
        keys = (key for key in ("se-lint", "se_lint", "selint") if key in text and has_key(text, key))
        if os.path.basename(path) == "pyproject.toml" and not any(keys):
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
        self._profiles_by_path: dict[str, Profile] = {}
        self._thesauri: dict[tuple[Container | str, ...], Thesaurus] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Resolver, (self.options,)

    def folder_of(self, path: str) -> Folder:
        """This and the other methods that do not say otherwise take an absolute path."""
        return self.folders[parent_of(path)]

    def profile_for(self, path: str) -> Profile:
        if path not in self._profiles_by_path:
            layers = tuple([layer for top in self.folder_of(path).layers for layer in top.layers_for(path)])
            if layers not in self._profiles:
                self._profiles[layers] = Profile((self.user_layer, *layers), self.options)
            self._profiles_by_path[path] = self._profiles[layers]
        return self._profiles_by_path[path]

    def mapped_type(self, path: str) -> str | None:
        """The file type that a config gives the path."""
        return self.profile_for(path).settings.file_type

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
        except SeLintError as error:
            raise SeLintError(f"--exclude: {error}") from None

    def exclusion(self, path: str, is_folder: bool = False) -> str | None:
        if self.options.exclude and self._excluded_by_option.matches(path, is_folder):
            return "excluded by --exclude"
        folder, name = self.folder_of(path), path.rpartition(os.sep)[2]
        if folder.is_git_folder:
            return None
        if origin := folder.excluded_by(path, is_folder):
            return f"excluded by {os.path.basename(origin)}"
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
        return self.folders.notices()

    def thesaurus_of(self, profile: Profile) -> Thesaurus:
        overlays = profile.overlays
        if overlays not in self._thesauri:
            self._thesauri[overlays] = Thesaurus(open_overlays(overlays, self.options.cache))
        return self._thesauri[overlays]

    # The methods below take any path, which need not exist.

    def config_for(self, path: str) -> FileConfig:
        path = os.path.abspath(path)
        profile = self.profile_for(path)
        baseline = self.baseline_path(path)
        sources = (*self.sources_for(path), *profile.thesauri, *filter(None, [baseline]))
        return FileConfig(profile.settings, baseline, sources, tuple(self.folder_of(path).notices()))

    def sources_for(self, path: str) -> tuple[str, ...]:
        """The files to watch, also after `config_for` has failed."""
        folder = os.path.dirname(os.path.abspath(path))
        folders = folders_above(work_tree_of(folder) or folder)
        # A repository's .git changes all the time, and that changes no setting.
        possible = (
            os.path.join(folder, name) for folder in folders for name in WATCHED_NAMES if name != ".git"
        )
        return tuple(dict.fromkeys([*possible, *self.reader.paths, user_words_path()]))

    def thesaurus_for(self, path: str) -> Thesaurus:
        return self.thesaurus_of(self.profile_for(os.path.abspath(path)))
