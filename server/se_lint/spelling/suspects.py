"""Finds where the words that need judging stand in a document."""

from collections.abc import Callable, Iterator
from itertools import compress
from typing import NamedTuple

from se_lint.names.parts import part_spans
from se_lint.spelling.screen import Screen
from se_lint.spelling.surroundings import Place, Shape, Surroundings, neighbour, passage, shape_of
from se_lint.text.document import Document
from se_lint.text.foreign import is_foreign_passage
from se_lint.text.noise import Standing, standing
from se_lint.text.spans import Kind

# Says whether a lower-case word is worth locating in such a place.
Wanted = Callable[[str, Place], bool]


class Suspect(NamedTuple):
    start: int
    end: int
    kind: Kind
    # In lower case, without a possessive's 's.
    word: str
    surroundings: Surroundings
    # Where the whole token starts and ends, for a part of a name.
    token: tuple[int, int]


def _any_word(word: str, place: Place) -> bool:
    return True


def _place_in_prose(token: str, parts: tuple[str, ...]) -> Place | None:
    """None for a token with digits or underscores, which is no language."""
    stem = token.removesuffix("'s")
    if stem.lower() == parts[0]:
        return Place.PROSE
    return Place.MENTION if stem.isalpha() and shape_of(stem) is Shape.MIXED else None


def _name_parts(name: str, start: int, kind: Kind, place: Place, wanted: list[str]) -> Iterator[Suspect]:
    spans = part_spans(name)
    pieces = [name[left:right] for left, right in spans]
    for at, (left, right) in enumerate(spans):
        if (word := pieces[at].lower()) in wanted:
            before, after = pieces[:at], pieces[at + 1 :]
            around = Surroundings(
                place,
                shape_of(pieces[at]),
                Standing.FREE,
                "".join(before[-1:]),
                "".join(after[:1]),
                (*before, *after),
            )
            yield Suspect(start + left, start + right, kind, word, around, (start, start + len(name)))


def name_suspects(document: Document, screen: Screen, wanted: Wanted = _any_word) -> Iterator[Suspect]:
    text, place = document.text, Place.DEFINITION
    names = [text[start:end] for start, end, _ in document.name_spans]
    tokens = {
        name: words
        for name, parts in screen.unusual(set(names)).items()
        if (words := [part for part in parts if wanted(part, place)])
    }
    for start, end, kind in compress(document.name_spans, map(tokens.__contains__, names)):
        yield from _name_parts(text[start:end], start, kind, place, tokens[text[start:end]])


def prose_suspects(document: Document, screen: Screen, wanted: Wanted = _any_word) -> Iterator[Suspect]:
    tokens = {
        token: (place, parts)
        for token, parts in screen.unusual(document.distinct_words).items()
        if (place := _place_in_prose(token, parts)) is not None
    }
    for position in document.positions(tokens):
        token = document.words[position]
        at = document.word_starts[position]
        stands = standing(document.prose, at, at + len(token))
        if stands is Standing.NOISE:
            continue
        # Only now, since it takes a search to tell whether a new word is wanted.
        place, parts = tokens[token]
        if not (words := [part for part in parts if wanted(part, place)]):
            del tokens[token]
            continue
        others = passage(document, position)
        if is_foreign_passage(others, document.is_foreign):
            continue
        start, kind = document.locate(at)
        stem = token.removesuffix("'s")
        if place is Place.PROSE:
            before, after = neighbour(document, position, -1), neighbour(document, position, 1)
            around = Surroundings(place, shape_of(stem), stands, before, after, others)
            span = (start, start + len(token))
            yield Suspect(*span, kind, stem.lower(), around, span)
        else:
            yield from _name_parts(stem, start, kind, place, words)
