"""Finds where the words that need judging stand in a document."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from se_lint.names.parts import part_spans
from se_lint.spelling.screen import Screen
from se_lint.spelling.surroundings import Place, Shape, Surroundings, neighbour, passage, shape_of
from se_lint.text.document import Document
from se_lint.text.foreign import is_foreign_passage
from se_lint.text.noise import Standing, standing
from se_lint.text.spans import Kind

# Says whether a lower-case word is worth locating.
Wanted = Callable[[str], bool]


class Suspect(NamedTuple):
    start: int
    end: int
    kind: Kind
    # In lower case, without a possessive's 's.
    word: str
    surroundings: Surroundings
    # Where the whole token starts and ends, for a part of a name.
    token: tuple[int, int]


def _wanted_tokens(screen: Screen, tokens: set[str], wanted: Wanted) -> dict[str, list[str]]:
    kept = {token: [*filter(wanted, parts)] for token, parts in screen.unusual(tokens).items()}
    return {token: parts for token, parts in kept.items() if parts}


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


def name_suspects(document: Document, screen: Screen, wanted: Wanted) -> Iterator[Suspect]:
    names = [document.text[start:end] for start, end, _ in document.name_spans]
    if tokens := _wanted_tokens(screen, set(names), wanted):
        for name, (start, _, kind) in zip(names, document.name_spans, strict=True):
            if name in tokens:
                yield from _name_parts(name, start, kind, Place.DEFINITION, tokens[name])


def prose_suspects(document: Document, screen: Screen, wanted: Wanted) -> Iterator[Suspect]:
    tokens = _wanted_tokens(screen, document.distinct_words, wanted)
    for position in document.positions(tokens):
        token = document.words[position]
        at = document.word_starts[position]
        stem = token.removesuffix("'s")
        stands = standing(document.prose, at, at + len(token))
        if stands is Standing.NOISE:
            continue
        others = passage(document, position)
        if is_foreign_passage(others, document.is_foreign):
            continue
        start, kind = document.locate(at)
        if stem.lower() == tokens[token][0]:
            before, after = neighbour(document, position, -1), neighbour(document, position, 1)
            around = Surroundings(Place.PROSE, shape_of(stem), stands, before, after, others)
            span = (start, start + len(token))
            yield Suspect(*span, kind, stem.lower(), around, span)
        elif stem.isalpha() and shape_of(stem) is Shape.MIXED:
            yield from _name_parts(stem, start, kind, Place.MENTION, tokens[token])
