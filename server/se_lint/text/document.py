"""A text with its spans and words, shared by every rule so that it is parsed once."""

import re
from bisect import bisect_right
from collections.abc import Callable, Container, Iterator
from functools import cached_property
from itertools import accumulate, compress, count
from typing import TYPE_CHECKING, Protocol, TypeVar

from se_lint.text.extract import LazySpans, extract
from se_lint.text.foreign import ENGLISH_WORDS, FOREIGN_WORDS, is_foreign_text
from se_lint.text.raw_tokens import encoded_stretches, raw_tokens
from se_lint.text.spans import RUNNING_TEXT, Kind, Span, clipped, span_holding
from se_lint.text.tokens import blank_between_words, is_whole_word, word_starts

if TYPE_CHECKING:
    from se_lint.text.skim import SkimmedText

# The words of a text take many times its room, so a longer one is checked piece by piece.
PIECE_CHARACTERS = 200_000
START_CHARACTERS = 4000
# Looking at every word of so much text costs as much as the sieves take to make.
CHARACTERS_WORTH_A_SKIM = 500_000
MARKER_WORDS = ENGLISH_WORDS | FOREIGN_WORDS

# Raw tokens, each with those of its words that the speller doubts.
Doubts = dict[str, tuple[str, ...]]
Found = TypeVar("Found")


class IndexedTokens(Protocol):
    """What an index has of one file."""

    def all(self) -> set[str]: ...

    def with_any(self, words: frozenset[str]) -> list[str]:
        """The tokens that have any of the lower-case words, and perhaps others."""

    def sift(self, find: Callable[[set[str]], dict[str, Found]]) -> dict[str, Found]:
        """`find(self.all())`. It is shown a token only once, however many files have it."""


class Document:
    def __init__(self, text: str, file_type: str, spans: list[Span] | None = None) -> None:
        self.text = text
        self.file_type = file_type
        # The stretch of the text that it stands for, spans and all between them.
        self.extent = 0, len(text)
        # Whoever made the document may know these, and so spare it a pass over the text.
        self.indexed: IndexedTokens | None = None
        self.doubts: Doubts | None = None
        self.skimmed: SkimmedText | None = None
        if spans is not None:
            self.spans = spans

    @cached_property
    def spans(self) -> list[Span]:
        lazy: LazySpans | None = vars(self).pop("_lazy", None)
        return lazy.around(-1, len(self.text) + 1) if lazy else extract(self.text, self.file_type)

    @cached_property
    def _lazy(self) -> LazySpans | None:
        return LazySpans.of(self.text, self.file_type)

    def _unfinished(self) -> LazySpans | None:
        """What reads a part of the spans, for as long as that is the cheaper way."""
        return None if "spans" in vars(self) or not self._lazy or self._lazy.has_read_much else self._lazy

    def spans_around(self, start: int, end: int, with_names: bool = True) -> list[Span]:
        """Those of `spans` that overlap a stretch, and perhaps any others. It costs less than all do."""
        lazy = self._unfinished()
        return lazy.around(start, end, with_names) if lazy else self.spans

    def running_text_at(self, start: int, end: int) -> Span | None:
        """The span of prose, a comment or a string that holds all of a stretch."""
        span = span_holding(self.spans_around(start, end, with_names=False), start)
        return span if span and span[2] in RUNNING_TEXT and end <= span[1] else None

    def kind_of_word(self, start: int, end: int) -> Kind | None:
        """None unless one of `words` stands just there."""
        span = self.running_text_at(start, end)
        return span[2] if span and is_whole_word(self.text, start, end, span[0], span[1]) else None

    @cached_property
    def tokens(self) -> set[str]:
        """Its distinct raw tokens. They take no parse, and a few more would do no harm."""
        if self.indexed:
            return self.indexed.all()
        tokens: set[str] = set()
        for stretch in encoded_stretches(self.text, *self.extent):
            tokens.update(raw_tokens(stretch))
        return tokens

    def pieces(self) -> Iterator["Document"]:
        """Documents with the same text, each with a share of it and of the spans."""
        if len(self.text) <= PIECE_CHARACTERS:
            yield self
            return
        start = 0
        while start < len(self.text):
            end = _cut(self.text, start + PIECE_CHARACTERS)
            yield _Piece(self, start, end)
            start = end

    @cached_property
    def name_spans(self) -> list[Span]:
        name = Kind.NAME
        return [span for span in self.spans if span[2] is name]

    @cached_property
    def prose_spans(self) -> list[Span]:
        return [span for span in self.spans if span[2] in RUNNING_TEXT]

    @cached_property
    def prose(self) -> str:
        """All the running text, with a NUL between each two spans."""
        text = self.text
        return "\0".join([text[start:end] for start, end, _ in self.prose_spans])

    @cached_property
    def blanked(self) -> str:
        """`prose` at the same length, with nothing but spaces between its words."""
        return blank_between_words(self.prose)

    @cached_property
    def words(self) -> list[str]:
        return self.blanked.split()

    @cached_property
    def distinct_words(self) -> set[str]:
        return set(self.words)

    @cached_property
    def is_foreign(self) -> bool:
        if (self.indexed or self._unfinished()) and not self._may_be_foreign():
            return False
        return is_foreign_text(set().union(*(piece.distinct_words & MARKER_WORDS for piece in self.pieces())))

    def _may_be_foreign(self) -> bool:
        """The tokens have all the foreign words that its prose can have, and its start shows English ones."""
        tokens = self.indexed.with_any(FOREIGN_WORDS) if self.indexed else self.tokens
        foreign = FOREIGN_WORDS.intersection(blank_between_words(" ".join(tokens).replace("_", " ")).split())
        if not is_foreign_text(foreign):
            return False
        spans = clipped(self.spans_around(0, START_CHARACTERS, with_names=False), 0, START_CHARACTERS)
        # The last word may be cut.
        return is_foreign_text(foreign.union(Document(self.text, self.file_type, spans).words[:-1]))

    @cached_property
    def word_starts(self) -> list[int]:
        """Where each of `words` starts in `prose`."""
        return word_starts(self.blanked)

    @cached_property
    def _prose_span_starts(self) -> list[int]:
        return list(accumulate([end - start + 1 for start, end, _ in self.prose_spans], initial=0))

    def span_at(self, offset: int) -> tuple[int, Span]:
        """For an offset in `prose`: the offset in the text, and the span that holds it."""
        number = bisect_right(self._prose_span_starts, offset) - 1
        span = self.prose_spans[number]
        return span[0] + offset - self._prose_span_starts[number], span

    def locate(self, offset: int) -> tuple[int, Kind]:
        position, span = self.span_at(offset)
        return position, span[2]

    def positions(self, wanted: Container[str]) -> Iterator[int]:
        """Where in `words` the wanted ones stand."""
        return compress(count(), map(wanted.__contains__, self.words)) if wanted else iter(())

    def occurrences(self, wanted: Container[str]) -> Iterator[Span]:
        """Where in the text the wanted words stand."""
        for position in self.positions(wanted):
            start, kind = self.locate(self.word_starts[position])
            yield start, start + len(self.words[position]), kind


class _Piece(Document):
    def __init__(self, whole: Document, start: int, end: int) -> None:
        super().__init__(whole.text, whole.file_type)
        self._whole, self.extent, self.doubts = whole, (start, end), whole.doubts
        self.skimmed = whole.skimmed and whole.skimmed.part(start, end)

    @cached_property
    def spans(self) -> list[Span]:
        return clipped(self._whole.spans, *self.extent)

    def spans_around(self, start: int, end: int, with_names: bool = True) -> list[Span]:
        return self._whole.spans_around(start, end, with_names)

    def pieces(self) -> Iterator[Document]:
        yield self

    @cached_property
    def is_foreign(self) -> bool:
        return self._whole.is_foreign


def skim_together(documents: list[Document]) -> None:
    """Lets the rules sift their words in arrays, which loads NumPy."""
    from se_lint.text.skim import Skim, SkimmedText

    shared = [it for it in documents if len(it.text) <= PIECE_CHARACTERS]
    skim = Skim([it.text for it in shared])
    for number, document in enumerate(shared):
        document.skimmed = SkimmedText(skim, number)
    for document in documents:
        document.skimmed = document.skimmed or SkimmedText(Skim([document.text]))


def _cut(text: str, start: int) -> int:
    """At a blank line, which no rule looks across, or else as gently as can be."""
    reach = start + PIECE_CHARACTERS
    for gap in (r"\n\r?\n", r"[.!?]\s", r"\s", r"[^\w'’]") if reach < len(text) else (r"\n\r?\n",):
        if found := re.compile(gap).search(text, start, reach):
            return found.end()
    return len(text)
