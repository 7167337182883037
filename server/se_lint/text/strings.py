"""Which string literals people read, and the words in them."""

from collections.abc import Sequence

from se_lint.text.inline import (
    CODE_TAGS,
    TAGS,
)
from se_lint.text.scanning import (
    CODE,
    GAP,
    PIECE,
    Markup,
    Pattern,
    Rows,
    carve,
    either,
    word_end,
    word_start,
)
from se_lint.text.spans import Kind, Region

# Words that nearly every sentence has, and that code and word lists seldom do.
FUNCTION_WORD = either(
    "the an? of to is are was be been that this these it we you can cannot will would should must may "
    "has have does not no by for with from on in at if or and but when which there than so only"
)

# Two words with at most a placeholder between them, or one that introduces or follows a value.
_WORDS = Pattern(
    r"(?:[\s(\">]'?|\\[nt])(?:[A-Z][a-z]{3,}+(?:[:,]? |\.\.\.|[.!?](?!\w))|[A-Za-z][a-z'’]*+"
    r"(?:: [%{$]|[,.:;!?]? ++(?>['\"]?[%{$]\S*+ )?[A-Za-z][a-z'’]++(?![\w=(/-]|\.\w))"
    r"|(?:%[a-z]|\{\w*+\}) [a-z]{4,}+(?![\w=(/-]|\.\w))"
)
_NOT_LANGUAGE = Pattern(
    r"""(?x)
    \s*+(?: (?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|DROP|WITH|PRAGMA|WHERE|GRANT)\s
      | select\s(?:\*|[\w.]++(?:,|\(|\sfrom\s\w++(?:\swhere|\s*+;?\s*+$))) | insert\sinto\s
      | delete\sfrom\s | (?:create|alter|drop)\s(?:table|index)\s | update\s\w++\sset\s
      | \^ | \#[!a-z] | (?:from\s[\w.]++\s)?import\s[\w.]++(?:[,;\n]|\s*+$)
    )"""
)
# A command, a list of CSS classes or a list of keywords, unless a function word shows otherwise.
_TERSE = Pattern(
    r"\s*+(?:[a-z][\w./-]*+(?>\s[a-z][\w./-]*+){0,2}\s--?[a-z]"
    r"|(?>[a-z\d]++\s)*+(?>[a-z\d]++[-:][a-z\d:-]++\s++)++$|(?>[a-z_][\w-]*+[\s,|]++){8})"
)
_REGEX = Pattern(r"\\[dswSWb][*+?{]|\(\?[:P=!<i]|\[\^|\[\w-\w|\.[*+][?)]")
_ICU_CHOICE = Pattern(r"\{\s*+\w++,\s*+(?:plural|select|selectordinal),")
_SYMBOL = Pattern(r"[=;{}()\[\]|<>$]")
_SENTENCE = Pattern(rf"(?i)\s{FUNCTION_WORD}\s++[a-z%{{$'\"]")
_ROWS: Rows = {
    r"\\[nrtf\\\"\n]": GAP,
    r"\\(?:033|x1[bB]|u001[bB]|e)\[[\d;]*+[A-Za-z]": GAP,
    r"\\(?:[uxN]\{[^{}\n]*+\}|x[\da-fA-F]{1,2}|u[\da-fA-F]{4}|\d++|.)": PIECE,
    r"\{[^{}\n]*+\}": PIECE,
    r"\$(?:\w++|\{[^{}\n]*+\})": PIECE,
    r"\#\{[^{}\n]*+\}": PIECE,
    r"&(?:\#?\w++;|(?=[A-Za-z]))": PIECE,
    r"`(?<!\w`)([^`'\\\n]++)`(?!\w{3})": CODE,
    **CODE_TAGS,
    **TAGS,
}
_HOLES = Markup(_ROWS)
# In an ICU message, the braces that are left when the placeholders are gone frame the branches of a choice.
_ICU_HOLES = Markup(
    {
        rf"{_ICU_CHOICE.source}(?>\s*+offset:\d++)?\s*+=?\w++\s*+\{{": GAP,
        r"\}(?>\s*+=?[\w-]++\s*+\{|\s*+\})": GAP,
        **_ROWS,
    }
)


def is_readable(value: str) -> bool:
    padded = f" {value} ".replace("\xa0", " ")
    if "{" in value and _ICU_CHOICE.regex.search(value):
        return True
    if not _WORDS.regex.search(padded) or _NOT_LANGUAGE.regex.match(padded):
        return False
    symbols = len(_SYMBOL.regex.findall(value))
    if (symbols or "\\" in value) and _REGEX.regex.search(value):
        return False
    if symbols < 5:
        return not _TERSE.regex.match(padded) or bool(_SENTENCE.regex.search(padded))
    return symbols <= 4 + 6 * len(_SENTENCE.regex.findall(padded))


def message_spans(text: str, start: int, end: int) -> list[Region]:
    """The spans of a string that people are known to read."""
    is_choice = text.find("{", start, end) >= 0 and _ICU_CHOICE.regex.search(text, start, end)
    return carve(_ICU_HOLES if is_choice else _HOLES, text, Kind.STRING, start, end)


def string_spans(text: str, pieces: Sequence[tuple[int, int]]) -> list[Region]:
    """The spans of one literal, given as the pieces that lie between its interpolations."""
    if len(pieces) == 1:
        start, end = pieces[0]
        return message_spans(text, start, end) if is_readable(text[start:end]) else []
    if not is_readable("%s".join([text[start:end] for start, end in pieces])):
        return []
    spans: list[Region] = []
    last = len(pieces) - 1
    for number, (start, end) in enumerate(pieces):
        # A value can be part of a word, but an element of JSX seldom is.
        if number and text[start - 1] != ">":
            start = word_end(text, start, end)
        found = message_spans(text, start, end)
        if number < last and text[end] != "<" and found and found[-1][1] == end:
            start = found.pop()[0]
            if start < (end := word_start(text, end, start)):
                found.append((start, end, Kind.STRING))
        spans += found
    return spans
