"""Reads a config of typos."""

import os
import re
from collections.abc import Iterator
from typing import Any

from se_lint.config.layers import Layer, Reader, locale_named
from se_lint.config.own import parse_toml
from se_lint.config.peers.values import path_patterns, readable_patterns, strings, table_at

# The built-in types whose files do not simply end in the type's name.
TYPE_ENDINGS = {
    "asciidoc": "adoc,asciidoc",
    "c": "c,h",
    "cpp": "cc,cpp,cxx,h,hh,hpp,hxx",
    "csharp": "cs",
    "html": "htm,html",
    "js": "cjs,js,jsx,mjs,vue",
    "jupyter": "ipynb",
    "kotlin": "kt,kts",
    "markdown": "markdown,md,mdx",
    "md": "markdown,md,mdx",
    "py": "py,pyi",
    "python": "py,pyi",
    "ruby": "gemspec,rb",
    "rust": "rs",
    "sh": "bash,sh,zsh",
    "ts": "cts,mts,ts,tsx",
    "yaml": "yaml,yml",
}
# Rust's regular expressions, where Python spells the same thing differently.
CLASSES = {
    "[:alpha:]": "A-Za-z",
    "[:alnum:]": "0-9A-Za-z",
    "[:digit:]": "0-9",
    "[:xdigit:]": "0-9A-Fa-f",
    "[:lower:]": "a-z",
    "[:upper:]": "A-Z",
    "[:space:]": r"\s",
    "[:blank:]": r" \t",
    "[:word:]": r"\w",
    r"\z": r"\Z",
}
# Unicode's classes, as far as Latin letters go, which are all that se-lint judges.
UPPER, LOWER = "A-ZÀ-ÖØ-Þ", "a-zß-öø-ÿ"
PROPERTIES = {"L": f"{UPPER}{LOWER}Ā-ɏ", "Lu": UPPER, "Ll": LOWER, "N": r"\d", "Nd": r"\d"}
ESCAPE = r"\\p\{(?:L[ul]?|Nd?)\}|\\p[LN]|\\[xu]\{[0-9A-Fa-f]{1,6}\}"


def read(path: str, text: str, reader: Reader) -> Iterator[Layer]:
    config = parse_toml(path, text)
    name = os.path.basename(path)
    if name == "pyproject.toml":
        config = table_at(config, "tool", "typos")
    elif name == "Cargo.toml":
        in_workspace = table_at(config, "workspace", "metadata", "typos")
        config = in_workspace or table_at(config, "package", "metadata", "typos")
    top = Layer(path)
    top.exclude.append(
        path_patterns(top, top.folder, strings(table_at(config, "files").get("extend-exclude")))
    )
    _read_engine(top, table_at(config, "default"))
    yield top
    for file_type in table_at(config, "type"):
        table = table_at(config, "type", file_type)
        globs = [f"*.{ending}" for ending in TYPE_ENDINGS.get(file_type, file_type).split(",")]
        files = path_patterns(top, top.folder, globs + strings(table.get("extend-glob")))
        if table.get("check-file") is False:
            top.exclude.append(files)
        layer = Layer(path, files)
        _read_engine(layer, table)
        yield layer


def _read_engine(layer: Layer, table: dict[str, Any]) -> None:
    for word, value in table_at(table, "extend-words").items():
        if str(value).lower() == word.lower():
            layer.accept([word])
        else:
            layer.forbid(word, strings(value))
    layer.accept(name for name, value in table_at(table, "extend-identifiers").items() if name == value)
    layer.locale = locale_named(table.get("locale"))
    layer.ignore_patterns = readable_patterns(layer, map(_from_rust, strings(table.get("extend-ignore-re"))))
    for key in ("extend-ignore-words-re", "extend-ignore-identifiers-re"):
        layer.word_patterns += readable_patterns(layer, map(_from_rust, strings(table.get(key))))


def _from_rust(pattern: str) -> str:
    """Python takes flags only at the start, and has no R: with it, `$` also stands before a CR."""
    flags = set("".join(re.findall(r"(?<!\\)\(\?([imsxuR]+)\)", pattern)))
    pattern = re.sub(r"(?<!\\)\(\?[imsxuR]+\)", "", pattern)

    def respell(match: re.Match[str]) -> str:
        if match[0] == "$" and "R" in flags:
            return r"(?=\r?$)"
        if re.fullmatch(ESCAPE, match[0]):
            name = match[0][2:].strip("{}")
            return PROPERTIES[name] if match[0][1] == "p" else rf"\U{name:0>8}"
        return "(?P<" if match[0] == "(?<" else CLASSES.get(match[0], match[0])

    def respell_outside_class(match: re.Match[str]) -> str:
        if match[0].startswith("["):
            return re.sub(rf"{ESCAPE}|\\\\|\[:\w+:\]", respell, match[0])
        return f"[{respell(match)}]" if re.fullmatch(ESCAPE, match[0]) else respell(match)

    pattern = re.sub(
        ESCAPE + r"|\\.|\[(?>\[:\w+:\]|\\.|[^]])*+\]|\(\?<(?=\w)|\$", respell_outside_class, pattern
    )
    kept = "".join(sorted(flags - {"R", "u"}))
    return f"(?{kept}){pattern}" if kept else pattern
