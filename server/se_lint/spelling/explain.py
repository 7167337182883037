"""Says in plain words why a word is flagged or passed."""

from collections.abc import Iterator
from math import exp

from se_lint.names.parts import parts
from se_lint.spelling.formation import best_base, best_compound, best_stem
from se_lint.spelling.neighbours import LONGEST_WORD
from se_lint.spelling.screen import SHORTEST_WORD
from se_lint.spelling.speller import Speller
from se_lint.spelling.surroundings import ALONE, Place
from se_lint.spelling.thresholds import report_chance
from se_lint.spelling.vocabulary import Vocabulary
from se_lint.text.spans import Kind
from se_lint.thesaurus.lexicon import CLEARED, Lexicon
from se_lint.thesaurus.stack import Thesaurus
from se_lint.thesaurus.written import WrittenForms


def _formation(word: str, lexicon: Lexicon) -> Iterator[str]:
    for (weight, stem), affix in ((best_stem(word, lexicon), "suffix"), (best_base(word, lexicon), "prefix")):
        if weight:
            yield f"could be {stem} with a {affix}"
    weight, cut = best_compound(word, lexicon)
    if weight:
        yield f"could be {word[:cut]} + {word[cut:]}"


def _explain_word(word: str, thesaurus: Thesaurus, vocabulary: Vocabulary) -> Iterator[str]:
    if not (word.isascii() and SHORTEST_WORD <= len(word) <= LONGEST_WORD):
        yield f"{word}: passed; a word is judged if it has {SHORTEST_WORD} to {LONGEST_WORD} ASCII letters"
        return
    lexicon, speller = thesaurus.view(Lexicon), thesaurus.view(Speller)
    written = thesaurus.view(WrittenForms).written_form
    verdict, entry = speller.judge(word, ALONE, vocabulary), lexicon.entry(word)
    if lexicon.is_trusted(word):
        yield f"{word}: passed; it is an established word, wrong only where its neighbours rule it out"
    elif entry.flags & CLEARED:
        yield f"{word}: passed; it was found to be a word in its own right when the thesaurus was built"
    elif not verdict.suggestions:
        yield f"{word}: passed; no commoner word is spelled like it"
    else:
        is_flagged = verdict.probability >= report_chance(Place.UNKNOWN, Kind.PROSE, entry)
        outcome = "flagged" if is_flagged else "passed"
        yield f"{word}: {outcome}; the chance of a slip is {verdict.probability:.0%}, without context"
    yield f"  word lists: {f'in SCOWL size {entry.dictionary}' if entry.dictionary else 'not listed'}"
    yield f"  uses: about {entry.software:,} in developers' discussions, {entry.general:,} in general text"
    yield f"  edited packages: {entry.packages} have it in prose, {entry.code_packages} in code"
    if not lexicon.is_trusted(word):
        usage = vocabulary.usage(word)
        yield (
            f"  this project: files with it in prose {usage.prose_files}, in code {usage.code_files}; "
            f"different contexts {usage.contexts}"
        )
        yield from (f"  word formation: {reading}" for reading in _formation(word, lexicon))
        candidates = {it.candidate.text: it.candidate for it in speller.rank(word, ALONE, vocabulary)}
        for meant, share in zip(verdict.suggestions[:3], verdict.shares, strict=False):
            candidate = candidates[meant]
            yield (
                f"  meant {written(meant)}? {share:.0%}: about {candidate.entry.software:,} uses, "
                f"typed this way once in {exp(-candidate.slip_rate):,.0f}"
            )


def explain(word: str, thesaurus: Thesaurus, vocabulary: Vocabulary) -> list[str]:
    """A name is explained part by part."""
    lower = word.lower().replace("’", "'")
    is_whole = "'" in lower or thesaurus.view(Lexicon).is_trusted(lower)
    pieces = (
        [lower.removesuffix("'s")]
        if is_whole
        else [part.lower() for part in parts(word) if not part.isdigit()]
    )
    return [line for piece in pieces or [lower] for line in _explain_word(piece, thesaurus, vocabulary)]
