"""Looks a query up. A typo that no thesaurus lists is read by the checker's own correction of it."""

from se_lint.findings import Edit, apply_edits
from se_lint.thesaurus.concept import Form, FormKind, Sense
from se_lint.thesaurus.concepts import LONGEST, Concepts, key_of
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon

# The speller weighs a word by its place, so a query gets that of a term in a sentence.
BEFORE, AFTER = "This is about ", " and how it is used."


def senses_of(thesaurus: Thesaurus, form: str) -> tuple[Sense, ...]:
    key = key_of(form)
    if senses := thesaurus.view(Concepts).senses(key):
        return senses
    is_right = all(map(thesaurus.view(Lexicon).is_trusted, key.split()))
    return () if is_right or len(key) > LONGEST else _corrected(thesaurus, key)


def _corrected(thesaurus: Thesaurus, key: str) -> tuple[Sense, ...]:
    # Loading the checker would double the time of a look-up that does not need it.
    from se_lint.rules import misspelling
    from se_lint.rules.table import Context, Settings
    from se_lint.spelling.index import ProjectEvidence, ProjectIndex
    from se_lint.text.document import Document

    context = Context(Settings(), thesaurus, ProjectEvidence(ProjectIndex()))
    edits = [
        Edit(typo.start - len(BEFORE), typo.end - len(BEFORE), typo.suggestions[0])
        for typo in misspelling.check(Document(BEFORE + key + AFTER, "text"), context)
        if typo.suggestions and len(BEFORE) <= typo.start and typo.end <= len(BEFORE + key)
    ]
    senses = thesaurus.view(Concepts).senses(apply_edits(key, edits)) if edits else ()
    return tuple(sense._replace(form=Form(key, FormKind.MISSPELLING, 0)) for sense in senses[:1])
