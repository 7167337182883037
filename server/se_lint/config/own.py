"""Reads se-lint's own config: se-lint.toml, or [tool.se-lint] in pyproject.toml."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import Any

from se_lint.config.layers import LOCALES, Layer, Reader, is_chance, locale_named
from se_lint.config.patterns import ByPath, PathPatterns
from se_lint.engine.user_patterns import PatternError, pattern_fault
from se_lint.errors import SeLintError
from se_lint.findings import Severity
from se_lint.rules.table import RULES
from se_lint.text.filetypes import file_type_of_language
from se_lint.text.languages import LANGUAGES
from se_lint.text.spans import Kind

KINDS = {
    "prose": Kind.PROSE,
    "comments": Kind.COMMENT,
    "doc-comments": Kind.DOC_COMMENT,
    "strings": Kind.STRING,
    "names": Kind.NAME,
}
SHARED_KEYS = [
    "words",
    "word-files",
    "forbidden",
    "preferred",
    "locale",
    "min-confidence",
    "ignore-patterns",
    "rules",
    "check",
]
TOP_KEYS = [
    *SHARED_KEYS,
    "exclude",
    "file-types",
    "glossary",
    "glossary-files",
    "thesauri",
    "baseline",
    "import-peers",
    "overrides",
]
TYPE_NAMES = {str: "a string", bool: "true or false", list: "a list", dict: "a table"}

# The keys and list positions that lead to a value.
Where = tuple[str | int, ...]


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that is none of the known ones."""
    from difflib import get_close_matches

    known = list(known)
    wanted = name.lower().replace("_", "-")
    close = get_close_matches(wanted, known, 1) or [key for key in known if key in wanted or wanted in key]
    advice = f"did you mean `{close[0]}`?" if close else "choose from " + ", ".join(known)
    return f"unknown {what} `{name}`; {advice}"


def parse_toml(path: str, text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(re.sub(r"\r(?!\n)", "\n", text))
    except RecursionError:
        raise SeLintError(f"{path}:1: not valid TOML: it is nested too deeply") from None
    except ValueError as error:
        reason, _, place = str(error).rpartition(" (at ")
        line = re.match(r"line (\d+)", place)
        number = line[1] if line else text.rstrip().count("\n") + 1
        raise SeLintError(f"{path}:{number}: not valid TOML: {reason or error}") from None


def read_config(path: str, text: str, reader: Reader) -> Layer | None:
    """None for a pyproject.toml that has no table of ours."""
    is_pyproject = os.path.basename(path) == "pyproject.toml"
    document = parse_toml(path, text)
    config = ConfigFile(path, text, reader)
    tools = document.get("tool")
    if isinstance(tools, dict):
        if "se-lint" in tools:
            return config.layer(tools["se-lint"], ("tool", "se-lint"))
        for near_miss in sorted({"se_lint", "selint"} & set(tools)):
            raise config.error(("tool", near_miss), unknown("table", near_miss, ["se-lint"]))
    return None if is_pyproject else config.layer(document, ())


class ConfigFile:
    def __init__(self, path: str, text: str, reader: Reader) -> None:
        self.path = path
        self.text = text
        self.reader = reader

    def layer(self, table: object, where: Where) -> Layer:
        top = self.table(table, where, TOP_KEYS)
        layer = Layer(self.path)
        self.read_shared(layer, top, where)
        if "exclude" in top:
            layer.exclude.append(self.patterns(top["exclude"], (*where, "exclude")))
        layer.thesauri = self.files(layer, top.get("thesauri", []), (*where, "thesauri"))
        if top.get("glossary") or top.get("glossary-files"):
            self.read_glossary(layer, top, where)
        if "baseline" in top:
            layer.baseline = layer.resolve(self.typed(top["baseline"], str, (*where, "baseline")))
        if "import-peers" in top:
            layer.import_peers = self.typed(top["import-peers"], bool, (*where, "import-peers"))
        overrides = self.file_types(top.get("file-types", {}), (*where, "file-types"))
        for number, entry in enumerate(self.typed(top.get("overrides", []), list, (*where, "overrides"))):
            here = (*where, "overrides", number)
            override = self.table(entry, here, ["paths", *SHARED_KEYS])
            if "paths" not in override:
                raise self.error(here, "an override needs `paths`")
            overrides.append((self.patterns(override["paths"], (*here, "paths")), Layer(self.path)))
            self.read_shared(overrides[-1][1], override, here)
        layer.overrides = ByPath(overrides)
        return layer

    def file_types(self, value: object, where: Where) -> list[tuple[PathPatterns, Layer]]:
        overrides = []
        for pattern, name in self.table(value, where, None).items():
            layer = Layer(self.path)
            layer.file_type = file_type_of_language(self.typed(name, str, (*where, pattern)))
            if not layer.file_type:
                raise self.error((*where, pattern), unknown("file type", name, LANGUAGES))
            overrides.append((self.patterns([pattern], (*where, pattern)), layer))
        return overrides

    def read_glossary(self, layer: Layer, table: dict[str, Any], where: Where) -> None:
        from se_lint.config.glossary import Glossary

        glossary = Glossary()
        position = self.position((*where, "glossary"))
        line = self.text.count("\n", 0, position) + 1
        for entry in self.strings(table.get("glossary", []), (*where, "glossary")):
            # An entry that is written with escapes is put on the line of the one before.
            if (found := self.text.find(entry, position)) >= 0:
                line += self.text.count("\n", position, found)
                position = found
            glossary.read(entry, self.path, line)
            if found >= 0:
                line, position = line + entry.count("\n"), found + len(entry)
        for path in self.files(layer, table.get("glossary-files", []), (*where, "glossary-files")):
            glossary.read(self.reader.text(path), path)
        layer.glossary = glossary.layer()

    def read_shared(self, layer: Layer, table: dict[str, Any], where: Where) -> None:
        def items(key: str, kind: type, known: Iterable[str] | None = None) -> Iterator[tuple[str, Any]]:
            for name, value in self.table(table.get(key, {}), (*where, key), known).items():
                yield name, self.typed(value, kind, (*where, key, name))

        layer.accept(self.strings(table.get("words", []), (*where, "words")))
        for path in self.files(layer, table.get("word-files", []), (*where, "word-files")):
            layer.accept(self.reader.entries(path), path)
        for word, replacement in items("forbidden", str):
            layer.forbid(word, [replacement])
        layer.prefer(items("preferred", str))
        layer.kinds = {KINDS[name]: wanted for name, wanted in items("check", bool, KINDS)}
        for rule, severity in items("rules", str, RULES):
            if severity not in [*Severity, "off"]:
                raise self.error((*where, "rules", rule), unknown("severity", severity, [*Severity, "off"]))
            layer.rules[rule] = None if severity == "off" else Severity(severity)
        if "locale" in table:
            locale = self.typed(table["locale"], str, (*where, "locale"))
            layer.locale = locale_named(locale)
            if not layer.locale:
                raise self.error(
                    (*where, "locale"),
                    f"unknown locale `{locale}`; choose from {', '.join(LOCALES.values())}",
                )
        if "min-confidence" in table:
            if not is_chance(table["min-confidence"]):
                raise self.error((*where, "min-confidence"), "must be a number from 0 to 1")
            layer.min_confidence = table["min-confidence"]
        for pattern in self.strings(table.get("ignore-patterns", []), (*where, "ignore-patterns")):
            if fault := pattern_fault(pattern):
                raise self.error((*where, "ignore-patterns"), f"cannot read the pattern `{pattern}`: {fault}")
            layer.ignore_patterns.append(pattern)

    def typed(self, value: object, kind: type, where: Where) -> Any:
        if not isinstance(value, kind):
            key = next(part for part in reversed(where) if isinstance(part, str))
            subject = f"each item of `{key}`" if isinstance(where[-1], int) else f"`{key}`"
            dotted = kind is str and isinstance(value, dict)
            advice = "; put a key that holds a dot in quotes" if dotted else ""
            raise self.error(where, f"{subject} must be {TYPE_NAMES[kind]}{advice}")
        return value

    def table(self, value: object, where: Where, known: Iterable[str] | None) -> dict[str, Any]:
        table: dict[str, Any] = self.typed(value, dict, where)
        for key in table:
            if known is not None and key not in known:
                misplaced = bool(where) and key in TOP_KEYS
                message = f"`{key}` belongs at the top, above any table"
                raise self.error((*where, key), message if misplaced else unknown("key", key, known))
        return table

    def strings(self, value: object, where: Where) -> list[str]:
        return [self.typed(item, str, (*where, 0)) for item in self.typed(value, list, where)]

    def patterns(self, value: object, where: Where) -> PathPatterns:
        try:
            return PathPatterns(os.path.dirname(self.path), self.strings(value, where))
        except PatternError as error:
            raise self.error(where, str(error)) from None

    def files(self, layer: Layer, value: object, where: Where) -> list[str]:
        paths = [layer.resolve(name) for name in self.strings(value, where)]
        for path in paths:
            if not os.path.isfile(path):
                self.reader.paths.append(path)
                raise self.error(where, f"no such file: {path}")
        return paths

    def error(self, where: Where, message: str) -> SeLintError:
        line = self.text.count("\n", 0, self.position(where)) + 1
        return SeLintError(f"{self.path}:{line}: {message}")

    def position(self, where: Where) -> int:
        """tomllib keeps no positions, so this follows the keys through the text."""
        text = re.sub(r"(?m)^[ \t]*#.*", lambda comment: " " * len(comment[0]), self.text)
        keys: list[str] = []
        for part in where:
            keys += [part] if isinstance(part, str) else keys[-1:] * part
        position = 0
        for key in keys:
            pattern = rf"""(?m)(?:^|[\[.{{,])[ \t]*["']?{re.escape(key)}["']?[ \t]*(?=[.=\]])"""
            if found := re.compile(pattern).search(text, position):
                position = found.end()
        return position
