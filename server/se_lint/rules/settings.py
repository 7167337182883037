"""The settings in force for one file."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from se_lint.rules.finding import Severity
from se_lint.text.spans import Kind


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
