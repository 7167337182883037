"""Prose that something else depends on. A typo there is reported, but left for a person to fix."""

import re
from functools import cached_property

from se_lint.rules.finding import Finding

# No title, table row or command is sought farther from the word.
REACH = 250

# A shell's prompt, or a declaration for ESLint or Flow.
AFTER_COMMAND = r"[ \t>#/*]*+\$ |\s*+/\* ?(?:globals?|exported) \Z|.*/\*::? [^*]*+\Z"
BEFORE_OPTION = r" --[a-z]"
TABLE_RULE = r"[ \t]*+(?:\+[-=]{2}|==++ ++==)"
UNDERLINE = r"""([=~^"'`#*+:._-])\1{2,}+(?=[ \t]*+(?:[\r\n]|\Z))"""


class Pins:
    def __init__(self, text: str, file_type: str) -> None:
        self._text = text
        self._file_type = file_type

    def holds(self, finding: Finding) -> bool:
        before = re.split(r"[\r\n]", self._text[max(0, finding.start - REACH) : finding.start])[-1]
        after, *below = re.split(r"\r\n?|\n", self._text[finding.end : finding.end + 2 * REACH], maxsplit=2)
        if re.match(AFTER_COMMAND, before) or re.match(BEFORE_OPTION, after):
            return True
        line, next_line = before + finding.text + after, below[0] if below else ""
        underline = re.match(UNDERLINE, next_line)
        if self._file_type in ("markdown", "mdx"):
            return bool(underline or line.startswith("#")) and _slug(line) in self._anchors
        if self._file_type != "rst":
            return False
        growth = len(finding.suggestions[0]) - len(finding.text)
        if underline:
            return _slug(line) in self._anchors or len(line.rstrip()) + growth > underline.end()
        return growth != 0 and self._is_in_table(finding.start, len(before))

    @cached_property
    def _anchors(self) -> set[str]:
        """The headings that the document links to."""
        pattern = r"`([^`<>]++)`_|\b([^\W_]++)_\b" if self._file_type == "rst" else r"[(\"' ]#([\w%-]++)()"
        return {_slug(first or second) for first, second in re.findall(pattern, self._text)}

    def _is_in_table(self, position: int, column: int) -> bool:
        """Columns are told by their width. A simple table's last one may be of any."""
        paragraph = re.split(r"\n\s*\n", self._text[max(0, position - 20 * REACH) : position])[-1]
        if not re.search(rf"(?m)^{TABLE_RULE}", paragraph):
            return False
        rule = re.search(r"(?m)^[ \t]*+(?:=++ ++)++(?==)", paragraph)
        return rule is None or column < len(rule[0])


def _slug(title: str) -> str:
    return re.sub(r"[\W_]+", "", title).lower()
