"""Reads a config of cspell."""

import json
import os
import re
from collections.abc import Iterator
from typing import Any

from se_lint.config.layers import Layer, Reader, locale_named
from se_lint.config.own import parse_toml
from se_lint.config.peers import CSPELL_FOLDERS, EDITOR_SETTINGS
from se_lint.config.peers.values import (
    named_file,
    path_patterns,
    readable_patterns,
    strings,
    table_at,
    tables,
)
from se_lint.engine.suppression import js_pattern
from se_lint.errors import SeLintError

EDITOR_KEYS = ("cSpell.words", "cSpell.ignoreWords", "cSpell.ignorePaths", "cSpell.ignoreRegExpList")
JSON_STRING = r'("(?>\\.|[^"\\])*+")'


def read(path: str, text: str, reader: Reader) -> Iterator[Layer]:
    folder = os.path.dirname(path)
    if os.path.basename(folder) in CSPELL_FOLDERS:
        folder = os.path.dirname(folder)
    return CspellConfig(folder, reader).read(path, text)


class CspellConfig:
    """A config with those that it imports, which share their dictionaries and named patterns."""

    def __init__(self, folder: str, reader: Reader) -> None:
        self.folder = folder
        self.reader = reader
        self.visited: set[str] = set()
        self.dictionaries: dict[str, tuple[Layer, dict[str, Any]]] = {}
        self.patterns: dict[str, list[str]] = {}

    def read(self, path: str, text: str) -> Iterator[Layer]:
        self.visited.add(path)
        top = Layer(path)
        if path.endswith(("js", ".ts")):
            top.notices.append(f"{path}: passed over, because se-lint runs no code from a project")
            yield top
            return
        config = _parse(path, text)
        for name in strings(config.get("import")):
            # The others are npm packages, mostly dictionaries of languages.
            is_local = name.startswith(".") or os.path.isfile(top.resolve(name))
            imported = named_file(top, name, self.reader) if is_local else None
            if imported and imported not in self.visited:
                yield from self.read(imported, self.reader.text(imported))
        glob_root = config.get("globRoot")
        folder = (
            top.resolve(glob_root) if isinstance(glob_root, str) and "$" not in glob_root else self.folder
        )
        top.exclude.append(path_patterns(top, folder, _globs(config.get("ignorePaths"))))
        yield self.fill(top, config)
        for override in tables(config.get("overrides")):
            files = path_patterns(top, folder, _globs(override.get("filename")))
            if override.get("enabled") in (False, "false"):
                top.exclude.append(files)
            yield self.fill(Layer(path, files), override)
        # Its language ids are not our file types, so their words are accepted everywhere.
        for language in tables(config.get("languageSettings")):
            wanted = ("words", "ignoreWords", "dictionaries", "dictionaryDefinitions")
            yield self.fill(Layer(path), {key: language.get(key) for key in wanted})

    def fill(self, layer: Layer, table: dict[str, Any]) -> Layer:
        for definition in tables(table.get("dictionaryDefinitions")):
            self.dictionaries[str(definition.get("name"))] = layer, definition
        for definition in tables(table.get("patterns")):
            self.patterns[str(definition.get("name"))] = strings(definition.get("pattern"))
        _add_lists(layer, table)
        for name in strings(table.get("dictionaries")):
            if name in self.dictionaries:
                owner, definition = self.dictionaries[name]
                _add_lists(layer, definition)
                for file in strings(definition.get("path")):
                    self.add_dictionary(layer, owner, file)
        sources = [
            source
            for entry in strings(table.get("ignoreRegExpList"))
            for source in self.patterns.get(entry, [entry])
        ]
        layer.ignore_patterns = readable_patterns(layer, map(js_pattern, sources))
        layer.locale = locale_named(table.get("language"))
        return layer

    def add_dictionary(self, layer: Layer, owner: Layer, file: str) -> None:
        if file.endswith((".gz", ".trie", ".btrie")):
            layer.notices.append(f"{owner.origin}: passed over `{file}`, which is a compiled dictionary")
        elif path := named_file(owner, file, self.reader):
            _add_entries(layer, self.reader.entries(path), path)


def _globs(value: object) -> list[str]:
    """A glob may stand in an object, and may write a choice as `@(a|b)` or `+(a|b)`."""
    globs = strings(value) + [glob for table in tables(value) for glob in strings(table.get("glob"))]
    choice = r"[@+]?\(([^()|]*\|[^()]*)\)"
    return [re.sub(choice, lambda match: "{" + match[1].replace("|", ",") + "}", glob) for glob in globs]


def _add_lists(layer: Layer, table: dict[str, Any]) -> None:
    for key in ("words", "userWords", "ignoreWords"):
        _add_entries(layer, strings(table.get(key)), layer.origin)
    _add_entries(layer, ["!" + entry for entry in strings(table.get("flagWords"))], layer.origin)


def _add_entries(layer: Layer, entries: list[str], origin: str) -> None:
    for entry in entries:
        if entry.startswith("!"):
            word, *replacements = re.split("->|[:,]", entry[1:])
            layer.forbid(word, replacements)
    accepted = (entry for entry in entries if not entry.startswith("!"))
    layer.accept((word.strip("~+*") for entry in accepted for word in entry.split()), origin)


def _parse(path: str, text: str) -> dict[str, Any]:
    if path.endswith(".toml"):
        return parse_toml(path, text)
    if path.endswith((".yaml", ".yml")):
        return table_at(_parse_yaml(path, text))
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
        settings = table_at(config).items()
        return {key.removeprefix("cSpell."): value for key, value in settings if key in EDITOR_KEYS}
    return table_at(config, "cspell") if os.path.basename(path) == "package.json" else table_at(config)


def _parse_yaml(path: str, text: str) -> object:
    import yaml

    # This loader reads every value as a string, as it must: a list of words may hold `null` or `on`.
    try:
        return yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        reason = getattr(error, "problem", None) or "it cannot be read"
        raise SeLintError(f"{path}:{line}: not valid YAML: {reason}") from None
