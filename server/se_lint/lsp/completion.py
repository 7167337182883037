"""Completes names such as PostgreSQL, whose case is hard to remember."""

import re

from se_lint.lsp.terms import kind_at
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import SAFE_TO_REWRITE
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.senses import ORDINARY_LIST_SIZE
from se_lint.thesaurus.stack import Thesaurus

SHORTEST_PREFIX = 3
LONGEST_PREFIX = 40
CANDIDATES = 20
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
    candidates = thesaurus.view(Concepts).complete(typed, CANDIDATES)
    names = [term for term in candidates if not term.islower() and " " not in term]
    if not names or typed in names:
        return offset, []
    # A list that opens within an ordinary word, or after one, turns the next Enter into an unwanted term.
    rival = _weight_of_ordinary_word(typed.lower(), names, thesaurus)
    entry = thesaurus.view(Lexicon).entry
    return start, [name for name in names if entry(name.lower()).weight > rival][:MOST_ITEMS]


def _weight_of_ordinary_word(prefix: str, names: list[str], thesaurus: Thesaurus) -> int:
    """Of the commonest that starts with the prefix. Python is meant as a name, until it is typed in full."""
    meant_as_names = {name.lower() for name in names} - {prefix}
    return max(
        (
            entry.weight
            for word, entry in thesaurus.view(Lexicon).starting_with(prefix)
            if 0 < entry.dictionary <= ORDINARY_LIST_SIZE and word not in meant_as_names
        ),
        default=-1,
    )
