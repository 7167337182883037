"""Finds the words that need judging: a prefilter on distinct tokens, then their places in the text."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Generic, NamedTuple

from se_lint.names.parts import part_spans
from se_lint.spelling.candidates import LONGEST_WORD
from se_lint.spelling.tokens import NAME, names_in, words_in, words_in_token
from se_lint.text.document import Document, Doubts, Found
from se_lint.text.noise import BACKTICK_REACH, Standing, chunk_around, standing
from se_lint.text.raw_tokens import stretches, without_encoded
from se_lint.text.spans import RUNNING_TEXT, Kind, Span
from se_lint.text.tokens import Gap, gap_kind, starts_of
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import PAUSE, Lexicon

SHORTEST_WORD = 3
LONGEST_NAME = 120


def _is_encoded(name: str, words: list[str]) -> bool:
    """Hashes and base64 fall into many short pieces; names do not."""
    changes = len(words) - name.count("_")
    return changes >= 4 and len(name) < 3 * changes


class TokenFilter(Generic[Found]):
    """Picks out the few tokens in which `find` finds something, and looks at each token only once."""

    def __init__(self, find: Callable[[set[str]], dict[str, Found]], remembered: int) -> None:
        self._find = find
        self._remembered = remembered
        self._memory: tuple[set[str], dict[str, Found]] = set(), {}

    def in_document(self, document: Document) -> dict[str, Found]:
        return document.indexed.sift(self._find) if document.indexed else self(document.tokens)

    def __call__(self, tokens: set[str]) -> dict[str, Found]:
        if sum(map(len, self._memory)) > self._remembered:
            self._memory = set(), {}
        plain, notable = self._memory
        tokens = tokens - plain
        if new := tokens.difference(notable):
            notable |= (found := self._find(new))
            plain |= new.difference(found)
        return {token: notable[token] for token in tokens if token in notable}


class Prefilter:
    """Clears nearly all tokens for good, as their words are established ones."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self._is_trusted = thesaurus.view(Lexicon).is_trusted
        self.is_unusual = lru_cache(maxsize=thesaurus.remembered // 4)(self._needs_judging)
        # The tokens that have an unusual word, each with its lower-case words that need judging.
        self.unusual = TokenFilter(self._unusual_tokens, thesaurus.remembered)

    def _needs_judging(self, word: str) -> bool:
        is_plain = SHORTEST_WORD <= len(word) <= LONGEST_WORD and word[0].isalpha() and word.isascii()
        return is_plain and not self._is_trusted(word)

    def unusual_among(self, words: Iterable[str]) -> list[str]:
        return [*filter(self._needs_judging, words)]

    def _unusual_tokens(self, tokens: set[str]) -> dict[str, tuple[str, ...]]:
        return {
            token: sum(map(self.unusual_words, names_in(token)), ())
            for token in tokens
            if any(map(self.is_unusual, words_in_token(token)))
        }

    def judged_words(self, token: str) -> list[str]:
        """Those that are suspects in it if they are unusual. The pieces of a hash are none."""
        return [word for name in names_in(token) for word in self._judged_words(name)]

    def _judged_words(self, name: str) -> list[str]:
        words = words_in(name) if len(name) <= LONGEST_NAME and name.replace("’", "").isascii() else []
        return (
            [] if len(words) > 1 and (_is_encoded(name, words) or self._is_trusted(name.lower())) else words
        )

    def unusual_words(self, name: str) -> tuple[str, ...]:
        return tuple(filter(self.is_unusual, self._judged_words(name)))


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


PASSAGE_REACH = 8
_WORD = re.compile(r"[^\W\d_]{2,}")


class Suspect(NamedTuple):
    """One use of an unusual word."""

    # In lower case, without a possessive's 's.
    word: str
    start: int = 0
    end: int = 0
    kind: Kind = Kind.PROSE
    shape: Shape = Shape.UNKNOWN
    standing: Standing = Standing.FREE
    # The word as written, or the whole name that it is part of, and where that starts.
    name: str = ""
    name_start: int = 0
    is_part: bool = False
    # The neighbours as written: a word, PAUSE, or "" if there is none.
    before: str = ""
    after: str = ""
    # The text on each side of the name, within its paragraph.
    left: str = ""
    right: str = ""

    @property
    def is_prose(self) -> bool:
        """Whether it stands as a word of running language, not as code."""
        return self.kind in RUNNING_TEXT and not self.is_part and self.standing is not Standing.NOISE

    @property
    def starts_sentence(self) -> bool:
        last = self.left.rstrip()[-1:]
        return not (last.isalnum() or last == ",")

    def nearby_words(self) -> list[str]:
        return _WORD.findall(self.left)[-PASSAGE_REACH:] + _WORD.findall(self.right)[:PASSAGE_REACH]

    def corrected_name(self, correction: str) -> str:
        head, tail = self.name[: self.start - self.name_start], self.name[self.end - self.name_start :]
        return head + in_shape(correction, self.shape) + tail


def in_shape(word: str, shape: Shape) -> str:
    return word.upper() if shape is Shape.UPPER else word.capitalize() if shape is Shape.CAPITALIZED else word


CONTEXT_REACH = 160
# For fewer, a search for each is quicker than a look at every name of the text.
NAMES_WORTH_A_SCAN = 100
# Outside their spans lies what is not ours to check: a diff, the output of cells, or translations.
NO_CODE_TYPES = ("commit", "notebook", "gettext")
_BLANK_LINE = re.compile(r"\n[^\w\n]*\n")
# Matches on the text after a word, and on the reversed text before it.
_NEXT_WORD = re.compile(r"([\W_]*+)([^\W_]+(?:['’][^\W_]+)?)")
_ADDRESS = re.compile(r"://|^\W*www\.|\w@[\w-]+\.\w|base64,|%[\dA-F]{2}.*%[\dA-F]{2}")


def _next_word(text: str) -> str:
    found = _NEXT_WORD.match(text)
    gap = gap_kind(found[1]) if found else Gap.PAUSE if gap_kind(text) is Gap.PAUSE else Gap.BREAK
    return found[2] if found and gap is Gap.SPACE else PAUSE if gap is Gap.PAUSE else ""


def _paragraph_around(text: str, start: int, end: int) -> tuple[str, str]:
    """Line ends count as one character, so that a file reads the same however it was saved."""
    sides = text[max(0, start - 2 * CONTEXT_REACH) : start], text[end : end + 2 * CONTEXT_REACH]
    left, right = (side.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff") for side in sides)
    return _BLANK_LINE.split(left[-CONTEXT_REACH:])[-1], _BLANK_LINE.split(right[:CONTEXT_REACH])[0]


def span_of(document: Document, start: int, end: int) -> Span | None:
    """The span that holds a word, or one of code if no span does. None if a span's edge cuts the word."""
    spans = document.spans_around(start, end)
    following = bisect_right(spans, start, key=itemgetter(0))
    if following and (span := spans[following - 1])[1] > start:
        return span if end <= span[1] else None
    is_cut = following < len(spans) and spans[following][0] < end
    return None if is_cut or document.file_type in NO_CODE_TYPES else (start, end, Kind.CODE)


def _suspects_in(name: str, at: int, words: Iterable[str], document: Document) -> Iterator[Suspect]:
    text, last = document.text, at + len(name)
    touching = chunk_around(text, at, last)
    # A link's text may touch its address. Of that, only the scheme can be known to be wrong.
    following = "" if touching[1].startswith("://") else touching[1].partition("]")[0]
    if _ADDRESS.search(touching[0] + name + following):
        return
    found = words_in(name)
    pieces, is_part = part_spans(name)[: len(found)], len(found) > 1
    if not is_part:
        pieces = [(pieces[0][0], len(name.rstrip("_")))]
    elif "'" in found[-1]:
        return
    written = [name[slice(*piece)] for piece in pieces]
    left, right = _paragraph_around(text, at, last)
    for number, (first, beyond) in enumerate(pieces):
        word, start, end = found[number], at + first, at + beyond
        if word not in words or not (span := span_of(document, start, end)):
            continue
        kind, stands = span[2], Standing.NOISE
        # After a backslash, a letter may be an escape or the start of a command.
        if text[start - 1 : start] == "\\" or (text[start - 2 : start - 1] == "\\" and kind is Kind.CODE):
            continue
        if kind not in (Kind.NAME, Kind.CODE):
            offset = max(span[0], start - BACKTICK_REACH)
            own = text[offset : min(span[1], end + BACKTICK_REACH)]
            edges = (max(at, offset), min(last, span[1])) if is_part else (start, end)
            stands = standing(own, edges[0] - offset, edges[1] - offset)
        if is_part:
            before, after = "".join(written[:number][-1:]), "".join(written[number + 1 :][:1])
        else:
            before, after = _next_word(left[::-1])[::-1], _next_word(right)
        shape = shape_of(written[number][: len(word)])
        yield Suspect(word, start, end, kind, shape, stands, name, at, is_part, before, after, left, right)


def _places_of(names: Collection[str], text: str) -> Iterator[tuple[int, str]]:
    if len(names) > NAMES_WORTH_A_SCAN:
        yield from ((found.start(), found[0]) for found in NAME.finditer(text) if found[0] in names)
        return
    for name in names:
        for at in starts_of(name, text):
            if (found := NAME.match(text, at)) and found[0] == name:
                yield at, name


def find_suspects(
    document: Document, prefilter: Prefilter, wanted: Callable[[str], bool]
) -> Iterator[Suspect]:
    """The uses of the unusual words that are wanted, in no order. Without one, the document is not parsed."""
    if document.file_type != "data":
        tokens = prefilter.unusual.in_document(document)
        words = set(filter(wanted, set(chain.from_iterable(tokens.values()))))
        yield from uses_of(words, tokens, document, prefilter)


def uses_of(words: set[str], tokens: Doubts, document: Document, prefilter: Prefilter) -> Iterator[Suspect]:
    """`tokens` has all that hold any of the words."""
    names = {name for token, held in tokens.items() if not words.isdisjoint(held) for name in names_in(token)}
    doubted = {
        name: found for name in sorted(names) if (found := words.intersection(prefilter.unusual_words(name)))
    }
    for start, end in stretches(document.text, *document.extent) if doubted else ():
        text = without_encoded(document.text[start:end])
        for at, name in _places_of(doubted, text):
            yield from _suspects_in(name, start + at, doubted[name], document)
