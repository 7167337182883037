"""Reads a config of cspell, and works out each file's settings from it as cspell does."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from se_lint.config.layers import Layer, Reader
from se_lint.config.own import parse_toml
from se_lint.config.patterns import ByPath, PathMatcher
from se_lint.config.peers import CSPELL_FOLDERS, EDITOR_SETTINGS
from se_lint.config.peers.values import (
    named_file,
    parse_yaml,
    pass_over,
    path_patterns,
    readable_patterns,
    strings,
    table_at,
    tables,
)
from se_lint.engine.user_patterns import CSPELL_PATTERNS, from_javascript
from se_lint.errors import SeLintError
from se_lint.text.filetypes import file_type_of, file_type_of_language

WORD_KEYS = ("words", "userWords", "ignoreWords", "flagWords")
# The extension's other settings say what to underline in one editor, not what the project checks.
EDITOR_KEYS = {
    *WORD_KEYS,
    "ignorePaths",
    "ignoreRegExpList",
    "patterns",
    "dictionaries",
    "dictionaryDefinitions",
}
CARRIED_OVER = {
    *EDITOR_KEYS,
    *(
        "import",
        "globRoot",
        "files",
        "overrides",
        "filename",
        "enabled",
        "includeRegExpList",
        "minWordLength",
    ),
    *("language", "languageSettings", "languageId", "locale", "local"),
}
# They describe the config, choose how cspell runs and reports, or loosen what se-lint does not flag anyway.
NO_BEARING = {
    *("$schema", "version", "id", "name", "description", "readonly", "cache", "reporters", "failFast"),
    *("useGitignore", "gitignoreRoot", "enableGlobDot", "noConfigSearch", "usePnP", "pnpFiles", "features"),
    *("enableFiletypes", "enabledFileTypes", "enabledLanguageIds", "showStatus", "spellCheckDelayMs"),
    *("maxNumberOfProblems", "maxDuplicateProblems", "numSuggestions", "suggestionsTimeout", "suggestWords"),
    *("suggestionNumChanges", "noSuggestDictionaries", "validateDirectives", "loadDefaultConfiguration"),
    *("caseSensitive", "allowCompoundWords", "ignoreRandomStrings", "minRandomLength", "unknownWords"),
}
JSON_STRING = r'("(?>\\.|[^"\\])*+")'
# The extension's name for the project's folder, and the command's.
PROJECT_FOLDER = r"^\$\{(?:workspaceFolder[^}]*|workspaceRoot|root|cwd)\}/?"


class Globs(PathMatcher):
    """As in .gitignore, but a glob with `!` wins wherever it stands, and each may have a root of its own."""

    def __init__(self, layer: Layer, rooted: Iterable[tuple[str, str]]) -> None:
        super().__init__(layer.folder)
        grouped = defaultdict(list)
        for root, glob in rooted:
            grouped[glob.startswith("!"), root].append(glob.removeprefix("!"))
        self._picking, self._sparing = (
            [
                path_patterns(layer, root, globs, True)
                for (is_not, root), globs in grouped.items()
                if is_not is kind
            ]
            for kind in (False, True)
        )
        self.globs = [glob for patterns in self._picking for glob in patterns.globs]

    def matches(self, path: str, is_folder: bool = False) -> bool:
        for patterns in self._picking:
            if patterns.matches(path, is_folder):
                return not any(is_folder or spared.matches(path) for spared in self._sparing)
        return False


class Words:
    """A dictionary, or the word lists of a table."""

    def __init__(self, origin: str, table: dict[str, Any]) -> None:
        # In the order in which they outrank each other.
        self.accepted, self.flagged, self.ignored = (Layer(origin, peer="cspell") for _ in range(3))
        self.add([*strings(table.get("words")), *strings(table.get("userWords"))], origin)
        self.add(["!" + entry for entry in strings(table.get("flagWords"))], origin)
        self.ignored.accept(word for entry in strings(table.get("ignoreWords")) for word in entry.split())

    def add(self, entries: list[str], origin: str) -> None:
        for entry in entries:
            if entry.startswith("!"):
                word, *replacements = re.split("->|[:,]", entry[1:])
                self.flagged.forbid(word, replacements)
        accepted = " ".join(entry for entry in entries if not entry.startswith("!"))
        self.accepted.accept((word.strip("~+*") for word in accepted.replace(",", " ").split()), origin)


class Section:
    """One table of settings: a config's own, an override, or one of `languageSettings`."""

    def __init__(self, file: "ConfigSource", table: dict[str, Any], is_for_language: bool = False) -> None:
        self.table = table
        self.words = Words(file.layer.origin, table)
        definitions = tables(table.get("dictionaryDefinitions"))
        self.dictionaries = {str(entry.get("name")): file.dictionary(entry) for entry in definitions}
        self.patterns = {
            str(entry.get("name")).lower(): strings(entry.get("pattern"))
            for entry in tables(table.get("patterns"))
        }
        languages = [] if is_for_language else tables(table.get("languageSettings"))
        self.by_language = [Section(file, entry, is_for_language=True) for entry in languages]
        pass_over(
            file.layer,
            "cspell's",
            (key for key in table if key not in CARRIED_OVER and key not in NO_BEARING),
        )

    def suits(self, language_ids: list[str], locales: list[str]) -> bool:
        """For one of `languageSettings`."""
        wanted_locales = _listed(self.table.get("locale", self.table.get("local")))
        if wanted_locales not in ([], ["*"]) and not set(wanted_locales) & set(locales):
            return False
        wanted = _listed(self.table.get("languageId"), "!")
        if all(name.startswith("!") for name in wanted):
            return not any(_file_type(name[1:]) in language_ids for name in wanted)
        return "*" in wanted or any(_file_type(name) in language_ids for name in wanted)


class ConfigSource:
    """One file of a config, whose paths are relative to it. `project` is the folder that it is for."""

    def __init__(self, path: str, project: str, notices: list[str], reader: Reader) -> None:
        self.layer = Layer(path)
        self.layer.notices = notices
        self.project = project
        self.reader = reader

    def resolve(self, name: str) -> str:
        below, count = re.subn(PROJECT_FOLDER, "", name)
        return os.path.normpath(os.path.join(self.project, below)) if count else name

    def dictionary(self, definition: dict[str, Any]) -> Words:
        words = Words(self.layer.origin, definition)
        for name in strings(definition.get("path")):
            if name.endswith((".gz", ".trie", ".btrie")):
                pass_over(self.layer, f"`{name}`, which is a compiled dictionary")
            elif path := named_file(self.layer, self.resolve(name), self.reader):
                words.add(self.reader.entries(path), path)
        return words

    def globs(self, value: object, glob_root: object, anchored: bool = False) -> Iterator[tuple[str, str]]:
        """Each with its root. A glob may stand in an object, and write a choice as `@(a|b)` or `(a|b)`."""
        root = self.layer.resolve(self.resolve(glob_root)) if isinstance(glob_root, str) else None
        objects = tables(value if isinstance(value, list) else [value])
        for table in objects:
            yield from self.globs(strings(table.get("glob")), table.get("root", glob_root), anchored)
        for text in strings(value):
            glob = re.sub(r"(?:^|\s)#.*", "", text).strip()
            mark = "!" * ((len(glob) - len(glob := glob.lstrip("!"))) % 2)
            glob, from_project = re.subn(PROJECT_FOLDER, "/", glob)
            # One that starts with `**` holds everywhere, wherever it is written.
            folder = (
                self.project
                if from_project or glob.startswith("**")
                else root or _folder_for(self.layer.origin)
            )
            while glob.startswith(("../", "/../")):
                folder, glob = os.path.dirname(folder), glob.lstrip("/")[2:]
            glob = re.sub(r"(?<![!+*\\])([@?]?)\(([^()]*)\)", _as_braces, glob)
            glob = re.sub(r"\{(\w)\.\.(\w)\}", r"[\1-\2]", glob)
            yield folder, mark + "/" * (anchored and not glob.startswith("./")) + glob


def _as_braces(group: re.Match[str]) -> str:
    choices = group[2].split("|") + [""] * (group[1] == "?")
    # Without a choice, it may also be a folder such as `(admin)`.
    return "{" + ",".join(choices if len(choices) > 1 else [group[2], group[0]]) + "}"


class CspellConfig(Layer):
    """A config with those that it imports. Their tables share dictionaries and named patterns."""

    def __init__(self, path: str) -> None:
        super().__init__(path, peer="cspell")
        self.sections: list[Section] = []
        self.overriding: list[tuple[PathMatcher, Section]] = []
        self._ignore_paths: list[tuple[str, str]] = []
        self.files: list[tuple[str, str]] = []
        self.packages: list[str] = []
        self._visited: set[str] = set()

    def load(self, path: str, config: dict[str, Any], project: str, reader: Reader) -> None:
        self._visited.add(path)
        file = ConfigSource(path, project, self.notices, reader)
        for name in strings(config.get("import")):
            imported = self._locate(file, name)
            if imported and imported not in self._visited:
                self.load(imported, parse(imported, reader.text(imported), self), project, reader)
        root = config.get("globRoot")
        self.sections.append(Section(file, config))
        # cspell's command takes no exception to these.
        self._ignore_paths += (it for it in file.globs(config.get("ignorePaths"), root) if it[1][:1] != "!")
        self.exclude = [Globs(self, self._ignore_paths)]
        self.files += file.globs(config.get("files"), root, anchored=True)
        for table in tables(config.get("overrides")):
            self.overriding.append(
                (Globs(self, file.globs(table.get("filename"), root)), Section(file, table))
            )

    def _locate(self, file: ConfigSource, name: str) -> str | None:
        name = file.resolve(name)
        if name.startswith(".") or os.path.isfile(file.layer.resolve(name)):
            return named_file(file.layer, name, file.reader)
        # A team's shared config is read where npm put it. cspell's own packages hold compiled dictionaries.
        folder = file.layer.folder
        while not name.startswith("@cspell/") and os.path.dirname(folder) != folder:
            installed = os.path.normpath(os.path.join(folder, "node_modules", name))
            for path in (
                installed,
                os.path.join(installed, "cspell-ext.json"),
                os.path.join(installed, "cspell.json"),
            ):
                if os.path.isfile(path):
                    return path
            folder = os.path.dirname(folder)
        self.packages.append(name.removesuffix("/cspell-ext.json"))
        return None

    def stacked_on(self, outer: Sequence[Layer]) -> list[Layer]:
        above = [config for layer in outer if isinstance(layer, CspellStack) for config in layer.configs]
        return [
            *(layer for layer in outer if not isinstance(layer, CspellStack)),
            CspellStack([*above, self]),
        ]

    def all_sections(self) -> list[Section]:
        sections = [*self.sections, *(section for _, section in self.overriding)]
        return [*sections, *(inner for section in sections for inner in section.by_language)]


class CspellStack(Layer):
    """cspell merges a folder's config with the project's, so each may use what the other defines."""

    def __init__(self, configs: list[CspellConfig]) -> None:
        super().__init__(configs[-1].origin, peer="cspell")
        self.configs = configs
        self.notices = [notice for config in configs for notice in config.notices]
        self._sections = [section for config in configs for section in config.sections]
        self._all_sections = [section for config in configs for section in config.all_sections()]
        self._overrides = ByPath([pair for config in configs for pair in config.overriding])
        files = [glob for config in configs for glob in config.files]
        self._files = Globs(self, files) if files else None
        self._uses_languages = any(section.by_language for section in self._all_sections)
        self._settled: dict[object, list[Layer] | None] = {}
        self._note_what_is_lost(configs[-1])

    def _note_what_is_lost(self, nearest: CspellConfig) -> None:
        named = {
            name: sources for section in self._all_sections for name, sources in section.patterns.items()
        }
        defined = {name for section in self._all_sections for name in section.dictionaries}
        sections = nearest.all_sections()
        for key in ("ignoreRegExpList", "includeRegExpList"):
            readable_patterns(self, _sources(_gathered(sections, key), named), _translate)
        wanted = [
            name for name in _gathered(sections, "dictionaries") if name[:1] != "!" and name not in defined
        ]
        pass_over(self, "cspell's own dictionaries", [name for name in wanted if not _is_english(name)])
        pass_over(self, "the packages", nearest.packages)
        languages = _listed(_gathered(nearest.sections, "language")[-1:], "-")
        if languages and not any(map(_is_english, languages)):
            self.notices.append(f"{self.origin}: its `language` is not English, so its files are skipped")
        elif len(languages) == 1 and languages[0] not in ("*", "en", "en-us", "enus"):
            pass_over(
                self, "`language`, under which cspell accepts many US spellings; se-lint's `locale` is strict"
            )
        else:
            pass_over(self, "the languages", [name for name in languages if not _is_english(name)])

    def _for_file(self, path: str) -> list[Layer] | None:
        """None if cspell does not check the file."""
        overrides = tuple(self._overrides.matching(path))
        kinds = (file_type_of(path), os.path.splitext(path)[1][1:].lower()) if self._uses_languages else ()
        if (overrides, kinds) not in self._settled:
            self._settled[overrides, kinds] = self._settle([*self._sections, *overrides], list(kinds))
        return self._settled[overrides, kinds]

    def _settle(self, sections: list[Section], file_types: list[str]) -> list[Layer] | None:
        def last(key: str, default: object = None) -> Any:
            return next(
                (section.table[key] for section in reversed(sections) if key in section.table), default
            )

        locales = _listed(last("language", "en"))
        language_ids = [_file_type(name) for name in _listed(last("languageId"), "!")] or file_types
        sections += [
            inner for it in sections for inner in it.by_language if inner.suits(language_ids, locales)
        ]
        # Each `!` before a name turns it round, and the entry with the most decides.
        marks = {
            name.lstrip("!"): name.count("!") for name in sorted(_gathered(sections, "dictionaries"), key=len)
        }
        enabled = [name for name, count in marks.items() if count % 2 == 0]
        english = {_listed(name)[0] for name in (*locales, *enabled) if _is_english(name)}
        if last("enabled") in (False, "false") or not english:
            return None
        layer = Layer(self.origin, peer="cspell")
        # With any other language, cspell's dictionaries for code and US English let "color" pass.
        layer.locale = (
            "en-US" if locales == ["enus"] and english == {"enus"} else "en" if last("language") else None
        )
        defined = {name: words for section in sections for name, words in section.dictionaries.items()}
        named = {name: sources for section in sections for name, sources in section.patterns.items()}

        def patterns(entries: list[str]) -> list[str]:
            return readable_patterns(Layer(""), _sources(entries, named), _translate)

        layer.ignore_patterns = patterns(_gathered(sections, "ignoreRegExpList"))
        layer.include_patterns = patterns(strings(last("includeRegExpList")))
        if (shortest := str(last("minWordLength"))).isdecimal() and 1 < int(shortest) < 100:
            layer.word_patterns.append(rf"^.{{1,{int(shortest) - 1}}}$")
        layer.named_patterns = {name: tuple(patterns([name])) for name in named}
        layer.named_words = {
            name: tuple(defined[name].accepted.words) for name in defined if name not in enabled
        }
        lists = [*(defined[name] for name in enabled if name in defined), *(it.words for it in sections)]
        ranked = [
            *(it.accepted for it in lists),
            *(it.flagged for it in lists),
            *(it.ignored for it in lists),
        ]
        return [self, layer, *(part for part in ranked if part.words or part.forbidden)]

    def layers_for(self, path: str) -> Sequence[Layer]:
        return self._for_file(path) or (self,)

    def excluded_by(self, path: str, is_folder: bool) -> str | None:
        for config in self.configs:
            if config.excluded_by(path, is_folder):
                return config.origin
        is_checked = is_folder or (self._for_file(path) and (not self._files or self._files.matches(path)))
        return None if is_checked else self.configs[0].origin

    def parts(self) -> list[Layer]:
        lists = (words for it in self._all_sections for words in (it.words, *it.dictionaries.values()))
        return [part for words in lists for part in (words.accepted, words.ignored)]


def _gathered(sections: Iterable[Section], key: str) -> list[str]:
    return [entry for section in sections for entry in strings(section.table.get(key))]


def _listed(value: object, kept: str = "") -> list[str]:
    """Locales or language ids, in lower case and with no punctuation but `*` and `kept`."""
    names = re.split(r"[\s,;|]+", ",".join(strings(value)).lower())
    return [re.sub(rf"[^a-z0-9*{kept}]", "", name) for name in names if name]


def _is_english(name: str) -> bool:
    return bool(re.fullmatch(r"(?i)\*|en(?:[-_]?(?:us|gb|ca|au)\b.*)?", name))


def _file_type(language_id: str) -> str:
    return file_type_of_language(language_id) or language_id


def _sources(entries: list[str], named: dict[str, list[str]]) -> Iterator[str]:
    """With each name replaced by what it stands for, which may be further names."""
    seen: set[str] = set()
    pending = entries[::-1]
    while pending:
        if (entry := pending.pop()) not in seen:
            seen.add(entry)
            if entry.lower() in named and named[entry.lower()] != [entry]:
                pending += reversed(named[entry.lower()])
            else:
                yield entry


def _translate(source: str) -> str:
    return CSPELL_PATTERNS[source.lower()] if source.lower() in CSPELL_PATTERNS else from_javascript(source)


def _folder_for(path: str) -> str:
    folder = os.path.dirname(path)
    return os.path.dirname(folder) if os.path.basename(folder) in CSPELL_FOLDERS else folder


def read(path: str, text: str, reader: Reader) -> Iterator[Layer]:
    config = CspellConfig(path)
    config.load(path, parse(path, text, config), _folder_for(path), reader)
    yield config


def parse(path: str, text: str, layer: Layer) -> dict[str, Any]:
    if path.endswith(("js", "ts")):
        layer.notices.append(f"{path}: passed over, because se-lint runs no code from a project")
        return {}
    if path.endswith(".toml"):
        return parse_toml(path, text)
    if path.endswith((".yaml", ".yml")):
        return table_at(parse_yaml(path, text))
    # Comments and trailing commas go, and line ends stay, so that an error names the right line.
    comments = JSON_STRING + r"|//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)"
    text = re.sub(comments, lambda match: match[1] or "\n" * match[0].count("\n"), text)
    text = re.sub(JSON_STRING + r"|,(?=\s*[]}])", lambda match: match[1] or "", text)
    try:
        config = json.loads(text) if text.strip() else {}
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", error)
        raise SeLintError(f"{path}:{getattr(error, 'lineno', 1)}: not valid JSON: {reason}") from None
    if os.path.basename(path) == EDITOR_SETTINGS:
        return _from_editor(table_at(config))
    return table_at(config, "cspell") if os.path.basename(path) == "package.json" else table_at(config)


def _from_editor(settings: dict[str, Any]) -> dict[str, Any]:
    config = {key: settings[f"cSpell.{key}"] for key in sorted(EDITOR_KEYS) if f"cSpell.{key}" in settings}
    for name, entry in table_at(settings, "cSpell.customDictionaries").items():
        config["dictionaries"] = [*strings(config.get("dictionaries")), "!" * (entry is False) + name]
        if isinstance(entry, dict):
            # Its path is relative to the workspace, not to .vscode.
            paths = [it if it[:1] in "$~/" else "${root}/" + it for it in strings(entry.get("path"))]
            definitions = tables(config.get("dictionaryDefinitions"))
            config["dictionaryDefinitions"] = [*definitions, {"name": name, "path": paths}]
    return config
