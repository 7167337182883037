"""Cuts a name at case, separators and digits, and tells from nearby code what it names, with no model."""

import re
from functools import cache


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(
        r"""
        [A-Z]?[a-z]+
        | [A-Z]{3,}(?=[AI]s[A-Z])  # XMLIsValid and URLAsString are no plurals
        | [A-Z]{2,}s(?![a-z])      # URLs, getIDs
        | [A-Z]+(?![a-z])
        | [0-9]+
        """,
        re.VERBOSE,
    )


@cache
def _shape(character: str) -> str:
    if character.isascii():
        return character
    if character.isupper():
        return "X"
    if character.isdigit():
        return "0"
    # Combining marks belong to the letter before them.
    return "x" if character.isalpha() or f"a{character}".isidentifier() else "_"


def part_spans(name: str) -> list[tuple[int, int]]:
    """The start and end of each part. Separators belong to no part."""
    shape = name if name.isascii() else "".join(map(_shape, name))
    return [match.span() for match in _pattern().finditer(shape)]


def parts(name: str) -> list[str]:
    """The parts as written: getURLs2 gives get, URLs and 2."""
    if name.isascii():
        return _pattern().findall(name)
    return [name[start:end] for start, end in part_spans(name)]


CONTEXTS = ("function", "class", "attribute", "parameter", "declaration")

REACH = 240
TYPE_KEYWORD = (
    r"\b(?:class|struct|interface|enum|trait|union|type|record|protocol|new|extends|implements)\s+$"
)
FUNCTION_KEYWORD = (
    r"\b(?:def|defp|fn|fun|func|function|sub)\b\*?\s*(?:\([^()]*\)\s*|<[^<>]*>\s*|[\w]+[.:])?&?$"
)
CALL = r"\s?(?:<[\w\s,.<>\[\]]*>)?\("
RETURN_TYPE = r"\s*[A-Za-z_@][\w\s:<>,.?\[\]*&@]*(?:[\w>\]?]\s|[*&]|::)\s*"
NOT_A_TYPE = (
    r"\b(?:return|new|else|throw|await|yield|case|in|not|and|or|assert|raise|if|while|do|go|defer|with)\b"
)
BODY = r"\s?\((?:[^()]|\([^()]*\))*\)[\w\s,.:<>\[\]|]*\{"
FUNCTION_VALUE = r"\s*[=:]\s*(?:async\s+)?(?:function\b|(?:\([^()]*\)|\w+)\s*=>)"
MEMBER = r"(?:\.|->|@)$|\b(?:private|protected|public)\b"


def _sides(text: str, start: int, end: int) -> tuple[str, str]:
    return text[max(0, start - REACH) : start].rpartition("\n")[2], text[end : end + REACH]


def declares_function(text: str, start: int, end: int) -> bool:
    """Whether a function of this name is defined here, and not merely called."""
    before, after = _sides(text, start, end)
    if re.search(FUNCTION_KEYWORD, before):
        return not after.startswith((".", ":")) and not re.search(
            r"\bfunc\s*\([^()]*\)\s*$", before.lstrip()[1:]
        )
    if re.match(FUNCTION_VALUE, after):
        return True
    if not re.match(BODY, after) or re.search(NOT_A_TYPE, before):
        return False
    return not before.strip() or re.fullmatch(RETURN_TYPE, before) is not None


def context_at(text: str, start: int, end: int) -> str:
    """The context of the name at text[start:end], be it declared or used there."""
    before, after = _sides(text, start, end)
    if re.search(TYPE_KEYWORD, before):
        return "class"
    if re.match(CALL, after) or declares_function(text, start, end):
        return "function"
    if re.match(r"[A-Z]+[a-z]", text[start:end]) and not before.endswith("."):
        return "class"
    if before.count("(") > before.count(")") and not before.endswith((".", "->")):
        return "parameter"
    return "attribute" if re.search(MEMBER, before) else "declaration"
