"""Text with little or no markup: plain text, commit messages, gettext catalogs and files of no known type."""

import re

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
    word_end,
    word_start,
)
from se_lint.text.spans import Kind, Region
from se_lint.text.strings import message_spans, string_spans

# A comment in any of the usual styles, a quoted string, or a line with a run of plain words.
_CANDIDATE = Pattern(
    r"""(?mx)
    (?:^[ \t]*+(?:[;%!*]++|--)|(?<!\S)(?:\#++|//++|/\*++|\(\*|<!--|\{\#-?))[ \t](?P<comment>.*)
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
        r"(?:[A-Z]\w*+(?>-\w++)++|Cc|CC|Fixes|Link|Refs?): .*": GAP,
        r"[a-z]++\([^()\n]*+\)!?:": GAP,  # A Conventional Commit's type and scope
        r"((?>\n(?: {4}|\t)[ \t]*+(?![-*] )\S.*+)++)": example,
        **FENCE,
    },
)


# What `git commit --verbose` appends.
_DIFF = Pattern(r"\n(?:(?P<mark>\S{1,20}+) -{8,}+ >8 -{8}|diff --(?:git|cc) )")
# In every language, git's instructions quote the mark that starts their lines.
_INSTRUCTIONS = Pattern(
    r"""\n(?P<mark>[^\w\s]\S{0,19}+|\w++:|[A-Z]++) .{0,200}?["'«„“‘「]\s?(?P=mark)\s?["'»“”’」]"""
)
# Those that core.commentChar=auto picks from, and Jujutsu's. Without a space, as in `#12`, they start text.
_USUAL_MARK = r"(?:[#;@!$%^&|:]++|//|JJ:)(?!\S)"


def commit_spans(text: str) -> list[Region]:
    """The message's own text tells what core.commentChar or core.commentString is."""
    diff = _DIFF.regex.search(text)
    end = diff.start() if diff else len(text)
    stated = diff if diff and diff["mark"] else _INSTRUCTIONS.regex.search(text, 0, end)
    mark = re.escape(stated["mark"]) if stated else _USUAL_MARK
    spans: list[Region] = []
    start = 0
    for comment in re.compile(rf"\n{mark}.*").finditer(text, 0, end):
        spans += carve(_COMMIT, text, Kind.PROSE, start, comment.start())
        start = comment.end()
    return spans + carve(_COMMIT, text, Kind.PROSE, start, end)


_MESSAGE = Pattern(
    r"""\n[ \t]*+(?P<field>msgid|msgstr)[\w\[\]]*+(?P<strings>(?>\s*+"(?>[^"\\\n]++|\\.)*+")++)"""
)
_STRING = Pattern(r'"((?>[^"\\\n]++|\\.)*+)"')
_IN_ENGLISH = Pattern(r"(?:\"|\\n)Language: ?en(?![a-z])")


def gettext_spans(text: str) -> list[Region]:
    """The source strings of a catalog, and its translations if its header says that they are English."""
    spans: list[Region] = []
    is_english = in_header = False
    for number, message in enumerate(_MESSAGE.regex.finditer(text)):
        if in_header:
            is_english, in_header = bool(_IN_ENGLISH.regex.search(message[0])), False
        elif not number and not message["strings"].strip(' \t"'):
            in_header = True
        elif is_english or message["field"] == "msgid":
            pieces = [string.span(1) for string in _STRING.regex.finditer(text, *message.span("strings"))]
            spans += (span for piece in _whole_words(text, pieces) for span in message_spans(text, *piece))
    return spans


def _whole_words(text: str, pieces: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The pieces of a string, less any word that goes on from one to the next."""
    for index in range(1, len(pieces)):
        (first, left), (right, last) = pieces[index - 1 : index + 1]
        if text[left - 1].isalnum() and text[left - 2] != "\\" and text[right].isalnum():
            pieces[index - 1 : index + 1] = (
                (first, word_start(text, left, first)),
                (word_end(text, right, last), last),
            )
    return pieces
