"""Finds the misspelled words and parts of names in a document."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

from se_lint.spelling.casing import written_correction
from se_lint.spelling.corrections import Correction
from se_lint.spelling.formation import is_naming_convention, is_overregular
from se_lint.spelling.locales import Locales
from se_lint.spelling.screen import Screen
from se_lint.spelling.speller import Speller, Verdict
from se_lint.spelling.strangers import is_in_a_list_of_people
from se_lint.spelling.surroundings import Place, Shape
from se_lint.spelling.suspects import Suspect, name_suspects, prose_suspects
from se_lint.spelling.thresholds import FIX_CHANCE, FIX_SHARE, SURE_CHANCE, report_chance
from se_lint.spelling.vocabulary import Vocabulary
from se_lint.text.document import Document
from se_lint.text.noise import Standing
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.stack import Thesaurus
from se_lint.thesaurus.written import WrittenForms

MOST_SUGGESTIONS = 4
LEAST_SHARE = 0.01
# A runner-up this close is worth loading the tagger for.
CLOSE_SHARE = 0.1


def _fitted_to_grammar(
    verdict: Verdict, suspect: Suspect, document: Document, thesaurus: Thesaurus
) -> Verdict:
    from se_lint.names.fit import grammatical_fit

    part = suspect.start, suspect.end
    fits = grammatical_fit(thesaurus, document.text, suspect.token, part, verdict.suggestions)
    weights = [share * fit for share, fit in zip(verdict.shares, fits, strict=True)]
    ranked = sorted(zip(weights, verdict.suggestions, strict=True), reverse=True)
    shares = tuple(weight / sum(weights) for weight, _ in ranked)
    return Verdict(verdict.probability, tuple(word for _, word in ranked), shares)


def _is_clear_winner(verdict: Verdict, suspect: Suspect, vocabulary: Vocabulary, lexicon: Lexicon) -> bool:
    around = suspect.surroundings
    if verdict.probability < FIX_CHANCE or verdict.shares[0] < FIX_SHARE:
        return False
    # `runned` is close to `runner`, but its ending was meant.
    if is_overregular(suspect.word, lexicon) and verdict.suggestions[0][-1] != suspect.word[-1]:
        return False
    if around.place is Place.DEFINITION:
        return True
    # Prose that names a misspelled identifier, path or quoted value is right as it stands.
    return (
        around.place is Place.PROSE
        and around.standing in (Standing.FREE, Standing.HYPHENATED)
        and around.shape is not Shape.UPPER
        and (around.shape is Shape.LOWER or verdict.probability >= SURE_CHANCE)
        and not vocabulary.usage(suspect.word).code_files
    )


def word_slips(
    document: Document, thesaurus: Thesaurus, vocabulary: Vocabulary, locale: str
) -> Iterator[Correction]:
    screen, speller = thesaurus.view(Screen), thesaurus.view(Speller)
    lexicon = thesaurus.view(Lexicon)
    judge = cache(lambda word, around: speller.judge(word, around, vocabulary))

    @cache
    def wanted(word: str, place: Place) -> bool:
        # A name that prose mentions is reported where it is defined.
        if place is Place.MENTION and vocabulary.usage(word).code_files:
            return False
        return speller.deserves_a_look(word, place, vocabulary)

    for suspect in chain(prose_suspects(document, screen, wanted), name_suspects(document, screen, wanted)):
        start, end, kind, word, around, _ = suspect
        verdict = judge(word, around)
        if verdict.probability < report_chance(around.place, kind, lexicon.entry(word)):
            continue
        if around.place is not Place.PROSE and is_naming_convention(word, verdict.suggestions[0]):
            continue
        if verdict.probability < SURE_CHANCE and is_in_a_list_of_people(document.text, start, end, lexicon):
            continue
        if (
            around.place is Place.DEFINITION
            and around.passage
            and max(verdict.shares[1:], default=0) > CLOSE_SHARE
        ):
            verdict = _fitted_to_grammar(verdict, suspect, document, thesaurus)
        spell, forms = thesaurus.view(Locales).local_spelling, thesaurus.view(WrittenForms)
        suggestions = dict.fromkeys(
            written_correction(spell(meant, locale), document.text[start:end], around, forms)
            for meant, share in zip(verdict.suggestions[:MOST_SUGGESTIONS], verdict.shares, strict=False)
            if share >= LEAST_SHARE
        )
        clear_winner = _is_clear_winner(verdict, suspect, vocabulary, lexicon)
        yield Correction(start, end, kind, tuple(suggestions), verdict.probability, clear_winner)
