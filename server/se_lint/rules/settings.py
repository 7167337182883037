"""The settings in force for one file."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from se_lint.rules.finding import Severity
from se_lint.text.spans import Kind

# What each rule reports. Of findings that overlap and are equally severe, the earlier rule's is kept.
RULES = {
    "misspelling": "A misspelled word, or a word that the project forbids.",
    "variant": "Another form of a term that has a usual or preferred one.",
    "term-case": "A term written in the wrong case.",
    "abbreviation": "An abbreviation that is never spelled out.",
    "unknown-word": "A word that nothing vouches for.",
    "name-grammar": "A method name that reads as no action or question.",
}


class Settings(NamedTuple):
    # The rules that run, each with its severity.
    rules: Mapping[str, Severity] = MappingProxyType(
        {"misspelling": Severity.ERROR, "term-case": Severity.WARNING}
    )
    kinds: frozenset[Kind] = frozenset(Kind)
    # Accepted words, in lower case.
    words: frozenset[str] = frozenset()
    # A form, as `fold` gives it, and the term that the project wants instead.
    preferred: Mapping[str, str] = MappingProxyType({})
    # "en" accepts US and British spellings; "en-US" and "en-GB" pick one.
    locale: str = "en"
    # The `variant` rule runs only to enforce `preferred`.
    only_preferred: bool = False
    # Lower-case words that are always misspellings, each with its replacements, if any.
    forbidden: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    # Regular expressions: for stretches of text to pass over, and for words or names to accept.
    ignore_patterns: tuple[str, ...] = ()
    word_patterns: tuple[str, ...] = ()


def word_key(word: str) -> str:
    """The form in which accepted and forbidden words are compared."""
    if word.isascii():
        return word.lower()
    from unicodedata import normalize

    return normalize("NFC", word).lower().replace("’", "'")
