"""The table of rules, and what a rule may consult besides the document."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from se_lint.findings import Severity
from se_lint.spelling.index import ProjectEvidence
from se_lint.text.spans import Kind
from se_lint.thesaurus.file import Thesaurus


class Rule(NamedTuple):
    summary: str
    # Its severity by default, in the command and in an editor. None if it runs only when asked for.
    severity: Severity | None = None
    editor_severity: Severity | None = None
    # The functions that find its faults, named so that a run loads only those that it calls.
    # A local one looks no farther than a word's line and passage, so it may be given part of a file.
    local: str = ""
    whole_file: str = ""


# Of findings that overlap and are equally severe, the earlier rule's is kept.
RULES = {
    "misspelling": Rule(
        "A misspelled word, or a word that the project forbids.",
        Severity.ERROR,
        Severity.ERROR,
        local="se_lint.rules.misspelling:check",
        whole_file="se_lint.rules.misspelling:check_file",
    ),
    "variant": Rule(
        "Another form of a term that has a usual or preferred one.",
        editor_severity=Severity.INFORMATION,
        local="se_lint.rules.variant:check",
    ),
    "term-case": Rule(
        "A term written in the wrong case.",
        Severity.WARNING,
        Severity.WARNING,
        local="se_lint.rules.term_case:check",
    ),
    "abbreviation": Rule(
        "An abbreviation that is never spelled out.", whole_file="se_lint.rules.abbreviation:check"
    ),
    "unknown-word": Rule("A word that nothing vouches for.", local="se_lint.rules.unknown_word:check"),
    "name-grammar": Rule(
        "A method name that reads as no action or question.", whole_file="se_lint.rules.name_grammar:check"
    ),
}


def default_severities(in_editor: bool = False) -> dict[str, Severity]:
    chosen = {name: rule.editor_severity if in_editor else rule.severity for name, rule in RULES.items()}
    return {name: severity for name, severity in chosen.items() if severity}


class Settings(NamedTuple):
    # The rules that run, each with its severity.
    rules: Mapping[str, Severity] = MappingProxyType(default_severities())
    kinds: frozenset[Kind] = frozenset(Kind)
    # Accepted words, in lower case.
    words: frozenset[str] = frozenset()
    # A form, as `fold` gives it, and the term that the project wants instead.
    preferred: Mapping[str, str] = MappingProxyType({})
    # "en" accepts US and British spellings; the others, such as "en-US", pick one.
    locale: str = "en"
    # How the config says to read the file, whatever its name.
    file_type: str | None = None
    # The least chance of an error at which a misspelling is reported.
    # None leaves it to the kind of place.
    min_confidence: float | None = None
    # The `variant` rule runs only to enforce `preferred`.
    only_preferred: bool = False
    # `term-case` was asked for by name, so `--fix` applies it.
    fixes_case: bool = False
    # Lower-case words that are always misspellings, each with its replacements, if any.
    forbidden: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    # Regular expressions: for what to pass over, in a whole text or in one line; for words and for whole
    # names to accept; and, if there are any, for the only stretches to check.
    ignore_patterns: tuple[str, ...] = ()
    line_patterns: tuple[str, ...] = ()
    word_patterns: tuple[str, ...] = ()
    name_patterns: tuple[str, ...] = ()
    include_patterns: tuple[str, ...] = ()
    # Lines to pass over, without the space at their ends.
    ignored_lines: frozenset[str] = frozenset()
    # The dictionaries and patterns that a directive of cspell may name.
    named_words: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    named_patterns: Mapping[str, tuple[str, ...]] = MappingProxyType({})


def word_key(word: str) -> str:
    """The form in which accepted and forbidden words are compared."""
    if word.isascii():
        return word.lower()
    from unicodedata import normalize

    return normalize("NFC", word).lower().replace("’", "'")


class Context(NamedTuple):
    settings: Settings
    thesaurus: Thesaurus
    project: ProjectEvidence
