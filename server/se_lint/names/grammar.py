"""Judges whether a function's name says what the function does."""

from functools import lru_cache

from se_lint.names.profiles import EVEN, Form
from se_lint.names.reader import LONGEST_NAME, NameReader
from se_lint.names.words import CLOSED_CLASSES, Word
from se_lint.thesaurus.stack import Thesaurus

# Words that mark a kind of function which is customarily not named by a verb.
CUSTOMARY_FIRST = frozenset("default main maybe mock new post pre pytest test".split())  # noqa: SIM905
CUSTOMARY_LAST = frozenset(
    "callback cb final fn func function handler hook impl listener main new test".split()  # noqa: SIM905
)
ALWAYS = 9


class Grammar:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._reader = thesaurus.view(NameReader)
        self._conventions = self._reader.model.trie("conventions")
        self.names_only_a_thing = lru_cache(1 << 14)(self._names_only_a_thing)

    def _names_only_a_thing(self, text: str) -> bool:
        """True for a plain noun phrase that is no convention. A name in doubt passes."""
        if not text.isascii() or len(text) > LONGEST_NAME:
            return False
        name = self._reader.read(text, "function")
        words = list(map(self._reader.tagger.word, name.words))
        if not words or "".join(name.words).lower() in self._conventions:
            return False
        if words[0].lower in CUSTOMARY_FIRST or words[-1].lower in CUSTOMARY_LAST:
            return False
        # toString, onClick, valueOf and utf8ToLatin1 say what they do with a preposition.
        if any(word.lower in CLOSED_CLASSES or word.lower == "2" for word in words):
            return False
        spelled_out = list(map(self._reader.tagger.word, name.expansions))
        if _may_open_as_verb(words[0]) or any(map(_is_verb, words + spelled_out)):
            return False
        # A last word that English lacks may stand for a verb, and a participle reports an event or a state.
        if not words[-1].profile.forms or words[-1].kind in ("past", "gerund"):
            return False
        return set(name.tags) <= {"N", "NPL", "NM", "PRE", "D"}


def _is_verb(word: Word) -> bool:
    """Whether it reads as a verb wherever it stands, as in buffer_flush."""
    profile, forms = word.profile, Form(word.profile.forms)
    if word.verb >= 3 or profile.english_verb == ALWAYS or forms == Form.VERB:
        return True
    if not forms:
        return word.lower.endswith(("ize", "ise", "ify", "ate"))
    return 0 < profile.beside_verbs <= 2 or (Form.THIRD_PERSON in forms and word.verb == 2)


def _may_open_as_verb(word: Word) -> bool:
    """As "list" does in list_users and "mask" in maskNumbers, though both are mostly nouns."""
    profile = word.profile
    if not profile.forms:
        # An abbreviation, as in eval_model, or a coinage, as in unprotectData.
        return profile.leads_functions >= EVEN or word.lower.startswith(("un", "re", "de"))
    if not profile.forms & Form.VERB:
        return profile.leads_functions > EVEN and word.verb > 0
    return (
        word.verb > 0
        or profile.leads_functions >= EVEN
        or (profile.text_verb > 1 and profile.english_verb > 2)
    )
