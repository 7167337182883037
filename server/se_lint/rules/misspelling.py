"""misspelling: typos in words and names, wrong real words, and the other locale's spellings."""

from collections.abc import Iterable, Iterator

from se_lint.findings import Finding
from se_lint.rules import forbidden
from se_lint.rules.table import Context, Settings
from se_lint.spelling.candidates import LOCALES, Locales
from se_lint.spelling.real_words import find_real_word_errors
from se_lint.spelling.suspects import Shape, in_shape, shape_of
from se_lint.spelling.typos import Correction, find_typos, find_typos_in_path, find_wrong_references
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import Kind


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


def _findings(corrections: Iterable[Correction], text: str, settings: Settings) -> Iterator[Finding]:
    for start, end, kind, suggestions, confidence, clear_winner, name in corrections:
        if confidence >= settings.min_confidence:
            found = Finding(
                start,
                end,
                text[start:end],
                "misspelling",
                suggestions,
                kind,
                round(confidence, 3),
                clear_winner,
            )
            yield found._replace(message=f"{found.describe()}: the project has `{name}`") if name else found


def check(document: Document, context: Context) -> Iterator[Finding]:
    settings, thesaurus, project = context
    corrections = [
        *find_typos(document, thesaurus, project, settings.locale, settings.min_confidence),
        *find_real_word_errors(document, thesaurus),
        *(_other_locale(document, context) if settings.locale in LOCALES else ()),
    ]
    return _findings(corrections, document.text, settings)


def check_file(document: Document, context: Context) -> Iterator[Finding]:
    """Forbidden words, names that docs get wrong, and typos in the file's path."""
    settings, thesaurus, project = context
    yield from forbidden.check(document, context)
    yield from _findings(find_wrong_references(document, thesaurus, project), document.text, settings)
    typos = find_typos_in_path(document, thesaurus, project, settings.locale, settings.min_confidence)
    for found in _findings(typos, project.path, settings):
        where = "folder" if "/" in project.path[found.end :] else "file"
        message = f"{found._replace(message='').describe()}, in the {where}'s name"
        # It has no place in the text, so it gets the start, and no suggestion that could be put in there.
        yield Finding(0, 0, found.text, found.rule, (), Kind.PATH, found.confidence, message=message)
