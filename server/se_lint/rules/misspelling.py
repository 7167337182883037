"""misspelling: typos in words and names, wrong real words, and the other locale's spellings."""

import re
from collections.abc import Iterable, Iterator

from se_lint.findings import Finding
from se_lint.rules import forbidden
from se_lint.rules.table import Context, Settings
from se_lint.spelling.candidates import LOCALES, Locales
from se_lint.spelling.real_words.findings import find_real_word_errors
from se_lint.spelling.suspects import Shape, in_shape, shape_of
from se_lint.spelling.typos import Correction, find_typos, find_typos_in_path, find_wrong_references
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import SAFE_TO_REWRITE, Kind
from se_lint.thesaurus.lexicon import Lexicon

# A hyphen at the end of a line, and the indent or comment mark of the next.
_LINE_BREAK = r"[-\xad][ \t]*+(?:\r\n?|\n)[ \t#*/;>-]*+"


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


def _as_typed(typos: Iterable[Correction], text: str, lexicon: Lexicon) -> Iterator[Correction]:
    """A word may go on past its letters: over a line end, or to an apostrophe that came one key late."""
    for typo in typos:
        before, after = text[max(0, typo.start - 200) : typo.start], text[typo.end : typo.end + 80]
        head, tail = (
            re.search(rf"([A-Za-z]++){_LINE_BREAK}\Z", before[-80:]),
            re.match(rf"{_LINE_BREAK}([a-z]++)", after),
        )
        whole = f"{head[1] if head else ''}{text[typo.start : typo.end]}{tail[1] if tail else ''}"
        if (head or tail) and lexicon.is_trusted(whole.lower()):
            continue
        is_late = re.match(r"['’](?!\w)", after) and not re.search(r"(?<![A-Za-z]{2})['‘`]", before)
        is_contraction = "'" in typo.suggestions[0] and typo.kind in SAFE_TO_REWRITE
        if is_late and is_contraction:
            # The writer's own apostrophe leaves no doubt, if nothing else is amiss.
            is_clear = typo.clear_winner or typo.suggestions[0].replace("'", "") == whole
            typo = typo._replace(end=typo.end + 1, clear_winner=is_clear)
        yield typo


def _findings(corrections: Iterable[Correction], text: str, settings: Settings) -> Iterator[Finding]:
    for start, end, kind, suggestions, confidence, clear_winner, name in corrections:
        if confidence >= (settings.min_confidence or 0):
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


def _typos(document: Document, context: Context) -> Iterator[Correction]:
    settings, thesaurus, project = context
    typos = find_typos(document, thesaurus, project, settings.locale, settings.min_confidence)
    return _as_typed(typos, document.text, thesaurus.view(Lexicon))


def check_unknown_words(document: Document, context: Context) -> Iterator[Finding]:
    """The part of `check` that can find a typo of a term."""
    return _findings(_typos(document, context), document.text, context.settings)


def check(document: Document, context: Context) -> Iterator[Finding]:
    settings, thesaurus, _ = context
    real_words = {it.start: it for it in find_real_word_errors(document, thesaurus)}
    corrections = [
        # Where both models speak, the second has seen more of the sentence.
        *(
            typo
            for typo in _typos(document, context)
            if real_words.get(typo.start, typo).suggestions[:1] == typo.suggestions[:1]
        ),
        *real_words.values(),
        *(_other_locale(document, context) if settings.locale in LOCALES else ()),
    ]
    return _findings(corrections, document.text, settings)


def check_file(document: Document, context: Context) -> Iterator[Finding]:
    """Forbidden words, names that docs get wrong, and typos in the file's path."""
    settings, thesaurus, project = context
    yield from forbidden.check(document, context)
    references = find_wrong_references(document, thesaurus, project, settings.min_confidence)
    yield from _findings(references, document.text, settings)
    typos = find_typos_in_path(document, thesaurus, project, settings.locale, settings.min_confidence)
    for found in _findings(typos, project.path, settings):
        where = "folder" if "/" in project.path[found.end :] else "file"
        message = f"{found._replace(message='').describe()}, in the {where}'s name"
        # It has no place in the text, so it gets the start, and no suggestion that could be put in there.
        yield Finding(0, 0, found.text, found.rule, (), Kind.PATH, found.confidence, message=message)
