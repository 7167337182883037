"""What to change in prose: the corrections that a writer would accept, and those that are only offered."""

import re
from collections.abc import Iterator
from functools import lru_cache

from se_lint.engine.fixes.reasons import reason_in_itself
from se_lint.engine.suppression import Silencer
from se_lint.english import DETERMINERS, GRAMMAR_WORDS
from se_lint.findings import Finding
from se_lint.rules import misspelling, term_case
from se_lint.rules.table import Context, Settings
from se_lint.spelling.index import ProjectEvidence, ProjectIndex, collect_words
from se_lint.text.document import Document
from se_lint.text.noise import Standing, is_plain_word, standing
from se_lint.text.spans import SAFE_TO_REWRITE
from se_lint.thesaurus.concept import HAS_VARIANTS, FormKind, Sense, fold, kind_bits
from se_lint.thesaurus.concepts import Concepts, key_of
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon, Ngrams
from se_lint.thesaurus.respelling import PreferredTerms, Respeller, in_place_of
from se_lint.thesaurus.senses import choose_sense, context_of
from se_lint.thesaurus.written import WrittenForms, is_name, looks_like_code

# These define no names, so their vocabulary need not be collected.
PLAIN_TYPES = ("text", "markdown")
# The speller need be no surer than this of a typo in a name, if the thesaurus lists the same correction.
SECONDED_CONFIDENCE = 0.7
OTHER_NAMES = (FormKind.VARIANT, FormKind.ALIAS, FormKind.ABBREVIATION)
# The largest word list that has only words that people still write.
LIVING_LIST_SIZE = 70
# Uses of two words in a row that show the first to be a name there: "an android app".
USUAL_PAIR = 20
MOST_WORDS_REMEMBERED = 50_000
_AS_LISTED = kind_bits(FormKind.TERM, FormKind.MISSPELLING) | HAS_VARIANTS
_NEXT_WORD = re.compile(r" ([a-z]+)")


def names_another(thesaurus: Thesaurus, phrase: str, sense: Sense) -> bool:
    """Whether the phrase and its term differ by two names of different things.

    A "tf model" and a "TFLite model" are used alike, but tf does not stand for TFLite.
    """
    concepts = thesaurus.view(Concepts)
    *words, head = key_of(phrase).split()
    *own_words, own_head = fold(sense.concept.term).split()
    if not (words and own_words) or not thesaurus.view(Lexicon).is_english(head):
        return False
    if head.removesuffix("s") != own_head or concepts.is_teams(sense):
        return False
    said, meant = (
        {it.concept.term for it in concepts.listed_senses(" ".join(it))} for it in (words, own_words)
    )
    return any(map(is_name, said)) and any(map(is_name, meant)) and said.isdisjoint(meant)


class ProseEditor:
    def __init__(self, thesaurus: Thesaurus, settings: Settings) -> None:
        self._thesaurus = thesaurus
        # The choice of US or British spelling is none of the thesaurus's business.
        self._settings = settings._replace(locale="en")
        self._concepts = thesaurus.view(Concepts)
        self._lexicon = thesaurus.view(Lexicon)
        self._respeller = thesaurus.view(Respeller)
        self._replacement = lru_cache(maxsize=200_000)(self._find_replacement)
        self._to_correct = PreferredTerms(
            settings.preferred, self._concepts, self._is_corrected_whole, self._is_replaced
        )
        self._to_rename = PreferredTerms(settings.preferred, self._concepts, self._is_renamed_whole)
        # It keeps what the speller has worked out, from one pass and one text to the next.
        self._no_words = ProjectIndex()

    def context_of(self, document: Document) -> Context:
        return Context(self._settings, self._thesaurus, ProjectEvidence(self._index_of(document)))

    def corrections(self, part: Document, context: Context) -> list[Finding]:
        """Typos in terms, wrong spellings and wrong case. They may overlap, and some may be silenced."""
        findings = [
            *self._spellings(part, context),
            *filter(self._is_typo_of_term, misspelling.check_unknown_words(part, context)),
            *(it for it in term_case.check(part, context) if not self._is_common_noun(it, part.text)),
        ]
        return [found._replace(clear_winner=True) for found in findings]

    def _index_of(self, document: Document) -> ProjectIndex:
        if document.file_type not in PLAIN_TYPES:
            return ProjectIndex([collect_words(document, self._thesaurus)])
        if sum(map(len, self._no_words.derived.values())) > MOST_WORDS_REMEMBERED:
            self._no_words = ProjectIndex()
        return self._no_words

    def _is_common_noun(self, found: Finding, text: str) -> bool:
        """Whether a name that is also an English word may be that word: "a python swallowed it"."""
        if not self._lexicon.is_english(found.text):
            return False
        if standing(text, found.start, found.end) is Standing.QUOTED:
            return True
        previous = "".join(text[max(0, found.start - 20) : found.start].lower().split()[-1:])
        if previous not in DETERMINERS and previous != "a":
            return False
        following = _NEXT_WORD.match(text, found.end)
        if not following or following[1] in GRAMMAR_WORDS:
            return True
        return self._thesaurus.view(Ngrams).count(f"{found.text} {following[1]}") < USUAL_PAIR

    def other_names(self, document: Document) -> list[Finding]:
        """The term for each alias, abbreviation and spelling that is right as it stands."""
        text, findings = document.text, []
        for span_start, span_end, kind in document.prose_spans:
            mentions = self._to_rename.mentions(text, span_start, span_end) if kind in SAFE_TO_REWRITE else ()
            for start, end, _ in mentions:
                if term := self._term_for_other_name(text, start, end):
                    findings.append(Finding(start, end, text[start:end], "variant", (term,), kind))
        return self.unsilenced(findings, document)

    def unsilenced(self, findings: list[Finding], document: Document) -> list[Finding]:
        if not findings:
            return []
        silencer = Silencer(document.text, self._settings)
        return silencer.unsilenced(findings)

    def _term_for_other_name(self, text: str, start: int, end: int) -> str:
        written = text[start:end]
        if self._concepts.kinds(written).isdisjoint(OTHER_NAMES) or self._to_rename.wanted_for(written):
            return ""
        if not is_plain_word(text, start, end):
            return ""
        around = context_of(text, start, end)
        sense = choose_sense(self._thesaurus, written, around)
        if (
            sense is None
            or sense.form.kind not in OTHER_NAMES
            or names_another(self._thesaurus, written, sense)
        ):
            return ""
        term = self._to_rename.term_of(sense.concept)
        is_defined = text[start - 1 : start] + text[end : end + 1] == "()" and term in around
        if is_defined or key_of(term) == key_of(written) or looks_like_code(written + term):
            return ""
        return term if written.isupper() else in_place_of(written, term)

    def _is_renamed_whole(self, phrase: str) -> bool:
        return not phrase.islower() or not all(map(self._lexicon.is_english, phrase.split()))

    def _is_corrected_whole(self, phrase: str) -> bool:
        return self._is_replaced(phrase) or self._respeller.is_one_name(phrase)

    def _is_replaced(self, written: str) -> bool:
        return self._replacement(written) != written

    def _spellings(self, document: Document, context: Context) -> Iterator[Finding]:
        text = document.text
        for span_start, span_end, kind in document.prose_spans:
            for start, end, _ in self._to_correct.mentions(text, span_start, span_end):
                written = text[start:end]
                better = self._replacement(written)
                if better == written or not is_plain_word(text, start, end):
                    continue
                # A comment may speak of a variable of that name.
                if context.project.usage(written.lower()).code_files:
                    continue
                respelling = self._respeller.judge(written)
                if (
                    respelling
                    and not respelling.is_chosen
                    and term_case.is_exact_name(text, start, end, context)
                ):
                    continue
                yield Finding(start, end, written, "variant", (better,), kind)

    def _is_typo_of_term(self, typo: Finding) -> bool:
        """A typo in ordinary English is for `--fix`, unless the thesaurus lists it under a term."""
        if 0 < self._lexicon.entry(typo.text.lower()).dictionary <= LIVING_LIST_SIZE:
            return False
        is_listed = FormKind.MISSPELLING in self._concepts.kinds(typo.text)
        if is_listed and typo.suggestions and typo.confidence >= SECONDED_CONFIDENCE:
            is_seconded = self._concepts.lookup(typo.text) == self._concepts.lookup(typo.suggestions[0])
            typo = typo._replace(
                clear_winner=typo.clear_winner
                or (is_seconded and is_name(typo.suggestions[0]) and typo.text.islower())
            )
        if reason_in_itself(typo):
            return False
        meant = typo.suggestions[0]
        if not self._concepts.listed_senses(meant):
            return self._thesaurus.view(WrittenForms).is_official(meant)
        return (
            is_listed
            or is_name(self._thesaurus.view(WrittenForms).written_form(meant))
            or not self._lexicon.is_english(meant.lower())
        )

    def _find_replacement(self, written: str) -> str:
        """What replaces the form in any sentence, perhaps itself."""
        if wanted := self._to_correct.wanted_for(written):
            return wanted
        if self._is_surely_right(written):
            return written
        senses = self._concepts.listed_senses(written)
        if not senses or looks_like_code(written):
            return written
        concept, form, _ = senses[0]
        term = self._to_correct.term_of(concept)
        if form.kind is FormKind.MISSPELLING:
            return self._correction(written, senses[0], term)
        if term != concept.term and form.kind in (FormKind.TERM, FormKind.VARIANT):
            return in_place_of(written, term)
        if respelling := self._respeller.judge(written):
            return respelling.right
        return in_place_of(written, term) if self._respeller.is_odd(written) else written

    def _is_surely_right(self, written: str) -> bool:
        """This spares decoding the concept of every common word."""
        if self._settings.preferred or len(self._concepts.files) > 1 or not written.isalnum():
            return False
        key = key_of(written)
        return not self._concepts.bits(key) & ~_AS_LISTED or self._lexicon.is_english(key)

    def _correction(self, written: str, sense: Sense, term: str) -> str:
        """Of a team's typo. The default thesaurus's are left to the speller, which sees the sentence."""
        if not self._concepts.is_teams(sense) or self._lexicon.is_trusted(sense.form.text):
            return written
        source = sense.concept.source_of(sense.form)
        if source.kind is not FormKind.TERM:
            same = source.text.startswith(term.lower())
            term = term + source.text[len(term) :] if same else source.text
        return in_place_of(written, term)
