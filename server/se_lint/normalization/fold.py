"""Reduces words and phrases to one form each, for search and text mining."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from se_lint.english import GRAMMAR_WORDS, singulars, squash, verb_stems
from se_lint.findings import Edit
from se_lint.normalization.prose import names_another
from se_lint.text.tokens import TOKEN
from se_lint.thesaurus.concept import Concept, FormKind, Sense, fold, kind_bits
from se_lint.thesaurus.concepts import Concepts, key_of
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import UNSEEN, Lexicon
from se_lint.thesaurus.respelling import PreferredTerms, Respeller, is_counted
from se_lint.thesaurus.senses import POSSESSIVES, choose_sense, context_of, scan
from se_lint.thesaurus.written import WrittenForms, looks_like_code

# A base is seldom this many times rarer than its inflection: "during" is not from "dure".
BASE_RATIO = 10
SHORTEST_INFLECTED = 5
# The first word of "Android WebView" is a topic in its own right if it is this many times commoner.
TOPIC_RATIO = 3
# Beside its usual sense, a sense with less than this share of the uses is too rare to spell an acronym out.
RARE_SENSE = 0.05
PART = re.compile(r"[^ -]+")
NUMBERED = re.compile(r"-\d")
COINED_PLURAL = re.compile(r".*[A-Z]s|[a-z]{4,}[^aiousj]s")
_ABBREVIATION = kind_bits(FormKind.ABBREVIATION)


class TermFolder:
    def __init__(self, thesaurus: Thesaurus, preferred: Mapping[str, str], kept: frozenset[str]) -> None:
        """The `kept` keys stay as they are, also inside a phrase."""
        self._thesaurus = thesaurus
        self._concepts = thesaurus.view(Concepts)
        self._lexicon = thesaurus.view(Lexicon)
        self._preferences = PreferredTerms(preferred, self._concepts, self._is_one_term)
        self._kept = kept
        self._anywhere = lru_cache(maxsize=200_000)(self._replacement_anywhere)
        self._probe = lru_cache(maxsize=200_000)(self._is_worth_a_stop)
        self._by_words = lru_cache(maxsize=200_000)(self._fold_words)

    def edits(self, text: str, start: int, end: int) -> Iterator[Edit]:
        """For the terms and other words of a span that have another form."""
        for first, last, _ in scan(self._probe, text, start, end):
            written = text[first:last]
            better = self._anywhere(written)
            if better is None:
                sense = choose_sense(self._thesaurus, written, context_of(text, first, last))
                better = self._term_for(written, self._own_if_usual(written, sense))
            if better != written and not _stands_already(better, text, first, last):
                yield Edit(first, last, better)

    def _is_worth_a_stop(self, words: str) -> tuple[str, bool]:
        """A probe that finds each phrase, as it hides its words, and only those words that may change."""
        key, goes_on = self._preferences.probe(words)
        if " " in words or words.endswith(POSSESSIVES):
            return key, goes_on
        return words if self._anywhere(words) != words else "", goes_on

    def _is_one_term(self, phrase: str) -> bool:
        """Words are not run together just because code does so: "is in" is no `isin`."""
        sense = self._concepts.listed_senses(phrase)[0]
        if names_another(self._thesaurus, phrase, sense):
            return True
        term = sense.concept.term
        words, own = phrase.lower().split(), term.lower().split()
        if len(own) >= len(words) or set(own) <= set(words) or self._thesaurus.view(Respeller).judge(phrase):
            return True
        if self._thesaurus.view(WrittenForms).is_official(term):
            if squash(fold(term)) == squash(fold(phrase)):
                # "Berkeley DB" is BerkeleyDB, but "the next js file" is no Next.js.
                return "".join(words).isalpha() and not self._lexicon.is_english(words[0])
            return not all(map(self._lexicon.is_english, words))
        return self._lexicon.is_english(term) and GRAMMAR_WORDS.isdisjoint(words)

    def _replacement_anywhere(self, written: str) -> str | None:
        """None if it depends on the text around the form."""
        if not self._preferences.probe(written)[0]:
            return self._by_words(written)
        if wanted := self._preferences.wanted_for(written):
            return wanted
        if looks_like_code(written):
            return written
        if self._concepts.bits(key_of(written)) & _ABBREVIATION:
            senses = self._concepts.senses(written)
            return senses[0].concept.term if self._is_acronym_in_its_own_right(senses) else None
        return self._term_for(written, next(iter(self._concepts.senses(written)), None))

    def _is_acronym_in_its_own_right(self, senses: Sequence[Sense]) -> bool:
        """JSON and API stay as they are in any context, since they have one meaning and are better known."""
        own, *others = senses
        if own.form.kind is not FormKind.TERM or len(others) != 1 or len(own.form.text) < 3:
            return False
        return not self._lexicon.is_english(key_of(own.form.text)) and own.form.uses >= others[0].form.uses

    def _own_if_usual(self, written: str, sense: Sense | None) -> Sense | None:
        """An acronym better known than its full name is spelled out only where it means another thing.

        Otherwise SFTP would be one term in some sentences and another in the rest.
        """
        senses = self._concepts.senses(written)
        if sense is None or len(senses) < 2 or len(written) < 3 or self._concepts.is_teams(sense):
            return sense
        own, usual = senses[:2]
        if (
            own.form.kind is not FormKind.TERM
            or own.form.uses < usual.form.uses
            or own.concept.term.islower()
        ):
            return sense
        words, usual_words = (fold(it.concept.term).split() for it in (sense, usual))
        is_reworded = not set(words).isdisjoint(usual_words)
        return own if is_reworded or sense.form.uses < RARE_SENSE * usual.form.uses else sense

    def _term_for(self, written: str, sense: Sense | None) -> str:
        if sense is None:
            return written
        term = self._preferences.term_of(sense.concept)
        if term != sense.concept.term:
            return term
        if self._is_everyday(written, term):
            return written
        if names_another(self._thesaurus, written, sense):
            return self._with_own_name(written, sense.concept)
        name, _, head = term.rpartition(" ")
        is_noun = name and head.istitle() and self._lexicon.is_english(head.lower())
        if is_noun and not self._concepts.is_teams(sense) and is_counted(fold(term).split(), sense.concept):
            term = f"{name} {head.lower()}"
        if looks_like_code(term) or self._would_lose_a_word(written, sense):
            term = written
        # "SVN repository" must hold what "SVN" becomes, but a name and a set phrase stay whole.
        has_acronym = any(len(it) <= term.count(" ") + 3 for it in sense.concept.texts(FormKind.ABBREVIATION))
        is_whole = has_acronym or not any(map(str.islower, term.split()))
        if not re.search("[ -]", term):
            return term
        return self._with_names_of(written, term if is_whole else self._by_words(term))

    def _with_own_name(self, phrase: str, concept: Concept) -> str:
        """The concept's other forms tell the name's sense: "tensorflow model" does for "tf model"."""
        name, _, head = phrase.replace("-", " ").rpartition(" ")
        sense = choose_sense(self._thesaurus, name, " ".join(form.text for form in concept.forms))
        return f"{self._term_for(name, sense)} {self._by_words(head)}"

    def _with_names_of(self, written: str, term: str) -> str:
        """A name keeps its capitals in a phrase that is listed without them: "Docker daemon"."""
        written_form = self._thesaurus.view(WrittenForms).written_form
        names = {word.lower(): word for word in PART.findall(written) if word == written_form(word)}
        return PART.sub(lambda word: names.get(word[0], word[0]), term)

    def _is_everyday(self, written: str, term: str) -> bool:
        """Ordinary words keep their case and spacing: "soap" is not yet SOAP, nor "run in" a run-in."""
        words = key_of(written).split()
        if words != fold(term).split() or "-" in written:
            return False
        return all(map(self._lexicon.is_english, words)) and (
            len(words) == 1 or ("-" in term and term.islower())
        )

    def _would_lose_a_word(self, written: str, sense: Sense) -> bool:
        """Whether the term leaves out a word that one may search for."""
        words, kept = key_of(written).split(), fold(sense.concept.term).split()
        if len(words) == 3 and words[::2] == kept:
            return True
        first, rest = words[0], " ".join(words[1:])
        if not rest or first in kept or self._concepts.lookup(rest) != sense.concept:
            return False
        topic = self._concepts.lookup(first)
        return topic is not None and topic.uses >= TOPIC_RATIO * sense.concept.uses

    def _fold_words(self, text: str) -> str:
        return text if looks_like_code(text) else PART.sub(lambda part: self._fold_word(part[0], text), text)

    def _fold_word(self, word: str, phrase: str) -> str:
        key = key_of(word)
        if key in self._kept:
            return word
        if self._concepts.bits(key):
            # The letters of a ticket's number stay: DM-878.
            if self._is_acronym_in_its_own_right(self._concepts.senses(key)) or NUMBERED.search(phrase):
                return word
            sense = choose_sense(self._thesaurus, word, phrase.replace(word, "", 1))
            term = self._preferences.term_of(sense.concept) if sense else word
            # "XP" stays in "Windows XP", or each pass would add a "Windows".
            is_spelled_out = any(part != key and part in fold(phrase).split() for part in fold(term).split())
            return word if looks_like_code(term) or fold(term) == key or is_spelled_out else term
        return self._base_of(word)

    def _base_of(self, word: str) -> str:
        """The base of a regular inflection that the thesaurus lacks."""
        lower, lexicon = word.lower(), self._lexicon
        if not lexicon.is_english(lower):
            return word[:-1] if lexicon.entry(lower) == UNSEEN and COINED_PLURAL.fullmatch(word) else word
        least = lexicon.entry(lower).weight / BASE_RATIO
        bases = (*singulars(lower), *verb_stems(lower)) if len(word) >= SHORTEST_INFLECTED else ()
        return next(
            (it for it in bases if lexicon.is_english(it) and lexicon.entry(it).weight >= least), word
        )


def _stands_already(term: str, text: str, start: int, end: int) -> bool:
    """Whether the words that the term would add follow already: "Django REST" before "framework-json"."""
    if " " not in term or term.count(" ") <= fold(text[start:end]).count(" "):
        return False
    words = fold(term).split()
    return TOKEN.findall(fold(text[start : start + 2 * len(term)]))[: len(words)] == words
