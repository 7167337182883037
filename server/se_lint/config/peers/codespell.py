"""Reads a config of codespell."""

import re
from collections.abc import Iterator
from typing import Any

from se_lint.config.layers import Layer, Reader
from se_lint.config.own import parse_toml
from se_lint.config.peers.values import named_file, path_patterns, readable_patterns, strings, table_at
from se_lint.errors import SeLintError
from se_lint.text.lines import split_lines


def read(path: str, text: str, reader: Reader) -> Iterator[Layer]:
    is_toml = path.endswith(".toml")
    config = table_at(parse_toml(path, text), "tool", "codespell") if is_toml else _parse_ini(path, text)
    layer = Layer(path)

    def listed(key: str) -> list[str]:
        items = re.split("[,\n]", ",".join(strings(config.get(key))))
        return list(filter(None, (item.strip().strip('"') for item in items)))

    def files(key: str) -> Iterator[str]:
        return filter(None, (named_file(layer, name, reader) for name in listed(key) if name != "-"))

    layer.accept(word for item in listed("ignore-words-list") for word in item.split())
    for words in files("ignore-words"):
        layer.accept(reader.entries(words), words)
    for dictionary in files("dictionary"):
        for entry in reader.entries(dictionary):
            wrong, _, right = entry.partition("->")
            # What follows the last comma is a remark, and such a word is never fixed automatically.
            choices = right.split(",")[:-1] if "," in right else [right]
            layer.forbid(wrong, choices if len(choices) > 1 or "," not in right else [])
    layer.exclude.append(path_patterns(layer, layer.folder, listed("skip"), star_crosses_folders=True))
    layer.ignore_patterns = readable_patterns(
        layer,
        [f"(?m){pattern}" for pattern in strings(config.get("ignore-regex"))]
        + [f"(?s){pattern}" for pattern in strings(config.get("ignore-multiline-regex"))],
    )
    lines = [line.rstrip() for file in files("exclude-file") for line in split_lines(reader.text(file))]
    if any(lines):
        layer.ignore_patterns.append(rf"(?m)^(?:{'|'.join(map(re.escape, filter(None, lines)))})[ \t\r]*$")
    yield layer


def _parse_ini(path: str, text: str) -> dict[str, Any]:
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    try:
        parser.read_file(split_lines(text))
    except (configparser.Error, AttributeError) as error:
        raise SeLintError(f"{path}:{getattr(error, 'lineno', 1)}: not a valid INI file") from None
    return dict(parser["codespell"]) if parser.has_section("codespell") else {}
