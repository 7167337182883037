"""Reads a config of typos."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from se_lint.config.layers import Layer, Reader, locale_named
from se_lint.config.own import parse_toml
from se_lint.config.patterns import POSIX_CLASSES, GlobIndex
from se_lint.config.peers.values import pass_over, path_patterns, readable_patterns, strings, table_at
from se_lint.storage import read_text

CARRIED_OVER = {
    *("extend-exclude", "ignore-hidden", "extend-glob", "check-file", "locale", "extend-words"),
    *("extend-identifiers", "extend-ignore-re", "extend-ignore-words-re", "extend-ignore-identifiers-re"),
}
# Keys with the value, if there is one, at which they ask for nothing that se-lint does not do.
HARMLESS = {
    **dict.fromkeys(["ignore-files", "ignore-dot", "ignore-vcs", "ignore-global", "ignore-parent"], (True,)),
    **{"binary": (False,), "check-filename": (True,)},
    **dict.fromkeys(["unicode", "ignore-hex", "identifier-leading-digits"], (True, False)),
}
# Rust's escapes, where Python's `regex` spells the same thing differently.
ESCAPES = {
    **dict.fromkeys([r"\<", r"\b{start}"], r"\b(?=\w)"),
    **dict.fromkeys([r"\>", r"\b{end}"], r"\b(?<=\w)"),
    r"\b{start-half}": r"(?<!\w)",
    r"\b{end-half}": r"(?!\w)",
    r"\z": r"\Z",
    "(?<": "(?P<",
}
TOKEN = (
    r"(?s)\\[xuU]\{[0-9A-Fa-f]{1,6}\}|\\b\{[a-z-]+\}|\\."
    r"|\[:\w+:\]|\[\^?\]?|&&|--|~~|\(\?<(?=\w)|\(\?[a-zA-Z-]+[:)]|."
)


class TyposConfig(Layer):
    """Each file has at most one type, whose table is laid over the default one."""

    def __init__(self, path: str, config: dict[str, Any], folder: str) -> None:
        super().__init__(path, peer="typos")
        files, default = table_at(config, "files"), table_at(config, "default")
        hidden = [".*"] if files.get("ignore-hidden") is True else []
        if excluded := hidden + strings(files.get("extend-exclude")):
            self.exclude.append(path_patterns(self, folder, excluded))
        self._note_the_rest(files)
        self._fill(self, default)
        self._checks = default.get("check-file") is not False
        self._types: dict[str, tuple[Layer, bool]] = {}
        self._added: list[tuple[str, str]] = []
        for name in table_at(config, "type"):
            table = table_at(config, "type", name)
            self._types[name] = (
                self._fill(Layer(path, peer="typos"), table),
                table.get("check-file", self._checks),
            )
            globs = strings(table.get("extend-glob"))
            self._added += ((glob, name) for glob in globs)
            if not globs and name not in _built_in_types():
                pass_over(self, "the unknown file type", [name])
        self._by_name: dict[str, str | None] = {}
        self._close = self._index(self._types)
        self._all: GlobIndex[str] | None = None

    def _fill(self, layer: Layer, table: dict[str, Any]) -> Layer:
        for word, value in table_at(table, "extend-words").items():
            if str(value).lower() == word.lower():
                layer.accept([word])
            # typos splits text into runs of letters, so no other key can match.
            elif word.isalpha():
                layer.forbid(word, strings(value))
        names = table_at(table, "extend-identifiers")
        layer.accept(name for name, value in names.items() if name == value)
        pass_over(self, "the corrections of the names", (name for name in names if name != names[name]))
        layer.locale = locale_named(table.get("locale"))
        if "locale" in table and not layer.locale:
            pass_over(self, "the locale", [str(table["locale"])])
        layer.ignore_patterns, layer.word_patterns, layer.name_patterns = (
            readable_patterns(self, strings(table.get(f"extend-ignore{what}-re")), from_rust)
            for what in ("", "-words", "-identifiers")
        )
        self._note_the_rest(table)
        return layer

    def _note_the_rest(self, table: dict[str, Any]) -> None:
        rest = (key for key in table if key not in CARRIED_OVER and table[key] not in HARMLESS.get(key, ()))
        pass_over(self, "typos'", rest)

    def _index(self, names: Iterable[str]) -> GlobIndex[str]:
        """The globs of these types, with the one that wins first: the most literal, and then the last."""
        globs = [(glob, name) for name in names for glob in _built_in_types().get(name, ())] + self._added
        globs.sort(key=lambda pair: [("*" not in part, part) for part in reversed(pair[0].split("."))])
        # typos tries a glob on the file's name alone.
        parsed = ((path_patterns(self, self.folder, [glob]).globs, name) for glob, name in reversed(globs))
        return GlobIndex([(glob, name) for choices, name in parsed for glob in choices])

    def _type_of(self, path: str) -> tuple[Layer, bool] | None:
        name = path.rpartition(os.sep)[2]
        if name not in self._by_name:
            found = _first_match(self._close, name)
            if found:
                self._all = self._all or self._index(_built_in_types())
                found = _first_match(self._all, name)
            self._by_name[name] = found
        return self._types.get(self._by_name[name] or "")

    def layers_for(self, path: str) -> Sequence[Layer]:
        of_type = self._types and self._type_of(path)
        return (self, of_type[0]) if of_type else (self,)

    def excluded_by(self, path: str, is_folder: bool) -> str | None:
        of_type = self._types and not is_folder and self._type_of(path)
        is_checked = is_folder or (of_type[1] if of_type else self._checks)
        return super().excluded_by(path, is_folder) if is_checked else self.origin

    def parts(self) -> list[Layer]:
        return [self, *(layer for layer, _ in self._types.values())]


def _first_match(index: GlobIndex[str], name: str) -> str | None:
    text = f"/{name}/"
    for glob, file_type in index.candidates(text):
        if glob.longest in text and glob.matches(text):
            return file_type
    return _first_match(index, name[:-3]) if name.endswith(".in") else None


@cache
def _built_in_types() -> dict[str, list[str]]:
    lines = read_text(os.path.join(os.path.dirname(__file__), "typos-types.txt")).splitlines()
    rows = (line.partition(": ") for line in lines if not line.startswith("#"))
    return {name: globs.split(", ") for name, _, globs in rows}


def read(path: str, text: str, reader: Reader) -> Iterator[Layer]:
    if config := parse(path, text):
        yield TyposConfig(path, config, os.path.dirname(path))


def parse(path: str, text: str) -> dict[str, Any]:
    config, name = parse_toml(path, text), os.path.basename(path)
    if name == "Cargo.toml":
        in_workspace = table_at(config, "workspace", "metadata", "typos")
        return in_workspace or table_at(config, "package", "metadata", "typos")
    return table_at(config, "tool", "typos") if name == "pyproject.toml" else config


def from_rust(pattern: str) -> str:
    """The same pattern for Python's `regex`, which lacks the flag R: with it, `$` also stands before a CR."""
    pieces = []
    # The flags in force in each open group, and how many character classes are open.
    flags: list[set[str]] = [set()]
    depth = 0
    has_sets = False
    for token in re.findall(TOKEN, pattern):
        if token[0] == "\\" and token[1:3] in ("x{", "u{", "U{"):
            token = rf"\U{token[3:-1]:0>8}"
        elif token.startswith("[:"):
            token = POSIX_CLASSES.get(token[2:-2], token) if depth else token
        elif token[0] == "[" or depth:
            has_sets |= depth > 0 and (token[0] == "[" or token in ("&&", "--", "~~"))
            depth += (token[0] == "[") - (token == "]")
        elif token.startswith("(?") and token != "(?<":
            on, _, off = token[2:-1].partition("-")
            flags += [flags[-1]] if token[-1] == ":" else []
            flags[-1] = flags[-1].union(on).difference(off)
            letters = re.sub("[Ru]", "", token[2:-1]).rstrip("-")
            token = f"(?{letters}{token[-1]}" if letters or token[-1] == ":" else ""
        elif token[0] == "(":
            flags.append(flags[-1])
        elif token == ")" and len(flags) > 1:
            flags.pop()
        elif token == "$":
            token = r"\Z" if "m" not in flags[-1] else r"(?=\r?$)" if "R" in flags[-1] else "$"
        pieces.append(token if depth else ESCAPES.get(token, token))
    # Only version 1 of its syntax has classes within classes.
    return "(?V1)" * has_sets + "".join(pieces)
