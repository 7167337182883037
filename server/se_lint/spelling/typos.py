"""Finds the misspelled words and parts of names in a document, and explains a verdict."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from math import exp
from typing import NamedTuple

from se_lint.names.parts import parts
from se_lint.spelling.candidates import LONGEST_WORD, Locales
from se_lint.spelling.formation import (
    best_base,
    best_compound,
    best_stem,
    is_naming_convention,
    is_overregular,
)
from se_lint.spelling.index import ProjectEvidence
from se_lint.spelling.priors import is_in_a_list_of_people
from se_lint.spelling.speller import FIX_CHANCE, FIX_SHARE, SURE_CHANCE, Speller, Verdict, report_chance
from se_lint.spelling.suspects import (
    ALONE,
    SHORTEST_WORD,
    Place,
    Prefilter,
    Shape,
    Suspect,
    WordContext,
    name_suspects,
    prose_suspects,
)
from se_lint.text.document import Document
from se_lint.text.noise import Standing
from se_lint.text.spans import Kind
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import CLEARED, Lexicon
from se_lint.thesaurus.written import WrittenForms


class Correction(NamedTuple):
    start: int
    end: int
    kind: Kind
    # As they would be written, the best first.
    suggestions: tuple[str, ...]
    confidence: float
    # Sure enough of both the typo and its correction to fix it unasked.
    clear_winner: bool


def in_shape(word: str, shape: Shape) -> str:
    return word.upper() if shape is Shape.UPPER else word.capitalize() if shape is Shape.CAPITALIZED else word


def written_correction(correction: str, typed: str, around: WordContext, forms: WrittenForms) -> str:
    """A term gets its own case in prose; all else keeps the case that was typed."""
    written = in_shape(correction, around.shape)
    if around.place is Place.MENTION or around.place is Place.DEFINITION:
        return written
    # A lower-case word in `docker-copose` or `conifg/routes` is most likely part of a name.
    if (around.shape is not Shape.UPPER or not forms.accepts(written)) and (
        around.shape is not Shape.LOWER or around.standing is Standing.FREE
    ):
        form = forms.written_form(correction)
        written = form if form != correction else written
    if typed.lower().replace("’", "'").endswith("'s"):
        written += typed[-2:]
    return written.replace("'", "’") if "’" in typed else written


MOST_SUGGESTIONS = 4
LEAST_SHARE = 0.01
# A runner-up this close is worth loading the tagger for.
CLOSE_SHARE = 0.1


def _fitted_to_grammar(
    verdict: Verdict, suspect: Suspect, document: Document, thesaurus: Thesaurus
) -> Verdict:
    from se_lint.names.grammar import grammatical_fit

    part = suspect.start, suspect.end
    fits = grammatical_fit(thesaurus, document.text, suspect.token, part, verdict.suggestions)
    weights = [share * fit for share, fit in zip(verdict.shares, fits, strict=True)]
    ranked = sorted(zip(weights, verdict.suggestions, strict=True), reverse=True)
    shares = tuple(weight / sum(weights) for weight, _ in ranked)
    return Verdict(verdict.probability, tuple(word for _, word in ranked), shares)


def _is_clear_winner(verdict: Verdict, suspect: Suspect, lexicon: Lexicon) -> bool:
    around = suspect.surroundings
    if verdict.probability < FIX_CHANCE or verdict.shares[0] < FIX_SHARE:
        return False
    # `runned` is close to `runner`, but its ending was meant.
    if is_overregular(suspect.word, lexicon) and verdict.suggestions[0][-1] != suspect.word[-1]:
        return False
    return (
        around.place is Place.DEFINITION or around.shape is Shape.LOWER or verdict.probability >= SURE_CHANCE
    )


def find_typos(
    document: Document, thesaurus: Thesaurus, project: ProjectEvidence, locale: str
) -> Iterator[Correction]:
    screen, speller = thesaurus.view(Prefilter), thesaurus.view(Speller)
    lexicon = thesaurus.view(Lexicon)
    judge = cache(lambda word, around: speller.judge(word, around, project))

    @cache
    def wanted(word: str, place: Place) -> bool:
        # A name that prose mentions is reported where it is defined.
        if place is Place.MENTION and project.usage(word).code_files:
            return False
        return speller.deserves_a_look(word, place, project)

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
        clear_winner = _is_clear_winner(verdict, suspect, lexicon)
        yield Correction(start, end, kind, tuple(suggestions), verdict.probability, clear_winner)


def _formation(word: str, lexicon: Lexicon) -> Iterator[str]:
    for (weight, stem), affix in ((best_stem(word, lexicon), "suffix"), (best_base(word, lexicon), "prefix")):
        if weight:
            yield f"could be {stem} with a {affix}"
    weight, cut = best_compound(word, lexicon)
    if weight:
        yield f"could be {word[:cut]} + {word[cut:]}"


def _explain_word(word: str, thesaurus: Thesaurus, project: ProjectEvidence) -> Iterator[str]:
    if not (word.isascii() and SHORTEST_WORD <= len(word) <= LONGEST_WORD):
        yield f"{word}: passed; a word is judged if it has {SHORTEST_WORD} to {LONGEST_WORD} ASCII letters"
        return
    lexicon, speller = thesaurus.view(Lexicon), thesaurus.view(Speller)
    written = thesaurus.view(WrittenForms).written_form
    verdict, entry = speller.judge(word, ALONE, project), lexicon.entry(word)
    if lexicon.is_trusted(word):
        yield f"{word}: passed; it is an established word, wrong only where its neighbours rule it out"
    elif entry.flags & CLEARED:
        yield f"{word}: passed; it was found to be a word in its own right when the thesaurus was built"
    elif not verdict.suggestions:
        yield f"{word}: passed; no commoner word is spelled like it"
    else:
        is_flagged = verdict.probability >= report_chance(Place.UNKNOWN, Kind.PROSE, entry)
        outcome = "flagged" if is_flagged else "passed"
        yield f"{word}: {outcome}; the chance of a typo is {verdict.probability:.0%}, without context"
    yield f"  word lists: {f'in SCOWL size {entry.dictionary}' if entry.dictionary else 'not listed'}"
    yield f"  uses: about {entry.software:,} in developers' discussions, {entry.general:,} in general text"
    yield f"  edited packages: {entry.packages} have it in prose, {entry.code_packages} in code"
    if not lexicon.is_trusted(word):
        usage = project.usage(word)
        yield (
            f"  this project: files with it in prose {usage.prose_files}, in code {usage.code_files}; "
            f"different contexts {usage.contexts}"
        )
        yield from (f"  word formation: {reading}" for reading in _formation(word, lexicon))
        candidates = {it.candidate.text: it.candidate for it in speller.rank(word, ALONE, project)}
        for meant, share in zip(verdict.suggestions[:3], verdict.shares, strict=False):
            candidate = candidates[meant]
            yield (
                f"  meant {written(meant)}? {share:.0%}: about {candidate.entry.software:,} uses, "
                f"typed this way once in {exp(-candidate.edit_rate):,.0f}"
            )


def explain(word: str, thesaurus: Thesaurus, project: ProjectEvidence) -> list[str]:
    """A name is explained part by part."""
    lower = word.lower().replace("’", "'")
    is_whole = "'" in lower or thesaurus.view(Lexicon).is_trusted(lower)
    pieces = (
        [lower.removesuffix("'s")]
        if is_whole
        else [part.lower() for part in parts(word) if not part.isdigit()]
    )
    return [line for piece in pieces or [lower] for line in _explain_word(piece, thesaurus, project)]
