"""Rewrites the terms of a text to their representative forms."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from se_lint.rules import term_case
from se_lint.rules.context import Context
from se_lint.rules.fixes import Edit, apply_edits
from se_lint.rules.preferences import Preferences, in_place_of
from se_lint.rules.settings import Settings
from se_lint.spelling.vocabulary import ProjectVocabulary, collect_words
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import SAFE_TO_REWRITE
from se_lint.thesaurus.concept import FormKind, Sense
from se_lint.thesaurus.concept_format import kind_bits
from se_lint.thesaurus.concepts import Concepts, key_of
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.respelling import can_respell, is_name, looks_like_code
from se_lint.thesaurus.senses import choose_sense, context_of, is_ordinary
from se_lint.thesaurus.stack import Thesaurus

MOST_PASSES = 8
# These define no names, so their vocabulary need not be collected.
PLAIN_TYPES = ("text", "markdown")
_ABBREVIATION = kind_bits(FormKind.ABBREVIATION)


class Normalizer:
    def __init__(
        self,
        thesaurus: Thesaurus,
        fold: bool = False,
        preferred: Mapping[str, str] | None = None,
        words: Collection[str] = (),
    ) -> None:
        """`fold` also rewrites inflections, aliases and abbreviations. `words` are never rewritten."""
        self._thesaurus = thesaurus
        self._concepts = thesaurus.view(Concepts)
        self._fold = fold
        self._preferred = preferred or {}
        self._preferences = Preferences(self._preferred, self._concepts)
        self._words = frozenset(map(key_of, words))
        self._anywhere = lru_cache(maxsize=200_000)(self._replacement_anywhere)

    def normalize(self, text: str, file_type: str = "markdown") -> str:
        """The text, rewritten until another pass would change nothing."""
        return apply_edits(text, self.edits(text, file_type))

    def edits(self, text: str, file_type: str = "markdown") -> list[Edit]:
        """What `normalize` changes, in order, with one edit for each term."""
        kept = self._words
        while True:
            result = text
            so_far: list[Edit] = []
            changed: list[set[str]] = []
            # One change can make way for another: "andriod studio", "Android studio", "Android Studio".
            for _ in range(MOST_PASSES):
                edits = self._pass(result, file_type, kept)
                if not edits:
                    return so_far
                changed.append({key_of(result[start:end]) for start, end, _ in edits})
                result = apply_edits(result, edits)
                so_far = _combined(so_far, edits, result)
            # Forms that lead to each other in a circle are left as they are.
            kept = kept.union(*changed[MOST_PASSES // 2 :])

    def _pass(self, text: str, file_type: str, kept: frozenset[str]) -> list[Edit]:
        edits: list[Edit] = []
        for edit in sorted(self._proposals(text, file_type), key=lambda edit: (edit.start, -edit.end)):
            if (not edits or edits[-1].end <= edit.start) and key_of(text[edit.start : edit.end]) not in kept:
                edits.append(edit)
        return edits

    def _proposals(self, text: str, file_type: str) -> Iterator[Edit]:
        document = Document(text, file_type)
        for span_start, span_end, kind in document.prose_spans:
            if kind not in SAFE_TO_REWRITE:
                continue
            for start, end, _ in self._preferences.mentions(text, span_start, span_end):
                written = text[start:end]
                better = self._anywhere(written)
                if better is None:
                    sense = choose_sense(self._thesaurus, written, context_of(text, start, end))
                    better = self._preferences.term_of(sense.concept) if sense else written
                if better != written and is_plain_word(text, start, end):
                    yield Edit(start, end, better)
        if not self._fold:
            yield from self._case_fixes(document)

    def _case_fixes(self, document: Document) -> Iterator[Edit]:
        vocabulary = ProjectVocabulary()
        if document.file_type not in PLAIN_TYPES:
            vocabulary.add(collect_words(document, self._thesaurus))
        context = Context(Settings(preferred=self._preferred), self._thesaurus, vocabulary)
        for finding in term_case.check(document, context):
            if finding.kind in SAFE_TO_REWRITE:
                yield Edit(finding.start, finding.end, finding.suggestions[0])

    def _replacement_anywhere(self, written: str) -> str | None:
        """What replaces the form, perhaps itself. None if that depends on the text around it."""
        if wanted := self._preferences.wanted_for(written):
            return wanted
        if self._fold and self._concepts.bits(key_of(written)) & _ABBREVIATION:
            return None
        senses = self._concepts.senses(written)
        if not senses or looks_like_code(written):
            return written
        if self._fold:
            return self._preferences.term_of(senses[0].concept)
        return self._in_prose(written, senses[0])

    def _in_prose(self, written: str, sense: Sense) -> str:
        concept, form = sense.concept, sense.form
        term = self._preferences.term_of(concept)
        if form.kind is FormKind.MISSPELLING:
            if self._thesaurus.view(Lexicon).is_trusted(form.text):
                return written
            source = concept.source_of(form)
            if source.kind not in (FormKind.TERM, FormKind.VARIANT, FormKind.MISSPELLING):
                term = (
                    term + source.text[len(term) :] if source.text.startswith(term.lower()) else source.text
                )
            return in_place_of(written, term)
        if form.kind in (FormKind.TERM, FormKind.VARIANT) and can_respell(self._thesaurus, written, term):
            return in_place_of(written, term)
        # The case of single words is left to `term_case`, which knows commands from names.
        if form.kind is FormKind.TERM and " " in written and is_name(term):
            words = zip(written.split(), term.split(), strict=False)
            if not all(is_ordinary(self._thesaurus, word) for word, _ in words):
                return term
        return written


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
