"""Reads the options that the hooks of typos, codespell and cspell are given in .pre-commit-config.yaml."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator

from se_lint.config.layers import Layer, Reader
from se_lint.config.patterns import PathMatcher
from se_lint.config.peers import ALL_NAMES
from se_lint.config.peers.values import (
    named_file,
    parse_yaml,
    pass_over,
    readable_patterns,
    strings,
    table_at,
    tables,
)
from se_lint.engine.user_patterns import find_spans
from se_lint.errors import SeLintError

Arguments = dict[str, list[str]]

# For each tool, the long names of its short options.
SHORT_OPTIONS = {
    "codespell": {
        **{
            "L": "ignore-words-list",
            "I": "ignore-words",
            "S": "skip",
            "D": "dictionary",
            "x": "exclude-file",
        },
        **{"r": "regex", "f": "check-filenames", "q": "quiet-level"},
    },
    "typos": {"c": "config"},
    "cspell": {"c": "config", "e": "exclude"},
}


class HookExclude(PathMatcher):
    def __init__(self, folder: str, patterns: list[str]) -> None:
        super().__init__(folder)
        self._patterns = patterns

    def decide(self, relative: str, is_folder: bool) -> bool:
        return not is_folder and any(find_spans(pattern, relative) for pattern in self._patterns)


def read(path: str, text: str, reader: Reader) -> Iterator[Layer]:
    try:
        config = table_at(_parse_hooks(path, text))
    except SeLintError as error:
        broken = Layer(path, peer="pre-commit")
        broken.notices.append(f"{error}; passed over")
        yield broken
        return
    for hook in (
        hook for repository in tables(config.get("repos")) for hook in tables(repository.get("hooks"))
    ):
        tool = str(hook.get("id")).partition("-")[0]
        if tool in SHORT_OPTIONS and strings(hook.get("stages")) != ["commit-msg"]:
            layer = Layer(path, peer=tool)
            layer.exclude.append(
                HookExclude(layer.folder, readable_patterns(layer, strings(hook.get("exclude"))))
            )
            choices = ("files", "types", "types_or", "exclude_types")
            pass_over(layer, f"the {tool} hook's", (key for key in choices if key in hook))
            arguments = _parse(strings(hook.get("args")), SHORT_OPTIONS[tool])
            yield from {"codespell": _codespell, "typos": _typos, "cspell": _cspell}[tool](
                layer, arguments, reader
            )
            yield layer


def _parse_hooks(path: str, text: str) -> object:
    """Parsing is slow, so it first tries without the other tools' repositories."""
    head, *repositories = re.split(r"(?m)^(?= *- +repo:)", text)
    try:
        return parse_yaml(path, head + "".join(it for it in repositories if "spell" in it or "typos" in it))
    except SeLintError:
        return parse_yaml(path, text)


def _parse(words: list[str], short_options: dict[str, str]) -> Arguments:
    """Each option with its values. pre-commit names the files, so any other word is an option's value."""
    arguments: Arguments = defaultdict(list)
    values: list[str] = []
    for word in words:
        if word.startswith("--"):
            name, _, word = word[2:].replace(" ", "=", "=" not in word).partition("=")
            values = arguments[name]
        elif word.startswith("-") and word != "-":
            values = arguments[short_options[word[1]]] if word[1] in short_options else []
            word = word[2:].removeprefix("=")
        values += filter(None, [word.strip()])
    return dict(arguments)


def _configs(layer: Layer, names: list[str], reader: Reader) -> Iterator[tuple[str, str]]:
    """The path and text of each, but for those that are found anyway."""
    for name in names:
        if os.path.normpath(name) not in ALL_NAMES and (path := named_file(layer, name, reader)):
            yield path, reader.text(path)


def _codespell(layer: Layer, arguments: Arguments, reader: Reader) -> Iterator[Layer]:
    from se_lint.config.peers import codespell

    # The paths in any of its configs are relative to where it runs.
    for path, text in _configs(layer, [*arguments.get("toml", ()), *arguments.get("config", ())], reader):
        yield codespell.layer_of(layer.origin, codespell.parse(path, text), reader)
    yield codespell.layer_of(layer.origin, arguments, reader)


def _typos(layer: Layer, arguments: Arguments, reader: Reader) -> Iterator[Layer]:
    from se_lint.config.peers import typos

    for path, text in _configs(layer, arguments.get("config", []), reader):
        yield typos.TyposConfig(path, typos.parse(path, text), layer.folder)
    default = {"locale": arguments["locale"][-1]} if arguments.get("locale") else {}
    config = {"files": {"extend-exclude": arguments.get("exclude")}, "default": default}
    yield typos.TyposConfig(layer.origin, config, layer.folder)


def _cspell(layer: Layer, arguments: Arguments, reader: Reader) -> Iterator[Layer]:
    from se_lint.config.peers import cspell

    config = cspell.CspellConfig(layer.origin)
    imports = [path for path, _ in _configs(layer, arguments.get("config", []), reader)]
    table = {"import": imports, "ignorePaths": arguments.get("exclude")}
    if arguments.get("locale"):
        table["language"] = arguments["locale"]
    config.load(layer.origin, table, layer.folder, reader)
    yield config
