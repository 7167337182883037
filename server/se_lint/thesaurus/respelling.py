"""Which spelling of a term should stand in a sentence: by the corpus, and by a project's preference."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from se_lint.thesaurus.concept import Concept, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.senses import Mention, is_ordinary, scan

# How many times commoner the term must be than a spelling that it replaces.
# "OS X" is nearly as common as "OSX", and a "list view" may be meant as such.
SLIGHTLY, CLEARLY, OVERWHELMINGLY = 1.2, 3, 20
# A word that this many packages have in their code may well be meant as code: readonly, classmethod.
CODE_PACKAGES = 4
# A word that this many packages have in their prose is part of the trade's language: config, GitHub.
PROSE_PACKAGES = 10
# Whoever writes something like a name with this many uses means that name.
FAMOUS_USES = 1500
PROGRAM_WITH_VERSION = re.compile(r"[a-z]+-?\d[\d.]*")


def is_name(term: str) -> bool:
    return term != term.lower()


def looks_like_code(written: str) -> bool:
    return "_" in written or "::" in written or "()" in written


def is_misspelled_name(thesaurus: Thesaurus, written: str, concept: Concept) -> bool:
    """Whether a variant of a name is plainly not how the name is written. Case alone is another matter."""
    term = concept.term
    if _is_beyond_judgement(written, term) or PROGRAM_WITH_VERSION.fullmatch(written):
        return False
    lead = _lead(concept, written)
    if fold(written) == fold(term):
        # "MySQL specific" and "the FROM clause" are right, and only "Objective C" is a name cut in two.
        return "-" not in written and lead >= SLIGHTLY and len(written.split()[-1]) == 1
    if term.lower().endswith("js"):
        return lead >= SLIGHTLY and not (written.islower() and "." in written)
    if _is_phrase_in_its_own_right(thesaurus, written, concept):
        return False
    if written.islower() and "-" in written:
        # As packages are named: dev-tools.
        return False
    if all(is_ordinary(thesaurus, word) for word in fold(written).split()):
        return lead >= OVERWHELMINGLY and not written.islower()
    # Two spellings with inner capitals were both chosen with care: "Mac OS", "WebAPI".
    is_deliberate = " " not in written and written[1:] != written[1:].lower()
    # "A URI template" and "Jinja 2" need not mean the class or the package.
    last = fold(written).split()[-1]
    is_phrase = " " in written and (last.isdigit() or (is_ordinary(thesaurus, last) and len(last) > 3))
    return lead >= (OVERWHELMINGLY if is_deliberate or is_phrase or _is_code(thesaurus, written) else CLEARLY)


def is_odd_spelling(thesaurus: Thesaurus, written: str, concept: Concept) -> bool:
    """Whether a variant of a common noun is rare enough to rewrite. British spelling is left as it is."""
    term = concept.term
    if _is_beyond_judgement(written, term) or fold(written) == term or is_name(written[1:]):
        return False
    if not fold(written + term).replace(" ", "").isalpha() or thesaurus.view(Lexicon).is_english(
        written.lower()
    ):
        return False
    if " " in written or "-" in written:
        # Two words may belong to different parts of the sentence, and a compound may be code.
        # The hyphen of "re-sort" tells it from "resort".
        if written.lower().startswith("re-"):
            return False
        needed = OVERWHELMINGLY if " " in written else SLIGHTLY
        return thesaurus.view(Lexicon).is_english(term) and _lead(concept, written) >= needed
    is_listed = thesaurus.view(Lexicon).entry(written.lower()).dictionary
    # A capital or a short first part marks a name: Autoconvert, winbuild.
    is_plain = written.islower() and len(fold(term).split()[0]) > 3
    return (
        is_plain and not is_listed and not _is_code(thesaurus, written) and _lead(concept, written) >= CLEARLY
    )


def _is_phrase_in_its_own_right(thesaurus: Thesaurus, written: str, concept: Concept) -> bool:
    """An "event emitter" need not be an EventEmitter, and "MIT licence" is British. "Git hub" is GitHub."""
    term = concept.term
    lexicon, words, own_words = thesaurus.view(Lexicon), fold(written).split(), fold(term).split()
    if len(words) == len(own_words):
        return any(
            word != own and lexicon.is_english(word) for word, own in zip(words, own_words, strict=True)
        )

    def is_current(word: str) -> bool:
        return word.isdigit() or lexicon.is_english(word) or lexicon.entry(word).packages >= PROSE_PACKAGES

    is_famous = concept.uses >= FAMOUS_USES or is_current(term.lower())
    return " " in written and " " not in term and all(map(is_current, words)) and not is_famous


def _is_beyond_judgement(written: str, term: str) -> bool:
    return looks_like_code(written) or looks_like_code(term) or written.lower() == term.lower()


def _is_code(thesaurus: Thesaurus, written: str) -> bool:
    return thesaurus.view(Lexicon).entry(written.lower()).code_packages >= CODE_PACKAGES


def _lead(concept: Concept, written: str) -> float:
    """How many times commoner the term is than this spelling."""
    uses = sum(form.uses for form in concept.forms if form.text.lower() == written.lower())
    return concept.forms[0].uses / max(1, uses)


class PreferredTerms:
    def __init__(self, preferred: Mapping[str, str], concepts: Concepts | None) -> None:
        """Without `concepts`, only the project's own forms are found."""
        self._concepts = concepts
        self._terms = {fold(term): term for term in preferred.values()}
        self._wanted = {fold(form): term for form, term in preferred.items()}
        keys = self._keys = self._terms.keys() | self._wanted.keys()
        self._openings = {key[:at] for key in keys for at, letter in enumerate(key) if letter == " "}
        self._probe = concepts.probe if concepts and not preferred else lru_cache(100_000)(self._probe_both)

    def mentions(self, text: str, start: int, end: int) -> Iterator[Mention]:
        return scan(self._probe, text, start, end)

    def _probe_both(self, words: str) -> tuple[str, bool]:
        key = fold(words)
        known, goes_on = self._concepts.probe(words) if self._concepts else ("", False)
        return key if key in self._keys else known, goes_on or key in self._openings

    def wanted_for(self, written: str) -> str | None:
        """What the project wants in place of the form, perhaps itself. None if it has no say."""
        key = fold(written)
        term = self._wanted.get(key)
        if term is None:
            return written if key in self._terms else None
        return in_place_of(written, term)

    def term_of(self, concept: Concept) -> str:
        return self._wanted.get(fold(concept.term), concept.term)


def in_place_of(written: str, term: str) -> str:
    """The term, with the capitals that the written form has for its place in a sentence or a heading."""
    if written == written.lower():
        return term
    if term != term.lower():
        # "Invalid UTF8" opens a sentence with an ordinary word.
        opening = term.partition(" ")[0]
        keeps_capital = opening.islower() and written.startswith(f"{opening.title()} ")
        return term[0].upper() + term[1:] if keeps_capital else term
    if written.isupper():
        return term.upper() if len(written) > len(term) / 2 + 1 else term
    if " " in written and written.istitle():
        return " ".join(word[:1].upper() + word[1:] for word in term.split())
    return term[:1].upper() + term[1:] if written[0].isupper() else term
