"""Finds wrong real words, doubled words and words split apart."""

from collections.abc import Iterator

from se_lint.spelling.casing import in_shape
from se_lint.spelling.confusions import NEVER_DOUBLED, Change, SuspectPairs
from se_lint.spelling.corrections import Correction
from se_lint.spelling.evidence import Witness
from se_lint.spelling.pairs import is_ordinary, pair_suspects
from se_lint.spelling.real_words import RealWordSpeller, window_at
from se_lint.spelling.surroundings import neighbour, shape_of
from se_lint.spelling.thresholds import REPORT_REAL_WORD_CHANCE
from se_lint.text.document import Document
from se_lint.thesaurus.ngrams import PAUSE, Ngrams
from se_lint.thesaurus.stack import Thesaurus

# These two are rules, not models, so their confidence is fixed.
SURE, LIKELY = 0.99, 0.8
LEAST_USES_OF_JOINED_CONTEXT = 10
ENDING_SHARE = 0.03


def _both_words(document: Document, first: int, suggestion: str, confidence: float) -> Iterator[Correction]:
    """One finding over two words, if nothing but spaces or a line end parts them."""
    gap = document.gap_before(first + 1)
    if gap.isspace() and len(gap.strip("\r\n")) <= (80 if gap != gap.strip("\r\n") else 1):
        start, kind = document.locate(document.word_starts[first])
        end = start + len(document.words[first] + gap + document.words[first + 1])
        # Across lines, a fix would join them.
        yield Correction(start, end, kind, (suggestion,), confidence, confidence == SURE and gap == " ")


def _doubled(document: Document, first: int, ngrams: Ngrams) -> Iterator[Correction]:
    word = document.words[first]
    before, after = neighbour(document, first, -1), neighbour(document, first + 1, 1)
    # `a a a` is sample data, and `of of.` talks about the word.
    if after in ("", PAUSE, word) or before == word or len(after) == 1:
        return
    if word.lower() in NEVER_DOUBLED:
        # In `And and Or`, the first is a name.
        yield from _both_words(document, first, word, SURE if word.islower() or after.islower() else LIKELY)
    # `log in` often ends a clause, so a second `in` may start the next phrase.
    elif ngrams.count(f"{before} {word} {PAUSE}".lower()) <= ENDING_SHARE * ngrams.count(
        f"{before} {word}".lower()
    ):
        yield from _both_words(document, first, word, LIKELY)


def _split_apart(document: Document, first: int, thesaurus: Thesaurus) -> Iterator[Correction]:
    left, right = document.words[first : first + 2]
    before, after = neighbour(document, first, -1).lower(), neighbour(document, first + 1, 1).lower()
    joined = (left + right).lower()
    count, fit = thesaurus.view(Ngrams).count, thesaurus.view(Witness).fit
    is_attested = min(count(f"{before} {joined}"), count(f"{joined} {after}")) >= LEAST_USES_OF_JOINED_CONTEXT
    gain = fit(before, joined) + fit(joined, after) - fit(before, left.lower()) - fit(right, after)
    if is_attested and gain > 0:
        yield from _both_words(document, first, left + right, LIKELY)


def pair_slips(document: Document, thesaurus: Thesaurus) -> Iterator[Correction]:
    readings: dict[int, dict[str, float]] = {}
    for position, change, meant in pair_suspects(document, thesaurus.view(SuspectPairs)):
        if change in (Change.FIRST, Change.SECOND):
            window = window_at(document, position)
            # After inline code, the word that decides it is out of sight.
            if window.word.islower() and not window.before:
                continue
            probability = thesaurus.view(RealWordSpeller).probability(window, meant)
            if probability >= REPORT_REAL_WORD_CHANCE and is_ordinary(document, position):
                readings.setdefault(position, {})[meant] = probability
        else:
            if change is Change.DOUBLED:
                found = [*_doubled(document, position, thesaurus.view(Ngrams))]
            else:
                found = [*_split_apart(document, position, thesaurus)]
            if found and is_ordinary(document, position) and is_ordinary(document, position + 1):
                yield from found

    best = {position: max(options.values()) for position, options in readings.items()}
    for position, options in readings.items():
        # Changing either word of a bad pair mends it, so only the likelier change is reported.
        if best.get(position - 1, 0) < best[position] >= best.get(position + 1, 0):
            word = document.words[position]
            start, kind = document.locate(document.word_starts[position])
            ranked = sorted(options, key=lambda meant: (-options[meant], meant))
            suggestions = tuple(in_shape(meant, shape_of(word)) for meant in ranked)
            yield Correction(start, start + len(word), kind, suggestions, best[position], False)
