"""Finds the words that need judging: a prefilter on distinct tokens, then their places and contexts."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import compress, filterfalse
from typing import NamedTuple

from se_lint.names.parts import part_spans, parts
from se_lint.spelling.candidates import LONGEST_WORD
from se_lint.text.document import Document
from se_lint.text.foreign import is_foreign_passage
from se_lint.text.noise import Standing, standing
from se_lint.text.spans import Kind
from se_lint.text.tokens import BREAK_MARKS, Gap, gap_kind
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import PAUSE, Lexicon
from se_lint.thesaurus.written import WrittenForms

SHORTEST_WORD = 3
LONGEST_NAME = 120


def _is_encoded(token: str, pieces: list[str]) -> bool:
    """Hashes and base64 fall into many short pieces; names do not."""
    changes = len(pieces) - token.count("_")
    return len(token) > LONGEST_NAME or (changes >= 4 and len(token) < 3 * changes)


class Prefilter:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._is_trusted = thesaurus.view(Lexicon).is_trusted
        self._terms_among = thesaurus.view(WrittenForms).among
        self._remembered = thesaurus.remembered
        self._if_unusual = lru_cache(maxsize=self._remembered // 6)(self._unusual_or_nothing)
        self._seen: tuple[set[str], dict[str, tuple[str, ...]]] = set(), {}

    def _unusual_or_nothing(self, piece: str) -> str:
        lower = piece.lower()
        is_judged = SHORTEST_WORD <= len(piece) <= LONGEST_WORD
        return lower if is_judged and not self._is_trusted(lower) else ""

    def _unusual_parts(self, token: str) -> tuple[str, ...]:
        if "'" in token:
            token = token.removesuffix("'s")
        if not token.isascii():
            return ()
        is_word = token.isalpha()
        if "'" in token or (is_word and token[1:].islower()):
            return (word,) if (word := self._if_unusual(token)) else ()
        pieces = parts(token)
        if _is_encoded(token, pieces):
            return ()
        found = tuple(filter(None, map(self._if_unusual, filter(str.isalpha, pieces))))
        return () if found and is_word and self._is_trusted(token.lower()) else found

    def notable(self, tokens: set[str]) -> dict[str, tuple[str, ...]]:
        """What `unusual` gives, and with no parts the terms whose case can be wrong."""
        if sum(map(len, self._seen)) > self._remembered:
            self._seen = set(), {}
        plain, notable = self._seen
        tokens = tokens - plain
        # Numbers would only crowd the others out.
        if new := set(filterfalse(str.isdigit, tokens.difference(notable))):
            terms = dict.fromkeys(self._terms_among(new), ())
            notable |= terms | {token: found for token in new if (found := self._unusual_parts(token))}
            plain |= new.difference(notable)
        return {token: notable[token] for token in tokens if token in notable}

    def unusual(self, tokens: set[str]) -> dict[str, tuple[str, ...]]:
        """The tokens that need a closer look, each with its lower-case parts that do."""
        return {token: found for token, found in self.notable(tokens).items() if found}


PASSAGE_REACH = 8


class Place(IntEnum):
    UNKNOWN = -1
    PROSE = 0
    # Part of a name where it is defined, or of a name that prose mentions.
    DEFINITION = 1
    MENTION = 2


class Shape(IntEnum):
    UNKNOWN = -1
    LOWER = 0
    CAPITALIZED = 1
    UPPER = 2
    MIXED = 3


def shape_of(written: str) -> Shape:
    if written.islower():
        return Shape.LOWER
    if written[1:].islower():
        return Shape.CAPITALIZED
    return Shape.UPPER if written.isupper() else Shape.MIXED if written else Shape.UNKNOWN


class WordContext(NamedTuple):
    place: Place = Place.UNKNOWN
    shape: Shape = Shape.UNKNOWN
    standing: Standing = Standing.FREE
    # The neighbours as written: a word, PAUSE, or "" if there is none.
    before: str = ""
    after: str = ""
    # The other words close by in its paragraph, or the other parts of its name.
    passage: tuple[str, ...] = ()


ALONE = WordContext()


def neighbour(document: Document, position: int, step: int) -> str:
    """The word next to this one, to the left for a step of -1."""
    gap = gap_kind(document.gap_before(position + (step > 0)))
    return document.words[position + step] if gap is Gap.SPACE else PAUSE if gap is Gap.PAUSE else ""


def passage(document: Document, position: int) -> tuple[str, ...]:
    """The words on both sides, up to a blank line or the end of the span."""
    words, starts = document.words, document.word_starts
    first, last = max(0, position - PASSAGE_REACH), min(len(words) - 1, position + PASSAGE_REACH)
    for mark in BREAK_MARKS.finditer(document.prose, starts[first], starts[last]):
        following = bisect_left(starts, mark.start(), first, last)
        if following > position:
            last = following - 1
            break
        first = following
    return (*words[first:position], *words[position + 1 : last + 1])


# Says whether a lower-case word is worth locating in such a place.
Wanted = Callable[[str, Place], bool]


class Suspect(NamedTuple):
    start: int
    end: int
    kind: Kind
    # In lower case, without a possessive's 's.
    word: str
    surroundings: WordContext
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
            around = WordContext(
                place,
                shape_of(pieces[at]),
                Standing.FREE,
                "".join(before[-1:]),
                "".join(after[:1]),
                (*before, *after),
            )
            yield Suspect(start + left, start + right, kind, word, around, (start, start + len(name)))


def name_suspects(document: Document, screen: Prefilter, wanted: Wanted = _any_word) -> Iterator[Suspect]:
    text, place = document.text, Place.DEFINITION
    names = [text[start:end] for start, end, _ in document.name_spans]
    tokens = {
        name: words
        for name, parts in screen.unusual(set(names)).items()
        if (words := [part for part in parts if wanted(part, place)])
    }
    for start, end, kind in compress(document.name_spans, map(tokens.__contains__, names)):
        yield from _name_parts(text[start:end], start, kind, place, tokens[text[start:end]])


def prose_suspects(document: Document, screen: Prefilter, wanted: Wanted = _any_word) -> Iterator[Suspect]:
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
            around = WordContext(place, shape_of(stem), stands, before, after, others)
            span = (start, start + len(token))
            yield Suspect(*span, kind, stem.lower(), around, span)
        else:
            yield from _name_parts(stem, start, kind, place, words)
