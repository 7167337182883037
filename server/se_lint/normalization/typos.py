"""Reads a query with a typo that no thesaurus lists, by the checker's own correction of it."""

from se_lint.findings import Edit, apply_edits
from se_lint.rules import misspelling
from se_lint.rules.table import Context, Settings
from se_lint.spelling.index import ProjectEvidence, ProjectIndex
from se_lint.text.document import Document
from se_lint.thesaurus.concept import Form, FormKind, Sense
from se_lint.thesaurus.concepts import LONGEST, Concepts, key_of
from se_lint.thesaurus.file import Thesaurus

# The speller weighs a word by its place, so a query gets that of a term in a sentence.
BEFORE, AFTER = "This is about ", " and how it is used."


def corrected_senses(thesaurus: Thesaurus, form: str) -> tuple[Sense, ...]:
    key = key_of(form)
    if len(key) > LONGEST:
        return ()
    context = Context(Settings(), thesaurus, ProjectEvidence(ProjectIndex()))
    edits = [
        Edit(typo.start - len(BEFORE), typo.end - len(BEFORE), typo.suggestions[0])
        for typo in misspelling.check(Document(BEFORE + key + AFTER, "text"), context)
        if typo.suggestions and len(BEFORE) <= typo.start and typo.end <= len(BEFORE + key)
    ]
    senses = thesaurus.view(Concepts).senses(apply_edits(key, edits)) if edits else ()
    return tuple(sense._replace(form=Form(key, FormKind.MISSPELLING, 0)) for sense in senses[:1])
