"""Text with little or no markup: plain text, commit messages, and files of no known type."""

from se_lint.text.inline import (
    BACKTICKS,
    DOCTEST,
    FENCE,
    example,
)
from se_lint.text.scanning import (
    GAP,
    Markup,
    Pattern,
    carve,
)
from se_lint.text.spans import Kind, Region
from se_lint.text.strings import string_spans

# A comment in any of the usual styles, a quoted string, or a line with a run of plain words.
_CANDIDATE = Pattern(
    r"""(?mx)
    (?:^[ \t]*+(?:[;%!*]++|--)|(?<!\S)(?:\#++|//++|/\*++|\(\*|<!--))[ \t](?P<comment>.*)
    | ^(?=[ \t]*+(?>[\w'’(),.:!?-]++(?>[ ]++|$)){4})(?P<sentence>.*)
    | "(?P<string>[^"\n]*+)"
    """
)
# Programs run a doctest, and compare its output.
_TEXT = Markup(
    {},
    {rf"(?=>>> [\w.]++(?:[(\[\n]| =)|>>> (?:import|from) ){row}": hole for row, hole in DOCTEST.items()}
    | FENCE,
)


def text_spans(text: str) -> list[Region]:
    return carve(_TEXT, text, Kind.PROSE)


def unknown_spans(text: str) -> list[Region]:
    """Whatever reads as language. Only the file's own syntax could tell that it is safe to rewrite."""
    spans: list[Region] = []
    for match in _CANDIDATE.regex.finditer(text):
        spans += string_spans(text, [match.span(match.lastindex or 0)])
    return spans


_COMMIT = Markup(
    BACKTICKS,
    {
        # What `git commit --verbose` appends.
        r"(?<=\n)(?:\S -{8,}+ >8 -{8}|diff --(?:git|cc) )(?s:.*)": GAP,
        r"(?<=\n)(?:\#|JJ:).*": GAP,
        r"(?:[A-Z]\w*+(?>-\w++)++|Cc|CC|Fixes|Link|Refs?): .*": GAP,
        r"[a-z]++\([^()\n]*+\)!?:": GAP,  # A Conventional Commit's type and scope
        r"((?>\n(?: {4}|\t)[ \t]*+(?![-*] )\S.*+)++)": example,
        **FENCE,
    },
)


def commit_spans(text: str) -> list[Region]:
    return carve(_COMMIT, text, Kind.PROSE)
