"""Says in plain words why a word is flagged or passed, by running the check that flags it."""

from collections.abc import Iterable, Iterator
from math import exp
from typing import NamedTuple

from se_lint.spelling.candidates import LONGEST_WORD
from se_lint.spelling.context import file_features, is_plainly_foreign
from se_lint.spelling.formation import best_base, best_compound, best_stem
from se_lint.spelling.index import ProjectEvidence
from se_lint.spelling.speller import Speller, Verdict
from se_lint.spelling.suspects import SHORTEST_WORD, Prefilter, Suspect, find_suspects
from se_lint.spelling.tokens import names_in, words_in
from se_lint.spelling.typos import is_reported, refers_to_a_name, written_correction
from se_lint.text.document import Document
from se_lint.text.lines import LineIndex
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon

MOST_USES = 5


class ExplainedFile(NamedTuple):
    """A file that may have the word, and how it is checked."""

    name: str
    document: Document
    project: ProjectEvidence
    min_confidence: float | None


class JudgedUse(NamedTuple):
    verdict: Verdict
    is_flagged: bool
    description: str
    suspect: Suspect
    project: ProjectEvidence


def _formation(word: str, lexicon: Lexicon) -> Iterator[str]:
    for (weight, stem), affix in ((best_stem(word, lexicon), "suffix"), (best_base(word, lexicon), "prefix")):
        if weight:
            yield f"could be {stem} with a {affix}"
    weight, cut = best_compound(word, lexicon)
    if weight:
        yield f"could be {word[:cut]} + {word[cut:]}"


def _judged_uses(word: str, source: ExplainedFile, thesaurus: Thesaurus) -> Iterator[JudgedUse]:
    name, document, project, min_confidence = source
    speller, lines = thesaurus.view(Speller), LineIndex(document.text)
    file = file_features(document, project.path)
    for suspect in sorted(find_suspects(document, thesaurus.view(Prefilter), word.__eq__)):
        verdict = Verdict()
        if refers_to_a_name(suspect, project):
            reason = f"the project's code has {suspect.name}, which is judged where it is defined"
        elif is_plainly_foreign(suspect, file):
            reason = "it stands in another language"
        elif not speller.rank(suspect, project):
            reason = "no commoner word is spelled like it"
        elif not speller.in_doubt([word], project):
            reason = "its spelling and its uses leave no doubt, wherever it stands"
        else:
            verdict = speller.judge_use(suspect, project, file)
            reason = f"the chance of a typo is {verdict.probability:.0%}"
        is_flagged = is_reported(suspect, verdict, file, project, thesaurus, min_confidence)
        place = f"{name}:{lines.position(suspect.start)[0] + 1}" if name else "on its own"
        description = f"{'flagged' if is_flagged else 'passed'}; {reason} ({place})"
        yield JudgedUse(verdict, is_flagged, description, suspect, project)


def _explain_word(
    word: str, sources: list[ExplainedFile], alone: ExplainedFile, thesaurus: Thesaurus
) -> Iterator[str]:
    if not (word.isascii() and SHORTEST_WORD <= len(word) <= LONGEST_WORD):
        yield f"{word}: passed; a word is judged if it has {SHORTEST_WORD} to {LONGEST_WORD} ASCII letters"
        return
    lexicon = thesaurus.view(Lexicon)
    uses = [use for source in sources for use in _judged_uses(word, source, thesaurus)]
    uses = sorted(uses or _judged_uses(word, alone, thesaurus), key=lambda it: -it.verdict.probability)
    if uses:
        yield from (f"{word}: {use.description}" for use in uses[:MOST_USES])
    elif lexicon.is_trusted(word):
        yield f"{word}: passed; it is an established word, wrong only where its neighbours rule it out"
    else:
        yield f"{word}: passed; it is part of an established name, or of encoded data"
    entry = lexicon.entry(word)
    yield f"  word lists: {f'in SCOWL size {entry.dictionary}' if entry.dictionary else 'not listed'}"
    yield f"  uses: about {entry.software:,} in developers' discussions, {entry.general:,} in general text"
    yield f"  edited packages: {entry.packages} have it in prose, {entry.code_packages} in code"
    if uses:
        suspect, project = uses[0].suspect, uses[0].project
        usage = project.usage(word)
        yield (
            f"  this project: files with it in prose {usage.prose_files}, in code {usage.code_files}; "
            f"different contexts {usage.contexts}"
        )
        yield from (f"  word formation: {reading}" for reading in _formation(word, lexicon))
        for _, meant, _ in thesaurus.view(Speller).rank(suspect, project)[:3]:
            yield (
                f"  meant {written_correction(meant.text, suspect, thesaurus)}? "
                f"About {meant.entry.software:,} uses, {project.usage(meant.text).files} in this project; "
                f"typed this way once in {exp(-meant.edit_rate):,.0f}"
            )


def explain(
    text: str, sources: Iterable[ExplainedFile], alone: ExplainedFile, thesaurus: Thesaurus
) -> Iterator[str]:
    """A name is explained part by part. `alone` has just the text, for a word that no source has."""
    lower = text.lower().replace("’", "'")
    words = [word for name in names_in(text) for word in words_in(name) if not word.isdigit()]
    listed = list(sources)
    for word in [lower] if not words or thesaurus.view(Lexicon).is_trusted(lower) else dict.fromkeys(words):
        yield from _explain_word(word, listed, alone, thesaurus)
