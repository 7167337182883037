"""misspelling: slips in words and names, wrong real words, and the other locale's spellings."""

from collections.abc import Iterator

from se_lint.rules.context import Context
from se_lint.rules.finding import Finding
from se_lint.spelling.casing import in_shape
from se_lint.spelling.corrections import Correction
from se_lint.spelling.locales import LOCALES, Locales
from se_lint.spelling.pair_slips import pair_slips
from se_lint.spelling.surroundings import Shape, shape_of
from se_lint.spelling.word_slips import word_slips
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
    settings, thesaurus, vocabulary = context
    corrections = [
        *word_slips(document, thesaurus, vocabulary, settings.locale),
        *pair_slips(document, thesaurus),
        *(_other_locale(document, context) if settings.locale in LOCALES else ()),
    ]
    for start, end, kind, suggestions, confidence, clear_winner in corrections:
        text = document.text[start:end]
        yield Finding(start, end, text, "misspelling", suggestions, kind, round(confidence, 3), clear_winner)
