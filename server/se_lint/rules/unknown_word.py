"""unknown-word: any word that neither the thesaurus nor the project vouches for."""

from collections.abc import Iterator
from functools import cache

from se_lint.findings import Finding
from se_lint.rules.table import Context
from se_lint.spelling.context import file_features
from se_lint.spelling.index import is_document
from se_lint.spelling.speller import Speller
from se_lint.spelling.suspects import Prefilter, Suspect, find_suspects
from se_lint.spelling.typos import written_correction
from se_lint.text.document import Document
from se_lint.text.foreign import is_foreign_passage
from se_lint.text.noise import Standing
from se_lint.text.spans import RUNNING_TEXT, Kind
from se_lint.thesaurus.lexicon import Lexicon

LEAST_PACKAGES = 5
LEAST_USES = 50
LEAST_CONTEXTS = 3


def _is_in_english(suspect: Suspect, document: Document) -> bool:
    if suspect.kind not in RUNNING_TEXT or suspect.standing is Standing.NOISE:
        return False
    return not is_foreign_passage(suspect.nearby_words(), document.is_foreign)


def check(document: Document, context: Context) -> Iterator[Finding]:
    _, thesaurus, project = context
    lexicon, speller = thesaurus.view(Lexicon), thesaurus.view(Speller)

    @cache
    def is_unknown(word: str) -> bool:
        entry = lexicon.entry(word)
        is_known = (
            entry.dictionary
            or entry.packages + entry.code_packages >= LEAST_PACKAGES
            or entry.software >= LEAST_USES
        )
        return not is_known and project.usage(word).contexts < LEAST_CONTEXTS

    for suspect in find_suspects(document, thesaurus.view(Prefilter), is_unknown):
        word, start, end, kind = suspect[:4]
        # A name that prose mentions is reported where it is defined.
        is_named = project.usage(word).code_files > (suspect.is_part and not is_document(document.file_type))
        if kind is Kind.NAME or (_is_in_english(suspect, document) and not is_named):
            text = document.text[start:end]
            verdict = speller.judge_use(suspect, project, file_features(document, project.path))
            suggestions = tuple(written_correction(it, suspect, thesaurus) for it in verdict.suggestions[:3])
            confidence, message = round(verdict.probability, 3), f"`{text}` is not a known word"
            yield Finding(start, end, text, "unknown-word", suggestions, kind, confidence, message=message)
