"""Traces a form that the corpus never used to one that it did, as WordNet's morphy does for English."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.morphology import BEFORE_VERSION, IDLE_VERSION_PART, plurals, singulars, squash

# Shorter strings coincide too often, and no form is longer.
SHORTEST, LONGEST = 5, 60
LANGUAGE_ENDING = re.compile(r"(?<=\w{4})(?:[ .]?js|lang)$")


def listed_forms(
    key: str, begins_a_key: Callable[[str], bool], other_names: Callable[[str], Iterable[str]]
) -> Iterator[tuple[str, FormKind]]:
    """Keys that may be listed, each with what `key` would be to it, the smallest change first."""
    if not SHORTEST <= len(squash(key)) <= LONGEST:
        return
    for text, kind in _rewordings(key, other_names):
        for spelling in _spacings(squash(text), begins_a_key):
            yield spelling, kind


def _rewordings(key: str, other_names: Callable[[str], Iterable[str]]) -> Iterator[tuple[str, FormKind]]:
    yield key, FormKind.VARIANT
    if (plain := IDLE_VERSION_PART.sub("", key)) != key:
        yield plain, FormKind.ALIAS
    for inflected in (*singulars(key), *plurals(key)):
        yield inflected, FormKind.INFLECTION
    if (bare := LANGUAGE_ENDING.sub("", key)) != key:
        yield bare, FormKind.ALIAS
    words = BEFORE_VERSION.sub(" ", plain).split()
    # One letter and an abbreviation would spell anything.
    for cut in range(1, len(words)) if len(words[0]) > 1 else ():
        head, tail = " ".join(words[:cut]), " ".join(words[cut:])
        yield from ((f"{name} {tail}", FormKind.ALIAS) for name in other_names(head))
        yield from ((f"{head} {name}", FormKind.ALIAS) for name in other_names(tail))


def _spacings(letters: str, begins_a_key: Callable[[str], bool]) -> list[str]:
    """The ways to put separators among the letters that some key begins with."""
    starts = [letters[:1]]
    for before, letter in pairwise(letters):
        gaps = [""] if before.isdigit() and letter.isdigit() else ["", " ", ".", "_"]
        starts = [longer for start in starts for gap in gaps if begins_a_key(longer := start + gap + letter)]
        if not starts:
            break
    return starts
