"""Reads a name: splits it, tags its words, and expands its abbreviations."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from se_lint.errors import SeLintError
from se_lint.names.contexts import CONTEXTS
from se_lint.names.expansion import Expander
from se_lint.names.fine_tags import refine
from se_lint.names.model import shipped_model
from se_lint.names.profiles import Profiles
from se_lint.names.runs import Runs
from se_lint.names.splitter import Splitter
from se_lint.names.tagger import Tagger
from se_lint.thesaurus.container import Container
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.stack import Thesaurus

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
