"""Which findings may be fixed without asking. Prose that something else depends on is left to a person."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable
from functools import cached_property

from se_lint.findings import Edit, Finding
from se_lint.text.scanning import Pattern
from se_lint.text.spans import SAFE_TO_REWRITE, Kind


def is_fixable(finding: Finding, kinds: Collection[Kind] = SAFE_TO_REWRITE) -> bool:
    return finding.clear_winner and bool(finding.suggestions) and finding.kind in kinds


def safe_fixes(findings: Iterable[Finding], kinds: Collection[Kind] = SAFE_TO_REWRITE) -> list[Edit]:
    """The edits that may be made without asking."""
    return [Edit(f.start, f.end, f.suggestions[0]) for f in findings if is_fixable(f, kinds)]


# No title, table row or command starts farther from the word.
REACH = 250

# A shell's prompt, a package to install, or a declaration for ESLint or Flow.
_COMMAND_START = Pattern(
    r"[ \t>#/*]*+(?:\$ |sudo )|\s*+/\* ?(?:globals?|exported) \Z|.*/\*::? [^*]*+\Z"
    r"|.*\b(?:pip[3x]?|p?npm|yarn|apt(?:-get)?|apk|dnf|yum|brew|gem|cargo|conda|uv|poetry) "
    r"(?:install|add|i) (?>-\S++ )*+\Z"
)
_OPTION = Pattern(r" --?[a-z]")
_SIC = Pattern(r"[^.\r\n]{0,60}?[\[(]sic!?[\])]")
_TALK_OF_SPELLING = Pattern(r"(?i)typo|spel[lt]|renam|instead of|should be|[-=]>|→")
_LONE_WORD = Pattern(r"(?<![^\r\n])[A-Za-z'-]++(?![^\r\n])")
# So many different words, each on a line of its own, are data.
WORDS_OF_A_LIST = 5
_REST_OF_LINE = Pattern(
    r"""([^\r\n]*+)(?:(?:\r\n?|\n)(([=~^"'`#*+:._-])\3{2,}+)[ \t]*+(?![^\r\n]))?"""  # With any underline
)
# The first group reaches to the last column.
_SIMPLE_TABLE_RULE = Pattern(r"(?<![^\r\n])([ \t]*+(?:=++ ++(?==))+)=++(?=[ \t]*+(?:\r\n?+|\n|\Z)(.?))")


class Dependents:
    def __init__(self, text: str, file_type: str) -> None:
        self._text = text
        self._file_type = file_type

    def holds(self, finding: Finding) -> bool:
        text, start, end = self._text, finding.start, finding.end
        if _OPTION.regex.match(text, end) or _SIC.regex.match(text, end):
            return True
        limit = max(0, start - REACH)
        line_start = max(text.rfind("\n", limit, start), text.rfind("\r", limit, start)) + 1
        if line_start < limit:
            return False
        rest = _REST_OF_LINE.regex.match(text, end, end + 2 * REACH)
        assert rest
        line = text[line_start : rest.end(1)].rstrip()
        return bool(
            _COMMAND_START.regex.match(text, line_start, start)
            or _is_quoted_as_wrong(finding, line)
            or (line == finding.text and self._is_word_list)
            or self._holds_layout(finding, line, start - line_start, rest[2])
        )

    def _holds_layout(self, finding: Finding, line: str, column: int, underline: str | None) -> bool:
        """Whether a fix would break a link to a heading, a title's underline or a table."""
        if self._file_type not in ("markdown", "mdx", "rst"):
            return False
        if (underline or line.startswith("#")) and _slug(line) in self._anchors:
            return True
        growth = len(finding.suggestions[0]) - len(finding.text)
        if self._file_type != "rst" or not growth:
            return False
        if underline:
            return len(line) + growth > len(underline)
        return line.endswith("|") or column < self._fixed_width(finding.start)

    @cached_property
    def _is_word_list(self) -> bool:
        words = _LONE_WORD.regex.findall(self._text) if self._file_type == "text" else []
        return len(set(words)) >= WORDS_OF_A_LIST and 2 * len(words) > len(self._text.splitlines())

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


def _is_quoted_as_wrong(finding: Finding, line: str) -> bool:
    """As in a changelog that names a typo and its correction."""
    right = finding.suggestions[0].lower()
    return (
        right not in finding.text.lower().split()
        and right in re.findall(r"[\w']+", line.lower())
        and bool(_TALK_OF_SPELLING.regex.search(line))
    )


def _slug(title: str) -> str:
    return re.sub(r"[\W_]+", "", title).lower()
