"""Prose that something else depends on. A typo there is reported, but left for a person to fix."""

import re
from bisect import bisect_left
from functools import cached_property

from se_lint.rules.finding import Finding
from se_lint.text.scanning import Pattern

# No title, table row or command starts farther from the word.
REACH = 250

# A shell's prompt, or a declaration for ESLint or Flow.
_COMMAND_START = Pattern(r"[ \t>#/*]*+\$ |\s*+/\* ?(?:globals?|exported) \Z|.*/\*::? [^*]*+\Z")
_REST_OF_LINE = Pattern(
    r"""([^\r\n]*+)(?:(?:\r\n?|\n)(([=~^"'`#*+:._-])\3{2,}+)[ \t]*+(?![^\r\n]))?"""  # With any underline
)
# The first group reaches to the last column.
_SIMPLE_TABLE_RULE = Pattern(r"(?<![^\r\n])([ \t]*+(?:=++ ++(?==))+)=++(?=[ \t]*+(?:\r\n?+|\n|\Z)(.?))")


class Pins:
    def __init__(self, text: str, file_type: str) -> None:
        self._text = text
        self._file_type = file_type

    def holds(self, finding: Finding) -> bool:
        text, start, end = self._text, finding.start, finding.end
        if text.startswith(" --", end) and text[end + 3 : end + 4].islower():
            return True
        limit = max(0, start - REACH)
        line_start = max(text.rfind("\n", limit, start), text.rfind("\r", limit, start)) + 1
        if line_start < limit:
            return False
        if _COMMAND_START.regex.match(text, line_start, start):
            return True
        if self._file_type not in ("markdown", "mdx", "rst"):
            return False
        rest = _REST_OF_LINE.regex.match(text, end, end + 2 * REACH)
        assert rest
        line, underline = text[line_start : rest.end(1)].rstrip(), rest[2]
        if (underline or line.startswith("#")) and _slug(line) in self._anchors:
            return True
        growth = len(finding.suggestions[0]) - len(finding.text)
        if self._file_type != "rst" or not growth:
            return False
        if underline:
            return len(line) + growth > len(underline)
        return line.endswith("|") or start - line_start < self._fixed_width(start)

    @cached_property
    def _anchors(self) -> set[str]:
        """The headings that the document links to."""
        pattern = r"`([^`<>]++)`_|\b([^\W_]++)_\b" if self._file_type == "rst" else r"[(\"' ]#([\w%-]++)()"
        return {_slug(first or second) for first, second in re.findall(pattern, self._text)}

    @cached_property
    def _table_rules(self) -> list[tuple[int, int]]:
        """Each rule's offset, and the width of the fixed columns below it: none, if it ends its table."""
        rules = _SIMPLE_TABLE_RULE.regex.finditer(self._text)
        return [(rule.start(), len(rule[1]) if rule[2] not in "\r" else 0) for rule in rules]

    def _fixed_width(self, position: int) -> int:
        above = bisect_left(self._table_rules, (position, 0))
        return self._table_rules[above - 1][1] if above else 0


def _slug(title: str) -> str:
    return re.sub(r"[\W_]+", "", title).lower()
