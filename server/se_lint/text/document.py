"""A text with its spans and words, shared by every rule so that it is parsed once."""

from bisect import bisect_right
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import accumulate, compress, count

from se_lint.text.extract import extract
from se_lint.text.foreign import is_foreign_text
from se_lint.text.spans import Kind, Span
from se_lint.text.words import Gap, blank_between_words, gap_kind, word_starts


class Document:
    def __init__(self, text: str, file_type: str, spans: list[Span] | None = None) -> None:
        self.text = text
        self.file_type = file_type
        if spans is not None:
            self.spans = spans

    @cached_property
    def spans(self) -> list[Span]:
        return extract(self.text, self.file_type)

    @cached_property
    def name_spans(self) -> list[Span]:
        name = Kind.NAME
        return [span for span in self.spans if span[2] is name]

    @cached_property
    def prose_spans(self) -> list[Span]:
        name = Kind.NAME
        return [span for span in self.spans if span[2] is not name]

    @cached_property
    def prose(self) -> str:
        """Every span but the names, with a NUL between each two."""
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
        return is_foreign_text(self.distinct_words)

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

    def gap_before(self, position: int) -> str:
        """What stands between a word and the one before it; a NUL at either end of the prose."""
        if not 0 < position < len(self.words):
            return "\0"
        starts = self.word_starts
        return self.prose[starts[position - 1] + len(self.words[position - 1]) : starts[position]]

    def continues(self, position: int) -> bool:
        """Whether a word follows the one before it within a clause."""
        return gap_kind(self.gap_before(position)) is Gap.SPACE

    def positions(self, wanted: Container[str]) -> Iterator[int]:
        """Where in `words` the wanted ones stand."""
        return compress(count(), map(wanted.__contains__, self.words)) if wanted else iter(())

    def occurrences(self, wanted: Container[str]) -> Iterator[Span]:
        """Where in the text the wanted words stand."""
        for position in self.positions(wanted):
            start, kind = self.locate(self.word_starts[position])
            yield start, start + len(self.words[position]), kind
