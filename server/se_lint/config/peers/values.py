"""Takes values from another tool's config. What cannot be honoured becomes a notice, not an error."""

import os
import re
from collections.abc import Iterable
from typing import Any

from se_lint.config.layers import Layer, Reader, pattern_fault
from se_lint.config.patterns import PathPatterns


def table_at(value: object, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def tables(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def strings(value: object) -> list[str]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]


def readable_patterns(layer: Layer, patterns: Iterable[str]) -> list[str]:
    readable = []
    for pattern in patterns:
        if fault := pattern_fault(pattern):
            layer.notices.append(f"{layer.origin}: passed over the pattern `{pattern}`: {fault}")
        else:
            readable.append(pattern)
    return readable


def path_patterns(
    layer: Layer, folder: str, globs: list[str], star_crosses_folders: bool = False
) -> PathPatterns:
    try:
        return PathPatterns(folder, globs, star_crosses_folders)
    except re.error as error:
        layer.notices.append(f"{layer.origin}: passed over a list of path patterns: {error.msg}")
        return PathPatterns(folder, [])


def named_file(layer: Layer, name: str, reader: Reader) -> str | None:
    """The path of a file that the config names, if it is there."""
    path = layer.resolve(name)
    if os.path.isfile(path):
        return path
    reader.paths.append(path)
    layer.notices.append(f"{layer.origin}: passed over `{name}`, which is not a file here")
    return None
