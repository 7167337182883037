"""Rewrites the terms of a text to their representative forms."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from se_lint.engine.fixes.decision import NO_PROJECT, Draft, safe_edits
from se_lint.engine.fixes.reasons import ProjectTexts, reason_in_itself
from se_lint.engine.suppression import Silencer
from se_lint.findings import Edit, Finding, apply_edits
from se_lint.normalization.fold import TermFolder
from se_lint.rules import misspelling, term_case
from se_lint.rules.table import Context, Settings
from se_lint.spelling.index import ProjectEvidence, ProjectIndex, collect_words
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import SAFE_TO_REWRITE
from se_lint.thesaurus.concept import FormKind, Sense
from se_lint.thesaurus.concepts import Concepts, key_of
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.respelling import (
    PreferredTerms,
    Respeller,
    in_place_of,
    is_odd_spelling,
)
from se_lint.thesaurus.senses import choose_sense, context_of, is_ordinary
from se_lint.thesaurus.written import is_name, looks_like_code

MOST_PASSES = 8
# These define no names, so their vocabulary need not be collected.
PLAIN_TYPES = ("text", "markdown")
OTHER_NAMES = (FormKind.VARIANT, FormKind.ALIAS, FormKind.ABBREVIATION)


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
        # The choice of US or British spelling is none of the thesaurus's business.
        self._settings = settings._replace(locale="en")
        self._concepts = thesaurus.view(Concepts)
        self._preferences = PreferredTerms(settings.preferred, self._concepts)
        self._words = frozenset(map(key_of, settings.words))
        self._folder = TermFolder(thesaurus, settings.preferred, self._words) if fold else None
        self._in_prose = lru_cache(maxsize=200_000)(self._replacement)
        is_one_name = thesaurus.view(Respeller).is_one_name
        self._names = PreferredTerms(
            settings.preferred, self._concepts, lambda it: self._in_prose(it) != it or is_one_name(it)
        )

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
        doubtful = [TermChange(*edit, False) for edit in self._other_names(Document(text, file_type))]
        # A sure change of case gives way to the full name: js becomes JavaScript, and not JS.
        recased = {it[:2] for it in sure if it.replacement.lower() == text[it.start : it.end].lower()}
        replaced = recased.intersection(it[:2] for it in doubtful)
        kept = [it for it in sure if it[:2] not in replaced]
        taken = bytearray(len(text))
        for start, end, _, _ in kept:
            taken[start:end] = b"\1" * (end - start)
        return sorted(kept + [it for it in doubtful if taken.find(1, it.start, it.end) < 0])

    def _other_names(self, document: Document) -> Iterator[Edit]:
        text = document.text
        silencer = Silencer(text, self._settings)
        for span_start, span_end, kind in document.prose_spans:
            if kind not in SAFE_TO_REWRITE:
                continue
            for start, end, key in self._preferences.mentions(text, span_start, span_end):
                written = text[start:end]
                if key in self._words or self._preferences.wanted_for(written) or looks_like_code(written):
                    continue
                if self._concepts.kinds(key).isdisjoint(OTHER_NAMES) or not is_plain_word(text, start, end):
                    continue
                if (
                    written.islower()
                    and " " in key
                    and all(is_ordinary(self._thesaurus, it) for it in key.split())
                ):
                    continue
                around = context_of(text, start, end)
                sense = choose_sense(self._thesaurus, written, around)
                if sense is None or sense.form.kind not in OTHER_NAMES:
                    continue
                term = self._preferences.term_of(sense.concept)
                is_defined = text[start - 1 : start] + text[end : end + 1] == "()" and term in around
                if is_defined or key_of(term) == key or looks_like_code(term):
                    continue
                if not silencer.silences(Finding(start, end, written, "variant", (term,), kind)):
                    yield Edit(start, end, term if written.isupper() else in_place_of(written, term))

    def _pass(self, document: Document, kept: frozenset[str], path: str, project: ProjectTexts) -> list[Edit]:
        text = document.text
        findings = [*self._folds(self._folder, document)] if self._folder else self._proposals(document)
        if self._folder and document.file_type in PLAIN_TYPES:
            # Folded text is for an index, so nothing depends on its wording.
            proposals = [Edit(it.start, it.end, it.suggestions[0]) for it in findings]
        else:
            # A list of words is data to `--fix`, but just what one would normalize.
            proposals = safe_edits(Draft(document, findings, self._thesaurus, path, lone_words=True), project)
        edits: list[Edit] = []
        for edit in sorted(proposals, key=lambda edit: (edit.start, -edit.end)):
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

    def _proposals(self, document: Document) -> list[Finding]:
        words = [] if document.file_type in PLAIN_TYPES else [collect_words(document, self._thesaurus)]
        context = Context(self._settings, self._thesaurus, ProjectEvidence(ProjectIndex(words)))
        findings = [*self._forms(document, context), *term_case.check(document, context)]
        if not findings:
            return []
        silencer = Silencer(document.text, self._settings)
        return sorted(found._replace(clear_winner=True) for found in findings if not silencer.silences(found))

    def _forms(self, document: Document, context: Context) -> Iterator[Finding]:
        text = document.text
        yield from filter(self._is_typo_of_term, misspelling.check(document, context))
        for span_start, span_end, kind in document.prose_spans:
            for start, end, _ in self._names.mentions(text, span_start, span_end):
                written = text[start:end]
                better = self._in_prose(written)
                if better == written or not is_plain_word(text, start, end):
                    continue
                # In "my-sql-client" the form is a piece of another name.
                if is_name(better) and text.endswith("-", 0, start):
                    continue
                # A comment may speak of a variable of that name.
                if context.project.usage(written.lower()).code_files:
                    continue
                yield Finding(start, end, written, "variant", (better,), kind)

    def _is_default(self, sense: Sense) -> bool:
        return sense.layer == len(self._thesaurus.layers) - 1

    def _is_typo_of_term(self, typo: Finding) -> bool:
        """A typo in ordinary English is for `--fix`, unless the thesaurus lists it under a term."""
        if reason_in_itself(typo) or not self._concepts.listed_senses(meant := typo.suggestions[0]):
            return False
        is_listed = FormKind.MISSPELLING in self._concepts.kinds(typo.text)
        return is_listed or is_name(meant[1:]) or not is_ordinary(self._thesaurus, meant)

    def _replacement(self, written: str) -> str:
        """What replaces the form in prose, perhaps itself."""
        if wanted := self._preferences.wanted_for(written):
            return wanted
        senses = self._concepts.senses(written)
        if not senses or looks_like_code(written):
            return written
        concept, form, _ = senses[0]
        term = self._preferences.term_of(concept)
        if form.kind is FormKind.MISSPELLING:
            return self._correction(written, senses[0], term)
        if term != concept.term and form.kind in (FormKind.TERM, FormKind.VARIANT):
            return in_place_of(written, term)
        if respelling := self._thesaurus.view(Respeller).judge(written):
            return respelling.right
        is_odd = (
            form.kind is FormKind.VARIANT
            and not is_name(term)
            and is_odd_spelling(self._thesaurus, written, concept)
        )
        return in_place_of(written, term) if is_odd else written

    def _correction(self, written: str, sense: Sense, term: str) -> str:
        """Of a team's typo. The default thesaurus's are left to the speller, which sees the sentence."""
        if self._is_default(sense) or self._thesaurus.view(Lexicon).is_trusted(sense.form.text):
            return written
        source = sense.concept.source_of(sense.form)
        if source.kind is not FormKind.TERM:
            same = source.text.startswith(term.lower())
            term = term + source.text[len(term) :] if same else source.text
        return in_place_of(written, term)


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
