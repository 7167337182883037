"""Rewrites the terms of a text to their representative forms."""

from collections.abc import Iterator
from typing import NamedTuple

from se_lint.engine.fixes.decision import NO_PROJECT, FixDraft, edit_of, safe_edits
from se_lint.engine.fixes.reasons import ProjectTexts
from se_lint.findings import Edit, Finding, apply_edits
from se_lint.normalization.fold import TermFolder
from se_lint.normalization.prose import PLAIN_TYPES, ProseEditor
from se_lint.rules.table import Settings
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import SAFE_TO_REWRITE
from se_lint.thesaurus.concepts import key_of
from se_lint.thesaurus.file import Thesaurus

MOST_PASSES = 8


class TermChange(NamedTuple):
    start: int
    end: int
    replacement: str
    # Whether `normalize` makes it. A doubtful one is for a person to choose.
    is_sure: bool


class Normalizer:
    def __init__(self, thesaurus: Thesaurus, settings: Settings, fold: bool = False) -> None:
        """`fold` also rewrites inflections, aliases and abbreviations."""
        self._thesaurus = thesaurus
        self._words = frozenset(map(key_of, settings.words))
        self._editor = ProseEditor(thesaurus, settings)
        self._folder = TermFolder(thesaurus, settings.preferred, self._words) if fold else None

    def normalize(
        self, text: str, file_type: str = "markdown", path: str = "", project: ProjectTexts = NO_PROJECT
    ) -> str:
        """The text, rewritten until another pass would change nothing."""
        return apply_edits(text, self.edits(text, file_type, path, project))

    def edits(
        self, text: str, file_type: str = "markdown", path: str = "", project: ProjectTexts = NO_PROJECT
    ) -> list[Edit]:
        """What `normalize` changes, in order, with one edit for each term."""
        kept = self._words
        while True:
            result = text
            so_far: list[Edit] = []
            changed: list[set[str]] = []
            # One change can make way for another: `andriod studio`, `Android studio`, `Android Studio`.
            for _ in range(MOST_PASSES):
                edits = self._pass(Document(result, file_type), kept, path, project)
                if not edits:
                    return so_far
                changed.append({key_of(result[start:end]) for start, end, _ in edits})
                result = apply_edits(result, edits)
                so_far = _combined(so_far, edits, result)
            # Forms that lead to each other in a circle are left as they are.
            kept = kept.union(*changed[MOST_PASSES // 2 :])

    def changes(self, text: str, file_type: str = "markdown") -> list[TermChange]:
        """The `edits`, and the term for each of its other names: js, Postgres. In order; none overlap."""
        sure = [TermChange(*edit, True) for edit in self.edits(text, file_type)]
        doubtful = [
            TermChange(*edit_of(it), False)
            for it in self._editor.other_names(Document(text, file_type))
            if key_of(it.text) not in self._words
        ]
        # A sure change of case gives way to the full name: js becomes JavaScript, and not JS.
        recased = {it[:2] for it in sure if it.replacement.lower() == text[it.start : it.end].lower()}
        replaced = recased.intersection(it[:2] for it in doubtful)
        kept = [it for it in sure if it[:2] not in replaced]
        taken = bytearray(len(text))
        for start, end, _, _ in kept:
            taken[start:end] = b"\1" * (end - start)
        return sorted(kept + [it for it in doubtful if taken.find(1, it.start, it.end) < 0])

    def _pass(self, document: Document, kept: frozenset[str], path: str, project: ProjectTexts) -> list[Edit]:
        text = document.text
        findings = self._editor.corrections(document)
        if self._folder:
            findings += self._folds(self._folder, document)
        findings.sort(key=lambda found: (found.start, -found.end))
        if self._folder and document.file_type in PLAIN_TYPES:
            # Folded text is for an index, so nothing depends on its wording.
            proposals = list(map(edit_of, findings))
        else:
            # A list of words is data to `--fix`, but just what one would normalize.
            proposals = safe_edits(
                FixDraft(document, findings, self._thesaurus, path, lone_words=True), project
            )
        edits: list[Edit] = []
        for edit in proposals:
            if (not edits or edits[-1].end <= edit.start) and key_of(text[edit.start : edit.end]) not in kept:
                edits.append(edit)
        return edits

    @staticmethod
    def _folds(folder: TermFolder, document: Document) -> Iterator[Finding]:
        text = document.text
        for span_start, span_end, kind in document.prose_spans:
            if kind in SAFE_TO_REWRITE:
                for start, end, better in folder.edits(text, span_start, span_end):
                    if better != text[start:end] and is_plain_word(text, start, end):
                        yield Finding(
                            start, end, text[start:end], "variant", (better,), kind, clear_winner=True
                        )


def _combined(first: list[Edit], second: list[Edit], result: str) -> list[Edit]:
    """The edits that do both in one step. `second` applies to the outcome of `first`, and gives `result`."""
    if not first:
        return second
    # Each edit's place in the middle text, with how much it lengthens the first text and the middle one.
    places = [(start, end, 0, len(new) - (end - start)) for start, end, new in second]
    shift = 0
    for start, end, new in first:
        places.append((start + shift, start + shift + len(new), len(new) - (end - start), 0))
        shift += places[-1][2]
    bounds: list[list[int]] = []
    reach = before = after = 0
    for start, end, growth_before, growth_after in sorted(places):
        if start >= reach:
            bounds.append([start - before, start + after])
        reach, before, after = max(reach, end), before + growth_before, after + growth_after
        bounds[-1][2:] = reach - before, reach + after
    return [Edit(start, end, result[new_start:new_end]) for start, new_start, end, new_end in bounds]
