"""Whether one spelling of a term can replace another in a sentence."""

from se_lint.thesaurus.concept import fold
from se_lint.thesaurus.senses import is_ordinary
from se_lint.thesaurus.stack import Thesaurus


def is_name(term: str) -> bool:
    return term != term.lower()


def looks_like_code(written: str) -> bool:
    return "_" in written or "::" in written or "()" in written


def can_respell(thesaurus: Thesaurus, written: str, term: str) -> bool:
    if looks_like_code(written) or looks_like_code(term):
        return False
    if fold(written) == fold(term):
        # "The command line" and "a command-line tool" are both right; case alone is another matter.
        return is_name(term) and written.lower() != term.lower()
    # Ordinary words may be meant as such: "a word press", "the data frame".
    ordinary = all(is_ordinary(thesaurus, word) for word in fold(written).split())
    return not (ordinary and is_name(term) and written.islower())
