"""Reads a config of codespell."""

import fnmatch
import re
from collections.abc import Iterator
from typing import Any

from se_lint.config.layers import Layer, Reader
from se_lint.config.own import parse_toml
from se_lint.config.patterns import PathMatcher
from se_lint.config.peers.values import named_file, pass_over, readable_patterns, strings, table_at
from se_lint.errors import SeLintError
from se_lint.text.lines import split_lines

CARRIED_OVER = {
    *("ignore-words-list", "ignore-words", "dictionary", "builtin", "skip", "exclude-file"),
    *("ignore-regex", "ignore-multiline-regex", "ignore-sic"),
}
# They choose how codespell runs, or concern URLs, hidden files and paths, which have rules of their own.
NO_BEARING = {
    *("write-changes", "interactive", "summary", "count", "quiet-level", "enable-colors", "disable-colors"),
    *("context", "before-context", "after-context", "hard-encoding-detection", "stdin-single-line"),
    *("check-hidden", "check-filenames", "uri-regex", "uri-ignore-words-list", "config", "toml"),
}
BEFORE_SIC = r"""(?i)\w(?=["'’”)\s]*+\[sic\])"""


class Skips(PathMatcher):
    """Shell patterns, whose `*` crosses folders. codespell tries each on a name, and on the path as typed."""

    def __init__(self, folder: str, patterns: list[str]) -> None:
        super().__init__(folder)
        patterns = [pattern.rstrip("/") for pattern in patterns]
        # It walks the folder `.`, so the path starts with `./`. From a hook it does not.
        dotted = [pattern for pattern in patterns if pattern.startswith(("./", "*", "?"))]
        self._plain, self._dotted = (
            re.compile("|".join(map(fnmatch.translate, some)) or "(?!)").match for some in (patterns, dotted)
        )

    def decide(self, relative: str, is_folder: bool) -> bool:
        name = relative.rpartition("/")[2]
        return bool(self._plain(name) or self._plain(relative) or self._dotted("./" + relative))


def read(path: str, text: str, reader: Reader) -> Iterator[Layer]:
    if options := parse(path, text):
        yield layer_of(path, options, reader)


def parse(path: str, text: str) -> dict[str, Any]:
    if path.endswith(".toml"):
        table = table_at(parse_toml(path, text), "tool", "codespell")
        return {key: value for key, value in table.items() if value is not False}
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    try:
        parser.read_file(split_lines(text))
    except (configparser.Error, AttributeError) as error:
        raise SeLintError(f"{path}:{getattr(error, 'lineno', 1)}: not a valid INI file") from None
    return dict(parser["codespell"]) if parser.has_section("codespell") else {}


def layer_of(path: str, options: dict[str, Any], reader: Reader) -> Layer:
    layer = Layer(path, peer="codespell")

    def listed(key: str) -> list[str]:
        items = re.split("[,\n]", ",".join(strings(options.get(key))))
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
    if skips := listed("skip"):
        layer.exclude.append(Skips(layer.folder, skips))
    layer.line_patterns = readable_patterns(layer, strings(options.get("ignore-regex")))
    multiline = strings(options.get("ignore-multiline-regex"))
    layer.ignore_patterns = readable_patterns(layer, multiline, lambda source: source and f"(?s){source}")
    if "ignore-sic" in options:
        layer.line_patterns.append(BEFORE_SIC)
    for file in files("exclude-file"):
        layer.ignored_lines.update(line.rstrip() for line in split_lines(reader.text(file)))
    builtin = listed("builtin")
    if {"en-GB_to_en-US", "all"} & set(builtin):
        layer.locale = "en-US"
    pass_over(
        layer, "codespell's lists", (it for it in builtin if it not in ("clear", "rare", "en-GB_to_en-US"))
    )
    pass_over(layer, "codespell's", (key for key in options if key not in CARRIED_OVER | NO_BEARING))
    return layer
