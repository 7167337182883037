"""A block of a document, which keeps its words and findings for as long as they hold."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from se_lint.lsp.reparse import spans_within
from se_lint.project.recording import Answers, Recording, still_hold
from se_lint.project.words import file_words
from se_lint.rules.context import Context
from se_lint.rules.engine import run_rules
from se_lint.rules.finding import Finding
from se_lint.spelling.vocabulary import FileWords, Vocabulary
from se_lint.text.document import Document
from se_lint.text.foreign import ENGLISH_WORDS, FOREIGN_WORDS
from se_lint.text.spans import Span
from se_lint.thesaurus.stack import Thesaurus

# All that `is_foreign_text` looks at.
FUNCTION_WORDS = ENGLISH_WORDS | FOREIGN_WORDS

# A block's text and spans, context included, and where the block itself starts and ends in that text.
BlockKey = tuple[str, tuple[Span, ...], int, int]


class Remembering:
    """A vocabulary for one check, in which many blocks ask about the same words."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.usage = cache(vocabulary.usage)
        self.near = cache(vocabulary.near)


class Block:
    def __init__(self, key: BlockKey, file_type: str, thesaurus: Thesaurus, path: str) -> None:
        text, spans, start, end = self.key = key
        own = Document(text[start:end], file_type, spans_within(list(spans), start, end))
        self.words = file_words(own, thesaurus, path)
        self.function_words = own.distinct_words & FUNCTION_WORDS
        self._file_type = file_type
        self._findings: list[Finding] = []
        self._answers: Answers | None = None
        self._basis: object = None

    def findings(self, context: Context, is_foreign: bool) -> list[Finding]:
        basis = (context.settings, is_foreign)
        if self._answers is None or basis != self._basis or not still_hold(self._answers, context.vocabulary):
            text, spans, start, end = self.key
            document = Document(text, self._file_type, list(spans))
            document.is_foreign = is_foreign
            recording = Recording(context.vocabulary)
            found = run_rules(document, context._replace(vocabulary=recording))
            self._findings = [finding for finding in found if start <= finding.start < end]
            self._answers, self._basis = recording.answers, basis
        return self._findings


class Tally:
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
