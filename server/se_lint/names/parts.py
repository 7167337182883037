"""Cuts a name at changes of case, separators and digits. It is cheap, and needs no thesaurus."""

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
