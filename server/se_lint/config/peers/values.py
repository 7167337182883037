"""Takes values from another tool's config. What cannot be honoured becomes a notice, not an error."""

import os
from collections.abc import Callable, Iterable
from typing import Any

from se_lint.config.layers import Layer, Reader
from se_lint.config.patterns import PathPatterns
from se_lint.engine.user_patterns import PatternError, pattern_fault
from se_lint.errors import SeLintError


def table_at(value: object, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def tables(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def strings(value: object) -> list[str]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]


def pass_over(layer: Layer, what: str, names: Iterable[str] | None = None) -> None:
    """With `names`, they follow `what`, and there is no notice if there are none."""
    listed = ", ".join(f"`{name}`" for name in dict.fromkeys(names or ()))
    if names is None or listed:
        layer.notices.append(f"{layer.origin}: passed over {what} {listed}".rstrip())


def readable_patterns(
    layer: Layer, sources: Iterable[str], translate: Callable[[str], str] = str
) -> list[str]:
    readable = []
    for source in sources:
        if fault := pattern_fault(pattern := translate(source)):
            pass_over(layer, f"the pattern `{source}`: {fault}")
        elif pattern:
            readable.append(pattern)
    return readable


def path_patterns(layer: Layer, folder: str, globs: list[str], extended: bool = False) -> PathPatterns:
    try:
        return PathPatterns(folder, globs, extended=extended)
    except PatternError as error:
        if len(globs) == 1:
            pass_over(layer, f"a path: {error}")
            return PathPatterns(folder, [])
        readable = [
            glob for glob in globs if path_patterns(layer, folder, [glob.lstrip("!")], extended).globs
        ]
        return PathPatterns(folder, readable, extended=extended)


def named_file(layer: Layer, name: str, reader: Reader) -> str | None:
    """The path of a file that the config names, if it is there."""
    path = layer.resolve(name)
    if os.path.isfile(path):
        return path
    reader.paths.append(path)
    pass_over(layer, f"`{name}`, which is not a file here")
    return None


def parse_yaml(path: str, text: str) -> object:
    import yaml

    # This loader reads every value as a string, as it must: a list of words may hold `null` or `on`.
    try:
        return yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        reason = getattr(error, "problem", None) or "it cannot be read"
        raise SeLintError(f"{path}:{line}: not valid YAML: {reason}") from None
