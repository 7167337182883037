"""unknown-word: any word that neither the thesaurus nor the project vouches for."""

from collections.abc import Iterator
from itertools import chain

from se_lint.findings import Finding
from se_lint.rules.table import Context
from se_lint.spelling.speller import Speller
from se_lint.spelling.suspects import Place, Prefilter, name_suspects, prose_suspects
from se_lint.spelling.typos import written_correction
from se_lint.text.document import Document
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.written import WrittenForms

LEAST_PACKAGES = 5
LEAST_USES = 50
LEAST_CONTEXTS = 3


def check(document: Document, context: Context) -> Iterator[Finding]:
    _, thesaurus, project = context
    lexicon, screen = thesaurus.view(Lexicon), thesaurus.view(Prefilter)

    def is_unknown(word: str, _: Place) -> bool:
        entry = lexicon.entry(word)
        is_known = (
            entry.dictionary
            or entry.packages + entry.code_packages >= LEAST_PACKAGES
            or entry.software >= LEAST_USES
        )
        return not is_known and project.usage(word).contexts < LEAST_CONTEXTS

    suspects = chain(
        prose_suspects(document, screen, is_unknown), name_suspects(document, screen, is_unknown)
    )
    for start, end, kind, word, around, _ in suspects:
        if around.place is Place.DEFINITION or not project.usage(word).code_files:
            text = document.text[start:end]
            verdict = thesaurus.view(Speller).judge(word, around, project)
            forms = thesaurus.view(WrittenForms)
            suggestions = tuple(
                written_correction(meant, text, around, forms) for meant in verdict.suggestions[:3]
            )
            message = f"`{text}` is not a known word"
            yield Finding(
                start,
                end,
                text,
                "unknown-word",
                suggestions,
                kind,
                round(verdict.probability, 3),
                message=message,
            )
