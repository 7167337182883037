"""Reads a name: splits it, tags its words, and expands its abbreviations."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from se_lint.errors import SeLintError
from se_lint.names.expansion import Expander
from se_lint.names.model import Profiles, shipped_model
from se_lint.names.parts import CONTEXTS, context_at
from se_lint.names.splitter import Runs, Splitter
from se_lint.names.tagger import Tagger, refine
from se_lint.thesaurus.file import Container, Thesaurus
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.senses import context_of

LONGEST_NAME = 1000


class Name(NamedTuple):
    """A name, and for each of its words a tag and an expansion."""

    name: str
    words: list[str]
    tags: list[str]
    # A word that abbreviates nothing stands here in lower case.
    expansions: list[str]

    @property
    def phrase(self) -> str:
        return " ".join(self.expansions)


class NameReader:
    def __init__(self, thesaurus: Thesaurus, model: Container | None = None) -> None:
        self._thesaurus = thesaurus
        self.model = model or shipped_model()
        self.profiles = Profiles(self.model)

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.model, self.profiles)

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self.model, Runs(self.profiles, self._thesaurus.view(Lexicon)))

    @cached_property
    def _expander(self) -> Expander:
        return Expander(self.model, self.profiles, self._thesaurus)

    def split(self, name: str) -> list[str]:
        if len(name) > LONGEST_NAME:
            raise SeLintError(f"a name may have {LONGEST_NAME:,} characters; this one has {len(name):,}")
        return self._splitter.split(name)

    def tag(self, words: Sequence[str], context: str | None = None) -> list[str]:
        if context is None:
            context = self._guess_context(words)
        elif context not in CONTEXTS:
            raise SeLintError(f"unknown context {context!r}; choose from {', '.join(CONTEXTS)}")
        return self.tagger.tag(words, context)

    def read(self, name: str, context: str | None = None, nearby: str = "", *, fine: bool = False) -> Name:
        words = self.split(name)
        tags = self.tag(words, context)
        expansions = self._expander.expand(words, tags, nearby)
        return Name(
            name, words, refine(list(map(self.tagger.word, words)), tags) if fine else tags, expansions
        )

    def _guess_context(self, texts: Sequence[str]) -> str:
        words = list(map(self.tagger.word, texts))
        if not words or words[0].shape == words[-1].shape == "A":
            return "attribute"
        if words[0].verb >= 3 or words[0].kind == "auxiliary":
            return "function"
        if words[0].shape != "a":
            return "class"
        return "function" if any(word.verb == 4 and word.kind == "verb" for word in words) else "declaration"


ROLES = {
    "N": "noun",
    "NPL": "plural noun",
    "NM": "modifier",
    "V": "verb",
    "VM": "adverb",
    "P": "preposition",
    "DT": "determiner",
    "CJ": "conjunction",
    "D": "number",
    "PRE": "prefix",
}
# Nobody needs these spelled out, and a hover on each would be a nuisance.
KEYWORDS = frozenset(
    """async bool char const def elif elsif enum extern fn func impl instanceof int mod mut pub sizeof struct
    typedef typeof val var""".split()  # noqa: SIM905
)


def describe_name(thesaurus: Thesaurus, text: str, start: int, end: int) -> str | None:
    """Markdown for the name at text[start:end]; None for a number, a keyword or a plain word."""
    if end - start > LONGEST_NAME or text[start : start + 1].isdigit() or text[start:end] in KEYWORDS:
        return None
    context = context_at(text, start, end)
    name = thesaurus.view(NameReader).read(text[start:end], context, context_of(text, start, end))
    if len(name.words) < 2 and (len(name.name) < 2 or name.phrase.lower() == "".join(name.words).lower()):
        return None
    # A team's thesaurus may hold any text, so only characters that mean nothing to Markdown are kept.
    words = [re.sub(r"[^\w+#-]+|_", " ", expansion).strip() for expansion in name.expansions]
    roles = " · ".join(f"{word} ({ROLES[tag]})" for word, tag in zip(words, name.tags, strict=True))
    return f"**{' '.join(words)}**\n\n{roles}"
