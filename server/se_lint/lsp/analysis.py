"""Runs the engine on an open document, and after an edit only on the blocks whose input changed."""

from functools import cache
from importlib import import_module
from itertools import pairwise

from se_lint.lsp.blocks import Block, BlockKey, Remembering, Tally
from se_lint.lsp.cuts import cuts_of
from se_lint.lsp.reparse import Change, respan, spans_within
from se_lint.rules.context import Context
from se_lint.rules.engine import run_rules
from se_lint.rules.finding import Finding
from se_lint.spelling.vocabulary import FileWords
from se_lint.text.document import Document
from se_lint.text.foreign import is_foreign_text
from se_lint.thesaurus.stack import Thesaurus

# A smaller text is always extracted in full.
LARGE_CHARACTERS = 40_000


class Analysis:
    def __init__(self) -> None:
        self.document = Document("", "text")
        # False while the document's spans come from `respan`.
        self.is_confirmed = True
        self._cuts: list[int] = []
        self._blocks: dict[BlockKey, Block] = {}
        # Each block with the offset that its findings count from.
        self._placed: list[tuple[int, Block]] = []
        self._cut_document: Document | None = None
        self._made_with = ("", "")
        self._tally = Tally()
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
        """What `collect_words` gives for the document, though unsorted."""
        if self._made_with != (thesaurus.fingerprint, path):
            self._blocks, self._cut_document = {}, None
            self._made_with = (thesaurus.fingerprint, path)
        if self._cut_document is not self.document:
            self._place_blocks(thesaurus, path)
            self._words = self._tally.merge(self._blocks.values())
            self._cut_document = self.document
        return self._words

    def _place_blocks(self, thesaurus: Thesaurus, path: str) -> None:
        document = self.document
        cuts = list(cuts_of(document, self._cuts))
        blocks: dict[BlockKey, Block] = {}
        placed = []
        for first, last in pairwise(cuts):
            start, end = first.context_start, last.context_end
            spans = tuple(spans_within(document.spans, start, end))
            key = (document.text[start:end], spans, first.at - start, last.at - start)
            block = self._blocks.get(key) or Block(key, document.file_type, thesaurus, path)
            placed.append((start, blocks.setdefault(block.key, block)))
        self._cuts, self._blocks, self._placed = [cut.at for cut in cuts], blocks, placed

    def findings(self, context: Context) -> list[Finding]:
        """What `run_rules` gives for the document, whose `words` must be in the context's vocabulary."""
        findings = run_rules(self.document, _with_rules(context, whole_file=True))
        local = _with_rules(context, whole_file=False)._replace(vocabulary=Remembering(context.vocabulary))
        is_foreign = is_foreign_text(set().union(*(block.function_words for block in self._blocks.values())))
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
    return getattr(import_module(f"se_lint.rules.{rule.replace('-', '_')}"), "WHOLE_FILE", False)
