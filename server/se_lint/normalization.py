"""Rewrites the terms of a text to their representative forms."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from se_lint.folding import Folder
from se_lint.rules import term_case
from se_lint.rules.context import Context
from se_lint.rules.fixes import Edit, apply_edits
from se_lint.rules.preferences import Preferences, in_place_of
from se_lint.rules.settings import Settings
from se_lint.spelling.speller import Speller
from se_lint.spelling.vocabulary import ProjectVocabulary, collect_words
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import SAFE_TO_REWRITE
from se_lint.thesaurus.concept import FormKind, Sense
from se_lint.thesaurus.concepts import Concepts, key_of
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.respelling import is_misspelled_name, is_name, is_odd_spelling, looks_like_code
from se_lint.thesaurus.senses import is_ordinary
from se_lint.thesaurus.stack import Thesaurus

MOST_PASSES = 8
# These define no names, so their vocabulary need not be collected.
PLAIN_TYPES = ("text", "markdown")
EVERYDAY_LIST_SIZE = 20
# The least chance, by the speller, that a mined misspelling is a slip.
SURE_SLIP, SURE_SLIP_WITH_CAPITAL = 0.85, 0.98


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
        self._preferred = preferred or {}
        self._preferences = Preferences(self._preferred, self._concepts)
        self._words = frozenset(map(key_of, words))
        self._folder = Folder(thesaurus, self._preferences, self._words) if fold else None
        self._in_prose = lru_cache(maxsize=200_000)(self._replacement)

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
            # One change can make way for another: `andriod studio`, `Android studio`, `Android Studio`.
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
        rewrite = self._folder.edits if self._folder else self._prose_edits
        for span_start, span_end, kind in document.prose_spans:
            if kind in SAFE_TO_REWRITE:
                for edit in rewrite(text, span_start, span_end):
                    start, end, better = edit
                    if better != text[start:end] and is_plain_word(text, start, end):
                        yield edit
        if not self._folder:
            yield from self._case_fixes(document)

    def _prose_edits(self, text: str, start: int, end: int) -> Iterator[Edit]:
        for first, last, _ in self._preferences.mentions(text, start, end):
            better = self._in_prose(text[first:last])
            # In "my-sql-client" the form is a piece of another name.
            if not is_name(better) or not text.endswith("-", 0, first):
                yield Edit(first, last, better)

    def _case_fixes(self, document: Document) -> Iterator[Edit]:
        vocabulary = ProjectVocabulary()
        if document.file_type not in PLAIN_TYPES:
            vocabulary.add(collect_words(document, self._thesaurus))
        context = Context(Settings(preferred=self._preferred), self._thesaurus, vocabulary)
        for finding in term_case.check(document, context):
            if finding.kind in SAFE_TO_REWRITE:
                yield Edit(finding.start, finding.end, finding.suggestions[0])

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
        if form.kind not in (FormKind.TERM, FormKind.VARIANT):
            return written
        is_wrong = is_misspelled_name if is_name(concept.term) else is_odd_spelling
        if term != concept.term or is_wrong(self._thesaurus, written, concept):
            return in_place_of(written, term)
        return term if self._lacks_capitals(written, term) else written

    def _correction(self, written: str, sense: Sense, term: str) -> str:
        """A mined slip is rewritten only if the speller, too, would report it and suggest the same."""
        source = sense.concept.source_of(sense.form)
        if sense.layer == len(self._thesaurus.layers) - 1:
            if re.search("[A-Z]{2}[a-z]|[a-z][A-Z]", written) and not is_name(term):
                # GETing is made from GET.
                return written
            verdict = self._thesaurus.view(Speller).judge(written.lower())
            # A capital that the term lacks may make the word someone's name, or a class's.
            needed = SURE_SLIP_WITH_CAPITAL if is_name(written) and not is_name(term) else SURE_SLIP
            if verdict.probability < needed or verdict.suggestions[0] != source.text.lower():
                return written
        elif self._thesaurus.view(Lexicon).is_trusted(sense.form.text):
            return written
        if source.kind is not FormKind.TERM:
            same = source.text.startswith(term.lower())
            term = term + source.text[len(term) :] if same else source.text
        return in_place_of(written, term)

    def _lacks_capitals(self, written: str, term: str) -> bool:
        """For a name of several words. Single ones are left to `term_case`, which knows commands."""
        words = term.split()
        if len(words) < 2 or written.lower() != term.lower() or written.isupper():
            return False
        is_title = all(word[0].isupper() for word in words) and not words[0].isupper()
        # "Windows Update" and "GitHub Pages" are names, but there are also windows that update.
        list_size = self._thesaurus.view(Lexicon).entry(key_of(words[0])).dictionary
        is_product = not is_ordinary(self._thesaurus, words[0]) or (
            list_size > EVERYDAY_LIST_SIZE and written[0].isupper()
        )
        is_distinct = is_product and not words[-1].endswith("s")
        only_adds = all(it.islower() or it == right for it, right in zip(written.split(), words, strict=True))
        return is_title and is_distinct and only_adds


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
