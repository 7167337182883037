"""Commit messages."""

from se_lint.text.markup.inline import BACKTICKS, FENCE
from se_lint.text.scanning import GAP, Markup, carve
from se_lint.text.spans import Kind, Span

_COMMIT = Markup(
    BACKTICKS,
    {
        # What `git commit --verbose` appends.
        r"(?<=\n)(?:\S -{8,}+ >8 -{8}|diff --(?:git|cc) )(?s:.*)": GAP,
        r"(?<=\n)(?:\#|JJ:).*": GAP,
        r"(?:[A-Z]\w*+(?>-\w++)++|Cc|CC|Fixes|Link|Refs?): .*": GAP,
        r"[a-z]++\([^()\n]*+\)!?:": GAP,  # A Conventional Commit's type and scope
        r"(?>\n(?: {4}|\t)[ \t]*+(?![-*] )\S.*+)++": GAP,
        FENCE: GAP,
    },
)


def commit_spans(text: str) -> list[Span]:
    return carve(_COMMIT, text, Kind.PROSE)
