"""Spares `check` the blocks of an open document whose input has not changed.

A local rule looks no farther than a word's line and its passage, which ends after a few words, at a
blank line, and at the end of its span. Blocks are cut so that it finds in them what it finds in the whole.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from se_lint.engine.check import Rules, file_words
from se_lint.engine.reparse import Reparser, Respanned, TextChange, span_at, spans_within
from se_lint.findings import Finding
from se_lint.rules.table import Context
from se_lint.spelling.index import Answers, FileWords
from se_lint.spelling.suspects import CONTEXT_REACH, PASSAGE_REACH
from se_lint.text.document import MARKER_WORDS, Document
from se_lint.text.foreign import is_foreign_text
from se_lint.text.spans import Span, clipped
from se_lint.text.tokens import Gap, blank_between_words, gap_kind
from se_lint.thesaurus.file import Thesaurus

BLOCK_CHARACTERS = 1000
CONTEXT_CHARACTERS = 2 * CONTEXT_REACH
# Makes a NamedTuple in half the time that its class takes.
_new = tuple.__new__
_LAST_GAP = re.compile(r"\W*\Z")


class Cut(NamedTuple):
    at: int
    # The blocks on both sides must also see this stretch.
    context_start: int
    context_end: int

    def moved(self, shift: int) -> "Cut":
        return Cut(self.at + shift, self.context_start + shift, self.context_end + shift)


def cut_after(document: Document, at: int, hints: list[int]) -> Cut:
    """The end of the block that starts at `at`. Cutting at a hint, where possible, keeps old blocks valid."""
    following = bisect_left(hints, at + BLOCK_CHARACTERS // 2)
    is_near = following < len(hints) and hints[following] < at + 2 * BLOCK_CHARACTERS
    return _next_cut(document, hints[following] if is_near else at + BLOCK_CHARACTERS)


def _next_cut(document: Document, at: int) -> Cut:
    text = document.text
    while at := text.find("\n", at - 1) + 1:
        gap = _LAST_GAP.search(text, max(at - 8, 0), at)
        kind = gap_kind(gap[0]) if gap and span_at(document.spans, at) else Gap.BREAK
        if kind is not Gap.SPACE:
            start = text.rfind("\n", 0, max(at - CONTEXT_CHARACTERS, 0)) + 1
            end = text.find("\n", at + CONTEXT_CHARACTERS) + 1 or len(text)
            if kind is Gap.BREAK or (_holds_a_passage(text[start:at]) and _holds_a_passage(text[at:end])):
                return Cut(at, start, end)
        at += 1
    return Cut(len(text), len(text), len(text))


def _holds_a_passage(text: str) -> bool:
    return len(blank_between_words(text).split()) >= 2 * PASSAGE_REACH


# A block's text and spans, context included, and where the block itself starts and ends in that text.
BlockKey = tuple[str, tuple[Span, ...], int, int]


class Block:
    def __init__(self, key: BlockKey, file_type: str, thesaurus: Thesaurus, path: str) -> None:
        text, spans, start, end = self.key = key
        own = Document(text[start:end], file_type, spans_within(list(spans), start, end))
        self.words = file_words(own, thesaurus, path)
        self.function_words = own.distinct_words & MARKER_WORDS
        self._file_type = file_type
        self._findings: list[Finding] = []
        self._answers: Answers = {}
        self._basis: object = None

    def findings(self, run: Rules, context: Context, is_foreign: bool, confirm: bool) -> list[Finding]:
        """Without `confirm`, it trusts that the project would still give the answers that it gave."""
        basis = (context.settings, is_foreign)
        if basis != self._basis or (confirm and not context.project.confirms(self._answers)):
            text, spans, start, end = self.key
            document = Document(text, self._file_type, list(spans))
            document.is_foreign, document.extent = is_foreign, (start, end)
            # The context is there to be looked at. Its own words are judged in its own block.
            document.prose_spans = clipped(document.prose_spans, start, end)
            evidence = context.project.afresh()
            found = run(document, context._replace(project=evidence), False)
            self._findings = [finding for finding in found if start <= finding.start < end]
            self._answers, self._basis = evidence.answers, basis
        return self._findings


class BlockWords:
    """Merges the words of blocks that come and go, in the time that only those blocks take."""

    def __init__(self) -> None:
        self._blocks: set[Block] = set()
        self._columns: dict[int, Counter[str]] = {}

    def merge(self, blocks: Iterable[Block]) -> FileWords:
        before, self._blocks = self._blocks, set(blocks)
        for block in self._blocks - before:
            for column, words in enumerate(block.words):
                self._columns.setdefault(column, Counter()).update(words.split())
        for block in before - self._blocks:
            for column, words in enumerate(block.words):
                counts = self._columns[column]
                for word in words.split():
                    counts[word] -= 1
                    if not counts[word]:
                        del counts[word]
        return tuple(map(" ".join, self._columns.values()))


# A smaller text is always extracted in full.
LARGE_CHARACTERS = 40_000


class Placed(NamedTuple):
    first: Cut
    last: Cut
    block: Block


class Incremental:
    def __init__(self) -> None:
        self.document = Document("", "text")
        # False while the spans come from `reparse`, and only the blocks near the edit are checked again.
        self.is_confirmed = True
        self.blocks_made = 0
        # The blocks that are known to be in place. An edit leaves a gap, which `words` fills.
        self._placed: list[Placed] = []
        # The blocks that edits took out of place, and where all were cut. Most fit again.
        self._loose: dict[BlockKey, Block] = {}
        self._hints: list[int] = []
        self._made_with = ("", "", "")
        self._reparse = Reparser()
        self._tally = BlockWords()
        # What the rules for whole files last found, moved along with the edits since.
        self._of_whole: list[Finding] = []
        self._words: FileWords | None = None

    def read(self, text: str, file_type: str, *, confirm: bool) -> Document:
        old = self.document
        is_same = file_type == old.file_type and text == old.text
        if is_same and (self.is_confirmed or not confirm):
            return old
        change = TextChange.between(old.text, text)
        is_worthwhile = file_type == old.file_type and min(len(text), len(old.text)) >= LARGE_CHARACTERS
        nearby = self._reparse(old, text, change) if is_worthwhile and not confirm else None
        new = Document(text, file_type, nearby.spans if nearby else None)
        self.is_confirmed = nearby is None
        if not (is_same and new.spans == old.spans):
            self.document = new
            self._loosen(change, nearby)
        return self.document

    def _loosen(self, change: TextChange, nearby: Respanned | None) -> None:
        """Leaves in place only the blocks whose text and spans are known to be as they were."""
        shift, placed = change.shift, self._placed
        self._placed, self._words = [], None
        for first, last, block in placed:
            if nearby and last.context_end < nearby.left:
                self._placed.append(Placed(first, last, block))
            elif nearby and first.context_start + shift > nearby.right:
                self._placed.append(Placed(first.moved(shift), last.moved(shift), block))
            else:
                self._loose[block.key] = block
        self._of_whole = [
            it if it.end < change.start else it._replace(start=it.start + shift, end=it.end + shift)
            for it in self._of_whole
            if it.end < change.start or it.start > change.old_end
        ]
        self._hints = [
            at if at <= change.start else at + shift
            for at in self._hints
            if not change.start < at < change.old_end
        ]

    def words(self, thesaurus: Thesaurus, path: str) -> FileWords:
        """What `collect_words` gives for the document, though unsorted."""
        made_with = (thesaurus.fingerprint, path, self.document.file_type)
        if self._made_with != made_with:
            self._made_with, self._placed, self._loose, self._words = made_with, [], {}, None
        if self._words is None:
            self._placed, self._loose = list(self._placing(thesaurus, path)), {}
            self._hints = [each.last.at for each in self._placed]
            self._words = self._tally.merge(each.block for each in self._placed)
        return self._words

    def _placing(self, thesaurus: Thesaurus, path: str) -> Iterator[Placed]:
        in_place = {each.first: each for each in self._placed}
        cut = Cut(0, 0, 0)
        while True:
            placed = in_place.get(cut) or self._block_from(cut, thesaurus, path)
            yield placed
            cut = placed.last
            if cut.at == len(self.document.text):
                return

    def _block_from(self, first: Cut, thesaurus: Thesaurus, path: str) -> Placed:
        document = self.document
        last = cut_after(document, first.at, self._hints)
        start, end = first.context_start, last.context_end
        spans = tuple(spans_within(document.spans, start, end))
        key = (document.text[start:end], spans, first.at - start, last.at - start)
        if key not in self._loose:
            self._loose[key] = Block(key, document.file_type, thesaurus, path)
            self.blocks_made += 1
        return Placed(first, last, self._loose[key])

    def parts(self, run: Rules, context: Context) -> Iterator[list[Finding]]:
        """For `check`. The document's `words` must be in the context's index."""
        is_foreign = is_foreign_text(set().union(*(each.block.function_words for each in self._placed)))
        if self.is_confirmed:
            self.document.is_foreign = is_foreign
            self._of_whole = run(self.document, context, True)
        yield self._of_whole
        for first, _, block in self._placed:
            offset, found = first.context_start, block.findings(run, context, is_foreign, self.is_confirmed)
            if found:
                yield [_new(Finding, (it[0] + offset, it[1] + offset) + it[2:]) for it in found]  # noqa: RUF005
