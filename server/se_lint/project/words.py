"""What a document adds to its project's vocabulary."""

from se_lint.rules.directives import find_directives
from se_lint.rules.fixes import Edit, apply_edits
from se_lint.spelling.vocabulary import FileWords, collect_words
from se_lint.text.document import Document
from se_lint.thesaurus.stack import Thesaurus


def file_words(document: Document, thesaurus: Thesaurus, path: str = "") -> FileWords:
    """Directives are left out: one that names a typo on its line must not vouch for it everywhere."""
    blanks = [
        Edit(d.start, d.end, " " * (d.end - d.start)) for d in find_directives(document.text) if d.targets
    ]
    if blanks:
        document = Document(apply_edits(document.text, blanks), document.file_type, document.spans)
    return collect_words(document, thesaurus, path)
