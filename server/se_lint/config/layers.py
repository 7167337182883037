"""What one config table says, whichever tool it is for, and how layers and options merge into settings."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from se_lint.config.patterns import ByPath, PathMatcher
from se_lint.errors import SeLintError
from se_lint.findings import Severity
from se_lint.rules.table import RULES, Settings, default_severities, word_key
from se_lint.storage import read_text
from se_lint.text.lines import split_lines
from se_lint.text.spans import SECONDARY_KINDS, Kind
from se_lint.thesaurus.concept import fold
from se_lint.thesaurus.file import Container


class Options(NamedTuple):
    # Use an editor's default rules.
    editor: bool = False
    # Run these rules instead of the configured ones; and these as well.
    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    # Laid over those in the config; the first wins.
    thesauri: tuple[str, ...] = ()
    # Read this config instead of looking for se-lint's own.
    config: str | None = None
    # Read no config, word list or baseline that these options do not name.
    isolated: bool = False
    # Patterns, relative to the current folder.
    exclude: tuple[str, ...] = ()
    locale: str | None = None
    min_confidence: float | None = None
    baseline: str | None = None
    cache: bool = True


LOCALES = {name.lower(): name for name in ("en", "en-US", "en-GB", "en-CA", "en-AU")}


def locale_named(name: object) -> str | None:
    return LOCALES.get(str(name).lower().replace("_", "-"))


NO_OVERRIDES: "ByPath[Layer]" = ByPath()


def is_chance(value: object) -> bool:
    return type(value) in (int, float) and 0 <= cast(float, value) <= 1


class Layer:
    """Layers apply in order: a later one's values win, and its lists add to the earlier ones."""

    def __init__(self, origin: str, peer: str = "") -> None:
        self.origin = origin
        self.folder = os.path.dirname(origin)
        # The other checker whose config this is, if it is not se-lint's.
        self.peer = peer
        self.overrides: ByPath[Layer] = NO_OVERRIDES
        self.exclude: list[PathMatcher] = []
        # None turns a rule off.
        self.rules: dict[str, Severity | None] = {}
        self.kinds: dict[Kind, bool] = {}
        # Each accepted word, and the file that lists it.
        self.words: dict[str, str] = {}
        self.forbidden: dict[str, tuple[str, ...]] = {}
        self.preferred: dict[str, str] = {}
        self.locale: str | None = None
        self.file_type: str | None = None
        self.min_confidence: float | None = None
        self.ignore_patterns: list[str] = []
        self.line_patterns: list[str] = []
        self.word_patterns: list[str] = []
        self.name_patterns: list[str] = []
        self.include_patterns: list[str] = []
        self.ignored_lines: set[str] = set()
        self.named_words: dict[str, tuple[str, ...]] = {}
        self.named_patterns: dict[str, tuple[str, ...]] = {}
        self.thesauri: list[str] = []
        self.glossary: Container | None = None
        self.baseline: str | None = None
        self.import_peers: bool | None = None
        self.notices: list[str] = []

    def layers_for(self, path: str) -> Sequence["Layer"]:
        """This one, and those of its tables that hold for the file."""
        return self, *self.overrides.matching(path)

    def parts(self) -> list["Layer"]:
        """This one, and those of all its tables."""
        return [self, *(layer for _, layer in self.overrides.entries)]

    def excluded_by(self, path: str, is_folder: bool) -> str | None:
        """The config that excludes the path, if one does."""
        for patterns in self.exclude:
            if patterns.matches(path, is_folder):
                return self.origin
        return None

    def stacked_on(self, outer: Sequence["Layer"]) -> list["Layer"]:
        """The layers of a folder that has this config, below these."""
        return [*outer, self]

    def resolve(self, name: str) -> str:
        """The absolute path of a file that the config names."""
        return os.path.abspath(os.path.join(self.folder, os.path.expanduser(name.replace("\\", "/"))))

    def accept(self, words: Iterable[str], origin: str | None = None) -> None:
        self.words.update(dict.fromkeys((word_key(word.strip()) for word in words), origin or self.origin))
        self.words.pop("", None)

    def prefer(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Each pair is a form, and the term that is wanted in its place."""
        self.preferred.update((fold(form), term) for form, term in pairs)

    def forbid(self, word: str, replacements: Iterable[str] = ()) -> None:
        if word.strip():
            self.forbidden[word_key(word.strip())] = tuple(filter(None, map(str.strip, replacements)))


class Reader:
    """Reads the files that configs name, and keeps their paths, so that an editor can watch them."""

    def __init__(self) -> None:
        self.paths: list[str] = []

    def text(self, path: str) -> str:
        self.paths.append(path)
        text = read_text(path)
        if "\0" in text:
            raise SeLintError(f"{path}: not a text file; save it as UTF-8")
        return text

    def entries(self, path: str) -> list[str]:
        return list_entries(self.text(path))


def list_entries(text: str) -> list[str]:
    """The lines of a word list, without comments and blank lines."""
    lines = (re.sub(r"(?:^|\s)#.*", "", line) if "#" in line else line for line in split_lines(text))
    return list(filter(None, map(str.strip, lines)))


def has_key(text: str, key: str) -> bool:
    """False only if the TOML or INI text has no key or table of that name. Parsing it takes much longer."""
    return bool(re.search(rf"""(?:(?<![^\r\n])|[\[.{{,])[ \t]*+["']?{key}["']?[ \t]*[.=\]]""", text))


def merge(layers: Sequence[Layer], options: Options) -> Settings:
    configured: dict[str, Severity | None] = {}
    kinds = dict.fromkeys(Kind, True)
    words: set[str] = set()
    forbidden: dict[str, tuple[str, ...]] = {}
    preferred: dict[str, str] = {}
    locale = "en"
    for layer in layers:
        configured |= layer.rules
        kinds |= layer.kinds
        preferred |= layer.preferred
        locale = layer.locale or locale
        # The nearer layer decides whether a word is accepted or forbidden.
        forbidden = {
            word: fix for word, fix in (forbidden | layer.forbidden).items() if word not in layer.words
        }
        words.difference_update(layer.forbidden)
        words.update(layer.words)

    defaults = default_severities(options.editor)
    rules = defaults | configured if options.select is None else {}
    # A rule that is asked for by name is meant to fail the run, unless it has a severity of its own.
    for rule in (*(options.select or ()), *options.extend_select):
        rules[rule] = configured.get(rule) or defaults.get(rule) or Severity.ERROR
    has_own_terms = bool(preferred) or any(layer.glossary is not None for layer in layers)
    only_preferred = has_own_terms and options.select is None and "variant" not in rules
    if only_preferred:
        rules["variant"] = Severity.WARNING
    least = [*(layer.min_confidence for layer in layers), options.min_confidence]
    return Settings(
        rules={rule: severity for rule in RULES if (severity := rules.get(rule))},
        kinds=frozenset(kind for kind in Kind if kinds[SECONDARY_KINDS.get(kind, kind)]),
        words=frozenset(words),
        preferred=preferred,
        locale=options.locale or locale,
        file_type=next((layer.file_type for layer in reversed(layers) if layer.file_type), None),
        min_confidence=next((it for it in reversed(least) if it is not None), None),
        only_preferred=only_preferred,
        fixes_case="term-case" in (*(options.select or ()), *options.extend_select),
        forbidden=forbidden,
        ignore_patterns=tuple(pattern for layer in layers for pattern in layer.ignore_patterns),
        line_patterns=tuple(pattern for layer in layers for pattern in layer.line_patterns),
        word_patterns=tuple(pattern for layer in layers for pattern in layer.word_patterns),
        name_patterns=tuple(pattern for layer in layers for pattern in layer.name_patterns),
        include_patterns=tuple(pattern for layer in layers for pattern in layer.include_patterns),
        ignored_lines=frozenset(line for layer in layers for line in layer.ignored_lines),
        named_words={name: words for layer in layers for name, words in layer.named_words.items()},
        named_patterns={name: some for layer in layers for name, some in layer.named_patterns.items()},
    )
