"""Rewrites the terms of a text to their representative forms."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from se_lint.engine.fixes.decision import NO_PROJECT, FixDraft, edit_of, safe_edits
from se_lint.engine.fixes.reasons import ProjectTexts
from se_lint.findings import Edit, Finding, apply_edits
from se_lint.normalization.fold import TermFolder
from se_lint.normalization.prose import PLAIN_TYPES, ProseEditor
from se_lint.rules.table import Settings
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.raw_tokens import raw_tokens, to_tokenize
from se_lint.text.spans import SAFE_TO_REWRITE, Span, clipped
from se_lint.thesaurus.concepts import key_of
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.senses import CONTEXT_CHARACTERS, REACH

MOST_PASSES = 8
# So that the concepts which correcting has decoded are still cached when folding asks for them.
PART_CHARACTERS = 30_000
_BLANK_LINE = re.compile(r"\n[ \t\r]*+\n")

Stretch = tuple[int, int]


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
        self,
        text: str,
        file_type: str = "markdown",
        path: str = "",
        project: ProjectTexts = NO_PROJECT,
        within: Stretch | None = None,
    ) -> list[Edit]:
        """What `normalize` changes, in order, with one edit for each term. `within` saves the rest's time."""
        low, high = within or (0, len(text))
        document, stretches = Document(text, file_type), _paragraphs_near([(low, high)], text)
        passes: list[list[Edit]] = []
        # One change can make way for another: `andriod studio`, `Android studio`, `Android Studio`.
        while edits := self._pass(document, stretches, path, project):
            if len(passes) == MOST_PASSES:
                break
            passes.append(edits)
            document = _edited(document, edits)
            stretches = _paragraphs_near(_new_places(edits), document.text)
        combined: list[Edit] = []
        while passes:
            combined = _combined(passes.pop(), combined, document.text)
        # What still changes goes in a circle, and is left as it was.
        circling = _marked(edits, len(document.text))
        return [
            edit
            for edit, place in zip(combined, _new_places(combined), strict=True)
            if low <= edit.start and edit.end <= high and circling.find(1, *place) < 0
            if edit.replacement != text[edit.start : edit.end]
        ]

    def changes(
        self, text: str, file_type: str = "markdown", within: Stretch | None = None
    ) -> list[TermChange]:
        """The `edits`, and the term for each of its other names: js, Postgres. In order; none overlap."""
        low, high = within or (0, len(text))
        sure = [TermChange(*edit, True) for edit in self.edits(text, file_type, within=within)]
        doubtful = [
            TermChange(*edit_of(it), False)
            for it in self._editor.other_names(
                _part_of(Document(text, file_type), *_paragraphs_near([(low, high)], text)[0])
            )
            if low <= it.start and it.end <= high and key_of(it.text) not in self._words
        ]
        # A sure change of case gives way to the full name: js becomes JavaScript, and not JS.
        recased = {it[:2] for it in sure if it.replacement.lower() == text[it.start : it.end].lower()}
        replaced = recased.intersection(it[:2] for it in doubtful)
        kept = [it for it in sure if it[:2] not in replaced]
        taken = _marked(kept, len(text))
        return sorted(kept + [it for it in doubtful if taken.find(1, it.start, it.end) < 0])

    def _pass(
        self, document: Document, stretches: list[Stretch], path: str, project: ProjectTexts
    ) -> list[Edit]:
        text, kept = document.text, self._words
        context = self._editor.context_of(document)
        corrections: list[Finding] = []
        folds: list[Finding] = []
        for stretch in _in_short_parts(stretches, text):
            part = _part_of(document, *stretch)
            corrections += self._editor.corrections(part, context)
            folds += self._folds(self._folder, part) if self._folder else ()
        findings = self._editor.unsilenced(corrections, document) + folds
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
            if (not edits or edits[-1].end <= edit.start) and not (
                kept and key_of(text[edit.start : edit.end]) in kept
            ):
                edits.append(edit)
        return edits

    @staticmethod
    def _folds(folder: TermFolder, document: Document) -> Iterator[Finding]:
        text = document.text
        for span_start, span_end, kind in document.prose_spans:
            if kind in SAFE_TO_REWRITE:
                for start, end, better in folder.edits(text, span_start, span_end):
                    if is_plain_word(text, start, end):
                        yield Finding(
                            start, end, text[start:end], "variant", (better,), kind, clear_winner=True
                        )


def _marked(edits: Iterable[Edit | TermChange], length: int) -> bytearray:
    marks = bytearray(length)
    for start, end, *_ in edits:
        marks[start:end] = b"\1" * (end - start)
    return marks


def _in_short_parts(stretches: list[Stretch], text: str) -> Iterator[Stretch]:
    for start, end in stretches:
        while blank := _BLANK_LINE.search(text, start + PART_CHARACTERS, end):
            yield start, (start := blank.end())
        yield start, end


def _part_of(document: Document, start: int, end: int) -> Document:
    """The same text, with only the prose of a stretch of it."""
    part = Document(document.text, document.file_type, clipped(document.prose_spans, start, end))
    part.extent, part.is_foreign = (start, end), document.is_foreign
    # No word of the code between them need be judged.
    part.tokens = set(raw_tokens(to_tokenize(part.prose)))
    return part


def _edited(document: Document, edits: list[Edit]) -> Document:
    """One term in place of another leaves the markup as it is, so the text is not parsed again."""
    ends, shifts = [edit.end for edit in edits], _shifts(edits)
    spans: list[Span] = [
        (start + shifts[bisect_right(ends, start)], end + shifts[bisect_right(ends, end)], kind)
        for start, end, kind in document.spans
    ]
    edited = Document(apply_edits(document.text, edits), document.file_type, spans)
    edited.is_foreign = document.is_foreign
    return edited


def _shifts(edits: list[Edit]) -> list[int]:
    """How far the text before each edit moves, and the text after the last."""
    return [*accumulate((len(new) - (end - start) for start, end, new in edits), initial=0)]


def _new_places(edits: list[Edit]) -> list[Stretch]:
    return [
        (start + shift, start + shift + len(new))
        for (start, _, new), shift in zip(edits, _shifts(edits), strict=False)
    ]


def _paragraphs_near(places: list[Stretch], text: str) -> list[Stretch]:
    """All that may read differently for a change in these places, and that a change there may depend on."""
    breaks = [0, *(blank.end() for blank in _BLANK_LINE.finditer(text)), len(text)]
    reach = CONTEXT_CHARACTERS + REACH
    stretches: list[Stretch] = []
    for start, end in places:
        low = breaks[bisect_right(breaks, max(0, start - reach)) - 1]
        high = breaks[bisect_left(breaks, min(len(text), end + reach))]
        stretches.append((stretches.pop()[0] if stretches and low <= stretches[-1][1] else low, high))
    return stretches


def _combined(first: list[Edit], second: list[Edit], result: str) -> list[Edit]:
    """The edits that do both in one step. `second` applies to the outcome of `first`, and gives `result`."""
    if not second:
        return first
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
