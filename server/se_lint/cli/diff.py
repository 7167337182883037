"""Shows a change as a patch that `git apply` and `patch -p1` take."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby
from operator import eq
from typing import Any

from se_lint.cli.terminal import Painter
from se_lint.project.fixing import Change


class LineMatcher(SequenceMatcher[str]):
    """Fixes seldom add or remove a line. Then lines pair off in order, without difflib's quadratic search."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        self.old, self.new = old, new
        super().__init__(None, *((old, new) if len(old) != len(new) else ((), ())))

    def get_opcodes(self) -> list[Any]:
        if len(self.old) != len(self.new):
            return super().get_opcodes()
        opcodes = []
        end = 0
        for is_same, lines in groupby(map(eq, self.old, self.new)):
            start, end = end, end + len(list(lines))
            opcodes.append(("equal" if is_same else "replace", start, end, start, end))
        return opcodes


def unified_diff(name: str, change: Change, paint: Painter) -> Iterator[str]:
    bom = "\ufeff" if change.original.bom and change.original.codec == "utf-8" else ""
    old, new = (re.findall(r"[^\n]*+\n|[^\n]+", bom + text) for text in (change.original.text, change.text))

    def lines(mark: str, style: str | None, part: list[str]) -> Iterator[str]:
        for line in part:
            body = mark + line.removesuffix("\n")
            yield (paint(style, body) if style else body) + "\n"
            if not line.endswith("\n"):
                yield "\\ No newline at end of file\n"

    yield paint("bold", f"--- {_header_name('a/' + name)}\n+++ {_header_name('b/' + name)}") + "\n"
    for hunk in LineMatcher(old, new).get_grouped_opcodes():
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = hunk[0], hunk[-1]
        ranges = f"-{old_start + 1},{old_end - old_start} +{new_start + 1},{new_end - new_start}"
        yield paint("dim", f"@@ {ranges} @@") + "\n"
        for tag, old_start, old_end, new_start, new_end in hunk:
            if tag == "equal":
                yield from lines(" ", None, old[old_start:old_end])
            else:
                yield from lines("-", "error", old[old_start:old_end])
                yield from lines("+", "good", new[new_start:new_end])


def _header_name(name: str) -> str:
    """As git writes it: quoted if it holds a control character, and closed by a tab if it holds a space."""
    escaped = re.sub(r'[\x00-\x1f"\\]', lambda match: f"\\{ord(match[0]):03o}", name)
    return f'"{escaped}"' if escaped != name else name + "\t" * (" " in name)
