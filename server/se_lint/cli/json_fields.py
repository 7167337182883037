"""Rewrites string fields of a JSON object in place, so that all else keeps its bytes."""

import json
import re
from collections.abc import Callable, Collection, Iterator

from se_lint.errors import SeLintError
from se_lint.rules.fixes import Edit, apply_edits

# Numbers stay as text: one may have more digits than Python agrees to convert.
_DECODER = json.JSONDecoder(parse_int=len)
_SEPARATOR = re.compile(r"\s*[:,]?\s*")


class FieldRewriter:
    def __init__(self, fields: Collection[str]) -> None:
        self._fields = fields
        self.records = 0
        self.fields_seen: set[str] = set()

    def rewrite(self, line: str, change: Callable[[str], str]) -> str:
        """Raises SeLintError, with no place in it, if the line is neither blank nor a JSON object."""
        if not line.strip():
            return line
        try:
            if not isinstance(_DECODER.decode(line), dict):
                raise SeLintError("not a JSON object")
        except json.JSONDecodeError as error:
            raise SeLintError(f"not valid JSON: {error.msg} (column {error.pos + 1})") from None
        except RecursionError:
            raise SeLintError("JSON nested too deeply") from None
        self.records += 1
        return apply_edits(line, self._edits(line, change))

    def _edits(self, line: str, change: Callable[[str], str]) -> Iterator[Edit]:
        position = _skip(line, line.index("{") + 1)
        while line[position] != "}":
            key, end = _DECODER.raw_decode(line, position)
            start = _skip(line, end)
            value, end = _DECODER.raw_decode(line, start)
            if key in self._fields and isinstance(value, str):
                self.fields_seen.add(key)
                if (new := change(value)) != value:
                    # Escapes stay escapes, which also keeps a lone surrogate writable.
                    yield Edit(start, end, json.dumps(new, ensure_ascii="\\u" in line[start:end]))
            position = _skip(line, end)


def _skip(line: str, position: int) -> int:
    separator = _SEPARATOR.match(line, position)
    assert separator
    return separator.end()
