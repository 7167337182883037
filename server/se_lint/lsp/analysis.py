"""Runs the engine on an open document, and after an edit only on the blocks whose input changed."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple

from se_lint.lsp.blocks import Block, BlockKey, Remembering, Tally
from se_lint.lsp.cuts import Cut, cut_after
from se_lint.lsp.reparse import Change, Respanned, respan, spans_within
from se_lint.rules.context import Context
from se_lint.rules.engine import run_rules
from se_lint.rules.finding import Finding
from se_lint.spelling.vocabulary import FileWords
from se_lint.text.document import Document
from se_lint.text.foreign import is_foreign_text
from se_lint.thesaurus.stack import Thesaurus

# A smaller text is always extracted in full.
LARGE_CHARACTERS = 40_000


class Placed(NamedTuple):
    first: Cut
    last: Cut
    block: Block


class Analysis:
    def __init__(self) -> None:
        self.document = Document("", "text")
        # False while the document's spans come from `respan`.
        self.is_confirmed = True
        self.blocks_made = 0
        # The blocks that are known to be in place. An edit leaves a gap, which `words` fills.
        self._placed: list[Placed] = []
        # The blocks that edits took out of place, and where all were cut. Most fit again.
        self._loose: dict[BlockKey, Block] = {}
        self._hints: list[int] = []
        self._made_with = ("", "", "")
        self._tally = Tally()
        self._words: FileWords | None = None

    def read(self, text: str, file_type: str, *, confirm: bool) -> Document:
        old = self.document
        is_same = file_type == old.file_type and text == old.text
        if is_same and (self.is_confirmed or not confirm):
            return old
        change = Change.between(old.text, text)
        is_worthwhile = file_type == old.file_type and min(len(text), len(old.text)) >= LARGE_CHARACTERS
        nearby = respan(old, text, change) if is_worthwhile and not confirm else None
        new = Document(text, file_type, nearby.spans if nearby else None)
        self.is_confirmed = nearby is None
        if not (is_same and new.spans == old.spans):
            self.document = new
            self._loosen(change, nearby)
        return self.document

    def _loosen(self, change: Change, nearby: Respanned | None) -> None:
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

    def findings(self, context: Context) -> list[Finding]:
        """What `run_rules` gives for the document, whose `words` must be in the context's vocabulary."""
        findings = run_rules(self.document, _with_rules(context, whole_file=True))
        local = _with_rules(context, whole_file=False)._replace(vocabulary=Remembering(context.vocabulary))
        is_foreign = is_foreign_text(set().union(*(each.block.function_words for each in self._placed)))
        for first, _, block in self._placed:
            offset = first.context_start
            for found in block.findings(local, is_foreign):
                findings.append(Finding(found.start + offset, found.end + offset, *found[2:]))
        return findings


def _with_rules(context: Context, whole_file: bool) -> Context:
    rules = {
        rule: level for rule, level in context.settings.rules.items() if _is_whole_file(rule) == whole_file
    }
    return context._replace(settings=context.settings._replace(rules=rules))


@cache
def _is_whole_file(rule: str) -> bool:
    return getattr(import_module(f"se_lint.rules.{rule.replace('-', '_')}"), "WHOLE_FILE", False)
