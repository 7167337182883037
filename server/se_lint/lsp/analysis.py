"""Runs the engine on an open document, and after an edit only on the blocks whose input changed."""

from functools import cache
from importlib import import_module
from itertools import pairwise

from se_lint.lsp.cuts import cuts_of
from se_lint.lsp.reparse import Change, respan, spans_within
from se_lint.project.recording import Answers, Recording, still_hold
from se_lint.rules.context import Context
from se_lint.rules.engine import run_rules
from se_lint.rules.finding import Finding
from se_lint.spelling.vocabulary import FileWords, collect_words, merge_words
from se_lint.text.document import Document
from se_lint.text.foreign import is_foreign_text
from se_lint.text.spans import Span
from se_lint.thesaurus.stack import Thesaurus

# A smaller text is always extracted in full.
LARGE_CHARACTERS = 40_000

# A block's text and spans, context included, and where the block itself starts and ends in that text.
BlockKey = tuple[str, tuple[Span, ...], int, int]


class Block:
    def __init__(self, key: BlockKey, file_type: str, thesaurus: Thesaurus) -> None:
        text, spans, start, end = self.key = key
        own = Document(text[start:end], file_type, spans_within(list(spans), start, end))
        self.words = collect_words(own, thesaurus)
        self.distinct_words = own.distinct_words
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


class Analysis:
    def __init__(self) -> None:
        self.document = Document("", "text")
        # False while the document's spans come from `respan`.
        self.is_confirmed = True
        self._cuts: list[int] = []
        self._blocks: dict[BlockKey, Block] = {}
        # Each block with the offset that its findings count from, and what they were made of.
        self._placed: list[tuple[int, Block]] = []
        self._made_of: tuple[Document, str] | None = None
        self._words: FileWords = ()

    def read(self, text: str, file_type: str, *, confirm: bool) -> Document:
        old = self.document
        if file_type != old.file_type:
            self._blocks = {}
        elif text == old.text and (self.is_confirmed or not confirm):
            return old
        change = Change.between(old.text, text)
        self._cuts = [
            at if at <= change.start else at + change.shift
            for at in self._cuts
            if not change.start < at < change.old_end
        ]
        is_worthwhile = file_type == old.file_type and min(len(text), len(old.text)) >= LARGE_CHARACTERS
        spans = respan(old, text, change) if is_worthwhile and not confirm else None
        self.document, self.is_confirmed = Document(text, file_type, spans), spans is None
        return self.document

    def words(self, thesaurus: Thesaurus, path: str) -> FileWords:
        """What `collect_words` gives for the document."""
        if self._made_of != (self.document, thesaurus.fingerprint):
            self._place_blocks(thesaurus)
            of_path = collect_words(Document("", "text"), thesaurus, path)
            self._words = merge_words([of_path, *(block.words for block in self._blocks.values())])
        return self._words

    def _place_blocks(self, thesaurus: Thesaurus) -> None:
        document = self.document
        known = self._blocks if self._made_of and self._made_of[1] == thesaurus.fingerprint else {}
        cuts = list(cuts_of(document, self._cuts))
        blocks: dict[BlockKey, Block] = {}
        placed = []
        for first, last in pairwise(cuts):
            start, end = first.context_start, last.context_end
            spans = tuple(spans_within(document.spans, start, end))
            key = (document.text[start:end], spans, first.at - start, last.at - start)
            block = known.get(key) or Block(key, document.file_type, thesaurus)
            placed.append((start, blocks.setdefault(block.key, block)))
        self._cuts, self._blocks, self._placed = [cut.at for cut in cuts], blocks, placed
        self._made_of = (document, thesaurus.fingerprint)

    def findings(self, context: Context) -> list[Finding]:
        """What `run_rules` gives for the document, whose `words` must be in the context's vocabulary."""
        findings = run_rules(self.document, _with_rules(context, whole_file=True))
        local = _with_rules(context, whole_file=False)
        is_foreign = is_foreign_text(set().union(*(block.distinct_words for block in self._blocks.values())))
        for offset, block in self._placed:
            for found in block.findings(local, is_foreign):
                findings.append(found._replace(start=found.start + offset, end=found.end + offset))
        return findings


def _with_rules(context: Context, whole_file: bool) -> Context:
    rules = {
        rule: level for rule, level in context.settings.rules.items() if _is_whole_file(rule) == whole_file
    }
    return context._replace(settings=context.settings._replace(rules=rules))


@cache
def _is_whole_file(rule: str) -> bool:
    return hasattr(import_module(f"se_lint.rules.{rule.replace('-', '_')}"), "WHOLE_FILE")
