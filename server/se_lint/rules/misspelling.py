"""misspelling: typos in words and names, wrong real words, and the other locale's spellings."""

from collections.abc import Iterator

from se_lint.findings import Finding
from se_lint.rules.table import Context
from se_lint.spelling.candidates import LOCALES, Locales
from se_lint.spelling.real_words import find_real_word_errors
from se_lint.spelling.suspects import Shape, shape_of
from se_lint.spelling.typos import Correction, find_typos, in_shape
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word


def _other_locale(document: Document, context: Context) -> Iterator[Correction]:
    locale = context.settings.locale
    spell = context.thesaurus.view(Locales).local_spelling
    foreign = {word for word in document.distinct_words if spell(word.lower(), locale) != word.lower()}
    for start, end, kind in document.occurrences(foreign):
        word = document.text[start:end]
        if shape_of(word) is not Shape.MIXED and is_plain_word(document.text, start, end):
            # With a capital it may be a name, such as the Labour Party.
            local = in_shape(spell(word.lower(), locale), shape_of(word))
            yield Correction(start, end, kind, (local,), 1.0, word.islower())


def check(document: Document, context: Context) -> Iterator[Finding]:
    settings, thesaurus, project = context
    corrections = [
        *find_typos(document, thesaurus, project, settings.locale),
        *find_real_word_errors(document, thesaurus),
        *(_other_locale(document, context) if settings.locale in LOCALES else ()),
    ]
    for start, end, kind, suggestions, confidence, clear_winner in corrections:
        text = document.text[start:end]
        yield Finding(start, end, text, "misspelling", suggestions, kind, round(confidence, 3), clear_winner)
