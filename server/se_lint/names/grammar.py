"""Judges whether a function's name says what the function does."""

from functools import lru_cache

from se_lint.names.profiles import Form
from se_lint.names.reader import LONGEST_NAME, NameReader
from se_lint.names.words import CLOSED_CLASSES, Word
from se_lint.thesaurus.stack import Thesaurus

# Words that mark a kind of function which is customarily not named by a verb.
CUSTOMARY_FIRST = {
    "new",
    "test",
    "main",
    "default",
    "pre",
    "post",
    "maybe",
    "should",
    "must",
    "mock",
    "pytest",
}
CUSTOMARY_LAST = {
    "handler",
    "callback",
    "cb",
    "hook",
    "listener",
    "main",
    "test",
    "new",
    "impl",
    "fn",
    "func",
}


class Grammar:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._reader = thesaurus.view(NameReader)
        self._conventions = self._reader.model.trie("conventions")
        self.names_only_a_thing = lru_cache(1 << 14)(self._names_only_a_thing)

    def _names_only_a_thing(self, name: str) -> bool:
        """True for a plain noun phrase that is no convention. A name in doubt passes."""
        if not name.isascii() or len(name) > LONGEST_NAME:
            return False
        texts = self._reader.split(name)
        words = [self._reader.tagger.word(text) for text in texts]
        if not words or "".join(texts).lower() in self._conventions:
            return False
        if words[0].lower in CUSTOMARY_FIRST or words[-1].lower in CUSTOMARY_LAST:
            return False
        # toString, onClick, valueOf and utf8ToLatin1 say what they do with a preposition.
        if any(word.lower in CLOSED_CLASSES or word.lower == "2" for word in words):
            return False
        if _may_be_verb(words[0], 2) or any(_may_be_verb(word, 3) for word in words[1:]):
            return False
        # An abbreviation or a coinage may well stand for a verb.
        if (not words[0].profile.forms and len(words) == 1) or not words[-1].profile.forms:
            return False
        return set(self._reader.tag(texts, "function")) <= {"N", "NPL", "NM", "PRE", "D"}


def _may_be_verb(word: Word, strength: int) -> bool:
    forms = Form(word.profile.forms)
    return (Form.VERB in forms and (word.verb >= strength or Form.NOUN not in forms)) or (
        not forms and word.lower.endswith(("ize", "ise", "ify", "ate"))
    )
