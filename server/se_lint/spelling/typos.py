"""Finds the misspelled words and parts of names in a document, and writes their corrections."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from string import digits
from typing import NamedTuple

from se_lint.english import unsuffixed
from se_lint.spelling.candidates import Locales
from se_lint.spelling.context import FileFeatures, file_features, is_plainly_foreign
from se_lint.spelling.error_model import only_edit
from se_lint.spelling.formation import is_overregular, is_plain_coinage
from se_lint.spelling.index import ProjectEvidence
from se_lint.spelling.references import doubtful_references
from se_lint.spelling.speller import FIX_CHANCE, FIX_SHARE, SURE_CHANCE, Speller, Verdict
from se_lint.spelling.suspects import Prefilter, Shape, Suspect, in_shape, uses_of
from se_lint.spelling.tokens import NAME, bare
from se_lint.text.document import Document
from se_lint.text.noise import Standing
from se_lint.text.spans import Kind
from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.written import WrittenForms

MOST_SUGGESTIONS = 4
LEAST_SHARE = 0.01
# A runner-up this close is worth loading the tagger for.
CLOSE_SHARE = 0.1
# A file costs more to rename than a word to fix.
PATH_CONFIDENCE = 0.8
# A missed typo costs most in a manual. A false alarm does on a real word, in code, and in a test's data.
MANUAL_CONFIDENCE, USUAL_CONFIDENCE, HIGH_CONFIDENCE = 0.25, 0.5, 0.75
# A thousand distinct tokens. With less to go by, the judge itself leans towards reporting.
SMALLEST_PROJECT = 3
MODAL_VERBS = frozenset(("can", "could", "may", "might", "must", "should", "will", "would"))
ARTICLES_AND_POSSESSIVES = frozenset(("a", "an", "the", "its", "my", "our", "their", "your"))


class Correction(NamedTuple):
    start: int
    end: int
    kind: Kind
    # As they would be written, the best first.
    suggestions: tuple[str, ...]
    confidence: float
    # Sure of both the typo and its correction. Whether the place is safe to rewrite is another question.
    clear_winner: bool
    # The project's own name that the first suggestion makes of the name that holds the typo.
    project_name: str = ""


def written_correction(correction: str, suspect: Suspect, thesaurus: Thesaurus) -> str:
    """A term gets its own case in prose; all else keeps the case that was typed."""
    written = in_shape(correction, suspect.shape)
    # A lower-case word in `docker-copose` or `conifg/routes` is most likely part of a name.
    is_named = suspect.shape is not Shape.LOWER or suspect.standing is Standing.FREE
    forms, lexicon = thesaurus.view(WrittenForms), thesaurus.view(Lexicon)
    # One will eclipse a rival, but writes code in Eclipse. A bootstrap loader is no product.
    is_ordinary = lexicon.is_english(correction) and (
        suspect.before.lower() in MODAL_VERBS
        or suspect.after.lower() in ARTICLES_AND_POSSESSIVES
        or (suspect.before.lower() in ARTICLES_AND_POSSESSIVES and lexicon.entry(correction).capitalized < 40)
    )
    is_shouted = suspect.shape is Shape.UPPER and forms.accepts(written)
    if suspect.is_prose and is_named and not (is_ordinary or is_shouted):
        form = forms.written_form(correction)
        written = form if form != correction else written
    if not suspect.is_part and suspect.name.replace("’", "'").endswith("'s"):
        written += suspect.name[-2:]
    return written.replace("'", "’") if "’" in suspect.name else written


def _fitted_to_grammar(
    verdict: Verdict, suspect: Suspect, document: Document, thesaurus: Thesaurus
) -> Verdict:
    from se_lint.names.grammar import grammatical_fit

    name, part = (suspect.name_start, suspect.name_start + len(suspect.name)), (suspect.start, suspect.end)
    fits = grammatical_fit(thesaurus, document.text, name, part, verdict.suggestions)
    return verdict.reweighed(fits)


def _is_clear_winner(verdict: Verdict, word: str, lexicon: Lexicon) -> bool:
    # `runned` is close to `runner`, and `initializator` to `initialization`, but their endings were meant.
    meant = verdict.suggestions[0]
    has_ending = is_overregular(word, lexicon) or (any(unsuffixed(word)) and not only_edit(meant, word))
    loses_ending = has_ending and meant[-1] != word[-1]
    is_sure = verdict.probability >= (SURE_CHANCE if is_plain_coinage(word, lexicon) else FIX_CHANCE)
    return is_sure and verdict.shares[0] >= FIX_SHARE and not loses_ending


def refers_to_a_name(suspect: Suspect, project: ProjectEvidence) -> bool:
    """Whether it uses or quotes a name that the project's code has. That is reported where it is defined."""
    if suspect.is_prose or suspect.kind is Kind.NAME:
        return False
    usage = project.name(suspect.name)
    return usage.code_files > 0 and usage.contexts > 1


def least_confidence(
    suspect: Suspect, file: FileFeatures, project: ProjectEvidence, lexicon: Lexicon
) -> float:
    """From which a typo is reported, unless the user sets one minimum for all."""
    if lexicon.is_english(suspect.word):
        return HIGH_CONFIDENCE
    if file.in_document:
        is_manual = project.size() >= SMALLEST_PROJECT and not (file.in_history or file.in_sample)
        return MANUAL_CONFIDENCE if is_manual and suspect.is_prose else USUAL_CONFIDENCE
    is_data = (file.in_test or file.in_sample) and suspect.kind in (Kind.STRING, Kind.LABEL)
    return HIGH_CONFIDENCE if is_data or suspect.kind is Kind.CODE else USUAL_CONFIDENCE


def _likely_typos(
    document: Document, thesaurus: Thesaurus, project: ProjectEvidence, minimum: float | None
) -> Iterator[tuple[Suspect, Verdict]]:
    speller, prefilter, tokens = thesaurus.view(Speller), thesaurus.view(Prefilter), document.doubts
    if is_unjudged := tokens is None:
        tokens = {} if document.file_type == "data" else prefilter.unusual(document.tokens)
    if not tokens:
        return
    words = set(chain.from_iterable(tokens.values()))
    words = set(speller.in_doubt(words, project)) if is_unjudged else words
    file = cache(partial(file_features, document, project.path))
    for suspect in uses_of(words, tokens, document, prefilter):
        if not refers_to_a_name(suspect, project) and not is_plainly_foreign(suspect, file()):
            verdict = speller.judge_use(suspect, project, file())
            if is_reported(suspect, verdict, file(), project, thesaurus, minimum):
                yield suspect, verdict


def is_reported(
    suspect: Suspect,
    verdict: Verdict,
    file: FileFeatures,
    project: ProjectEvidence,
    thesaurus: Thesaurus,
    minimum: float | None,
) -> bool:
    least = least_confidence(suspect, file, project, thesaurus.view(Lexicon))
    is_likely = verdict.probability >= (least if minimum is None else minimum)
    return bool(verdict.suggestions) and is_likely and not _is_numbered_term(suspect, thesaurus)


def _is_numbered_term(suspect: Suspect, thesaurus: Thesaurus) -> bool:
    """The letter of a release joins the name before it: `deepseekr1` has no typo in DeepSeek."""
    if suspect.name.lower().rstrip(digits) != suspect.word or not suspect.name[-1].isdigit():
        return False
    return not thesaurus.view(Concepts).kinds(suspect.name).isdisjoint((FormKind.ALIAS, FormKind.VARIANT))


def find_typos(
    document: Document, thesaurus: Thesaurus, project: ProjectEvidence, locale: str, minimum: float | None
) -> Iterator[Correction]:
    for suspect, verdict in _likely_typos(document, thesaurus, project, minimum):
        if suspect.kind is Kind.NAME and suspect.is_part and max(verdict.shares[1:], default=0) > CLOSE_SHARE:
            verdict = _fitted_to_grammar(verdict, suspect, document, thesaurus)
        elif suspect.is_prose and verdict.shares[0] < FIX_SHARE:
            verdict = thesaurus.view(Speller).fitted_to_phrase(verdict, suspect)
        spell = thesaurus.view(Locales).local_spelling
        suggestions = dict.fromkeys(
            written_correction(spell(meant, locale), suspect, thesaurus)
            for meant, share in zip(verdict.suggestions[:MOST_SUGGESTIONS], verdict.shares, strict=False)
            if share >= LEAST_SHARE
        )
        is_clear = _is_clear_winner(verdict, suspect.word, thesaurus.view(Lexicon))
        name = suspect.corrected_name(verdict.suggestions[0])
        is_reference = not suspect.is_prose and suspect.is_part and project.name(name).code_files > 0
        span, chance = (suspect.start, suspect.end, suspect.kind), verdict.probability
        yield Correction(*span, tuple(suggestions), chance, is_clear, name if is_reference else "")


def find_wrong_references(
    document: Document, thesaurus: Thesaurus, project: ProjectEvidence, minimum: float | None
) -> Iterator[Correction]:
    for (start, end, kind, correction, _, name), features in doubtful_references(
        document, thesaurus, project
    ):
        chance = thesaurus.view(Speller).judge_reference(features)
        if chance >= (USUAL_CONFIDENCE if minimum is None else minimum):
            yield Correction(start, end, kind, (correction,), chance, False, name)


def find_typos_in_path(
    document: Document, thesaurus: Thesaurus, project: ProjectEvidence, locale: str, minimum: float | None
) -> Iterator[Correction]:
    """With offsets into the path, whose names are judged as definitions. A folder is reported once."""
    path, doubts = project.path, document.doubts
    if document.file_type == "data" or (doubts is not None and not any(bare(it) in path for it in doubts)):
        return
    names = Document(path, "list", [(*name.span(), Kind.NAME) for name in NAME.finditer(path)])
    names.is_foreign = False
    if doubts:
        ends = (end for end, letter in enumerate(path, 1) if letter == "/")
        names.extent = max((end for end in ends if not project.is_first_in(path[:end])), default=0), len(path)
    for typo in find_typos(names, thesaurus, project, locale, max(minimum or 0, PATH_CONFIDENCE)):
        end_of_folder = path.find("/", typo.end) + 1
        if not end_of_folder or project.is_first_in(path[:end_of_folder]):
            yield typo
