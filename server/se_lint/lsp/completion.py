"""Completes names such as PostgreSQL, whose case is hard to remember."""

import re

from se_lint.lsp.terms import kind_at
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import SAFE_TO_REWRITE
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.senses import is_ordinary
from se_lint.thesaurus.stack import Thesaurus

SHORTEST_PREFIX = 3
LONGEST_PREFIX = 40
CANDIDATES = 12
MOST_ITEMS = 5
_PREFIX = re.compile(r"(?<![\w'’])[^\W\d_][^\W_]*\Z")


def complete(document: Document, offset: int, thesaurus: Thesaurus) -> tuple[int, list[str]]:
    """Where the typed prefix starts, and the terms that could replace it."""
    text = document.text
    prefix = _PREFIX.search(text, max(offset - LONGEST_PREFIX, 0), offset)
    if not prefix or len(prefix[0]) < SHORTEST_PREFIX or text[offset : offset + 1].isalnum():
        return offset, []
    start, typed = prefix.start(), prefix[0]
    if kind_at(document, start, offset) not in SAFE_TO_REWRITE or not is_plain_word(text, start, offset):
        return offset, []
    # After a finished word, a list would turn the next Enter into an unwanted term.
    if is_ordinary(thesaurus, typed):
        return offset, []
    # Only the commonest completions count, so a rare name does not pop up within every ordinary word.
    candidates = thesaurus.view(Concepts).complete(typed, CANDIDATES)
    if typed in candidates:
        return offset, []
    return start, [term for term in candidates if not term.islower()][:MOST_ITEMS]
