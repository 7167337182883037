"""A team's glossary: lines of plain text, which become the top layer of the thesaurus with no build.

ZorbHub                           a term, as it is written
Node.js: nodejs, node js          a term, and spellings that it replaces
SLO = service level objective     an abbreviation, and what it stands for
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterator

from se_lint.errors import SeLintError
from se_lint.names.parts import parts
from se_lint.spelling.candidates import LONGEST_WORD, SECTIONS, neighbour_tries
from se_lint.text.lines import split_lines
from se_lint.thesaurus.concept import Concept, Form, FormKind, concept_sections, fold
from se_lint.thesaurus.file import GLOSSARY, Container, Thesaurus, write_container
from se_lint.thesaurus.lexicon import TRUSTED, Entry, Lexicon, lexicon_sections
from se_lint.thesaurus.written import is_name, written_sections

LONGEST_ENTRY = 100
MOST_ENTRIES = 50_000
SHORTEST_SUGGESTION = 4
SHAPES = "write `Term`, `Term: spelling, spelling` or `ABBREVIATION = full name`"
_COMMENT = re.compile(r"(?:^|\s)#.*")
# The colons of std::vector belong to the term.
_SEPARATOR = re.compile(r"(=|(?<!:):(?!:))")


class Glossary:
    def __init__(self) -> None:
        # Both by key, with the place that said so.
        self._terms: dict[str, tuple[str, str]] = {}
        self._replaced: dict[str, tuple[str, str]] = {}
        self._spellings: dict[str, dict[str, None]] = defaultdict(dict)
        self._expansions: dict[tuple[str, str], None] = {}

    def read(self, text: str, name: str, first_line: int = 1) -> None:
        """Raises SeLintError, with the name and the line, at the first line that is wrong."""
        for number, line in enumerate(split_lines(text.removeprefix("\ufeff")), first_line):
            if entry := " ".join(_COMMENT.sub("", line).split()):
                place = f"{name}:{number}"
                try:
                    self._add(entry, place)
                except ValueError as fault:
                    raise SeLintError(f"{place}: {fault}") from None

    def _add(self, entry: str, place: str) -> None:
        if len(self._terms) + len(self._replaced) + len(self._expansions) >= MOST_ENTRIES:
            raise ValueError(f"a glossary can have up to {MOST_ENTRIES:,} terms and forms")
        first, *rest = map(str.strip, _SEPARATOR.split(entry))
        if len(rest) > 2:
            raise ValueError(f"a line can have only one `:` or `=`; {SHAPES}")
        if "," in first or first.startswith(("- ", "* ", "|")):
            raise ValueError(f"a line starts with one term, and no list or table marks; {SHAPES}")
        term = _checked(first, "a term")
        if rest[:1] == ["="]:
            full = _checked(rest[1], "a full name after `=`")
            if fold(full) == fold(term):
                raise ValueError(f"`{term}` cannot stand for itself")
            self._expansions[term, full] = None
            return
        self._declare(term, place)
        for spelling in rest[1].split(",") if rest else ():
            self._replace(_checked(spelling.strip(), "a spelling after `:` or `,`"), term, place)

    def _declare(self, term: str, place: str) -> None:
        known, earlier = self._terms.setdefault(fold(term), (term, place))
        if known != term:
            raise ValueError(f"`{term}` is written `{known}` at {earlier}")
        if fold(term) in self._replaced:
            raise ValueError("`{}` is replaced by `{}` at {}".format(term, *self._replaced[fold(term)]))

    def _replace(self, spelling: str, term: str, place: str) -> None:
        key = fold(spelling)
        if spelling == term:
            raise ValueError(f"`{term}` cannot replace itself")
        if key != fold(term):
            if key in self._terms:
                raise ValueError(f"`{spelling}` is a term of its own at {self._terms[key][1]}")
            known, earlier = self._replaced.setdefault(key, (term, place))
            if known != term:
                raise ValueError(f"`{spelling}` is replaced by `{known}` at {earlier}")
        self._spellings[term][spelling] = None

    def layer(self) -> Container:
        terms = [term for term, _ in self._terms.values()]
        # A lower-case abbreviation says nothing against its capitals: db and DB.
        short = [it for it, _ in self._expansions if is_name(it) and fold(it) not in self._terms]
        concepts = list(self._concepts())
        # A replaced word may be a typo, and stay one. The words of a replaced phrase are not each wrong.
        forms = (form for concept in concepts for form in concept.forms)
        texts = [it.text for it in forms if it.kind is not FormKind.VARIANT or not it.text.isalnum()]
        sections = concept_sections(concepts) | self._written([*terms, *short]) | _speller_sections(texts)
        write_container(out := io.BytesIO(), {GLOSSARY: True}, sections)
        return Container("the glossary", data=out.getvalue())

    def _concepts(self) -> Iterator[Concept]:
        forms = {
            key: [
                Form(term, FormKind.TERM, 0),
                *(Form(it, FormKind.VARIANT, 0) for it in self._spellings[term]),
            ]
            for key, (term, _) in self._terms.items()
        }
        for short, full in self._expansions:
            key = fold(self._replaced.get(fold(full), (full,))[0])
            forms.setdefault(key, [Form(full, FormKind.TERM, 0)]).append(
                Form(short, FormKind.ABBREVIATION, 0)
            )
        for group in forms.values():
            links = tuple((position, 0) for position in range(1, len(group)))
            yield Concept(group[0].text, tuple(group), links=links)

    def _written(self, names: list[str]) -> dict[str, bytes]:
        is_english = Thesaurus().view(Lexicon).is_english
        forms: dict[str, str] = {}
        checks: dict[str, list[str]] = {}
        for name in names:
            word = name.lower()
            # A product called Pipeline does not make every pipeline wrong, unless the glossary says so.
            if is_english(word) and word not in self._spellings.get(name, ()):
                continue
            forms.setdefault(word, name)
            if name.isalnum():
                checks.setdefault(word, []).extend([name, name.capitalize() if name == word else name])
        return written_sections(forms.values(), checks, names)


def _checked(text: str, what: str) -> str:
    if not any(map(str.isalnum, text)):
        raise ValueError(f"expected {what}; {SHAPES}")
    if len(text) > LONGEST_ENTRY:
        raise ValueError(f"a term or form can have up to {LONGEST_ENTRY} characters; start a note with `#`")
    if not text.isprintable():
        raise ValueError(f"{text!a} holds a character that cannot be shown")
    return text


def _speller_sections(texts: list[str]) -> dict[str, bytes]:
    """Each word passes, with its plural and its parts, and can be suggested for a typo."""
    words = {
        word.lower(): Entry(flags=TRUSTED, capitalized=100 * word[0].isupper())
        for text in texts
        for token in re.findall(r"\w+", text)
        for word in (*parts(token), token)
        if word.isascii() and word.isalpha() and len(word) <= LONGEST_WORD
    }
    plurals = {word + "s": entry for word, entry in words.items() if not word.endswith(("s", "x", "y", "h"))}
    tries = neighbour_tries(word for word in words if len(word) >= SHORTEST_SUGGESTION)
    return lexicon_sections(plurals | words) | {
        name: trie.tobytes() for name, trie in zip(SECTIONS, tries, strict=True)
    }
