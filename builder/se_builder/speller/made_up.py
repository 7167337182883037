"""Puts slips into edited text, at the rates at which people make them."""

from collections.abc import Iterator
from itertools import pairwise
from math import exp
from random import Random
from string import ascii_lowercase

from se_builder.speller.examples import WindowExample, WordExample, all_suspects
from se_lint.names.parts import parts
from se_lint.spelling.confusions import Change, Confusions, SuspectPairs
from se_lint.spelling.pairs import is_ordinary
from se_lint.spelling.real_words import window_at
from se_lint.spelling.slips import SlipRates
from se_lint.text.document import Document
from se_lint.text.spans import Kind
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.stack import Thesaurus

MADE_UP_TYPOS = 150
MADE_UP_JOINS = 6
MADE_UP_WEIGHT = 0.15
SECOND_SLIP_SHARE = 0.08
# Wrong real words are made up this many times as often as writers make them.
CONFUSION_BOOST = 4


def _slipped(word: str, rates: SlipRates, random: Random) -> str:
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    typed = {
        left + letter + right[skip:]
        for left, right in cuts
        for letter in ["", *ascii_lowercase]
        for skip in (0, 1)
    }
    typed |= {left + right[1::-1] + right[2:] for left, right in cuts}
    options = sorted(typed - {word})
    return random.choices(options, [exp(rates.log_chance(word, option)) for option in options])[0]


def _made_up_typo(
    line: str, kind: Kind, join: bool, thesaurus: Thesaurus, random: Random
) -> tuple[str, str, str]:
    """The line with one slip in it, the slip, and what was meant."""
    lexicon = thesaurus.view(Lexicon)
    words = [
        word
        for word in (parts(line) if kind is Kind.NAME else line.split())
        if word.isascii() and word.isalpha()
    ]
    if join:
        options = [f"{first} {second}" for first, second in pairwise(words) if second.islower()]
    else:
        options = [word for word in words if len(word) > 3 and lexicon.is_trusted(word.lower())]
    if not options:
        return "", "", ""
    # Real slips fall mostly in longer and rarer words.
    meant = random.choices(
        options, [min(len(it), 12) ** 2 / (lexicon.entry(it.lower()).weight + 3000) ** 0.3 for it in options]
    )[0]
    typed = meant.replace(" ", "") if join else _slipped(meant.lower(), thesaurus.view(SlipRates.of), random)
    if not join and len(meant) > 5 and random.random() < SECOND_SLIP_SHARE:
        typed = _slipped(typed, thesaurus.view(SlipRates.of), random)
    typed = typed.upper() if meant.isupper() else typed.capitalize() if meant[0].isupper() else typed
    return line.replace(meant, typed, 1), typed.lower(), meant.lower()


def made_up_typos(
    source: str, documents: list[Document], thesaurus: Thesaurus, random: Random
) -> Iterator[WordExample]:
    """They show the model slips in all the places and shapes that the edited text has."""
    lines = [
        line
        for document in documents
        for line in document.prose.replace("\0", "\n").splitlines()
        if line.strip()
    ]
    names = sorted(
        {document.text[start:end] for document in documents for start, end, _ in document.name_spans}
    )
    plans = [
        (lines, Kind.PROSE, False, MADE_UP_TYPOS),
        (names, Kind.NAME, False, MADE_UP_TYPOS // 3),
        (lines, Kind.PROSE, True, MADE_UP_JOINS),
    ]
    for texts, kind, join, number in plans:
        for line in random.sample(texts, min(number, len(texts))):
            text, typed, meant = _made_up_typo(line, kind, join, thesaurus, random)
            for suspect in all_suspects(Document(text, "text", [(0, len(text), kind)]), thesaurus):
                if suspect.word == typed:
                    yield WordExample(source, typed, suspect.surroundings, meant, weight=MADE_UP_WEIGHT)


def _confusions(thesaurus: Thesaurus) -> dict[str, list[tuple[int, str, float]]]:
    """For each common pair: which of its words may slip, into what, and how often."""
    suspect_pairs, rate_of = thesaurus.view(SuspectPairs), thesaurus.view(Confusions).rate
    confusions: dict[str, list[tuple[int, str, float]]] = {}
    for pair in sorted(suspect_pairs):
        for change, meant in suspect_pairs.readings(pair):
            if change in (Change.FIRST, Change.SECOND):
                words, side = pair.split(), int(change is Change.SECOND)
                typed, words[side] = words[side], meant
                confusions.setdefault(" ".join(words), []).append((side, typed, rate_of(meant, typed)))
    return confusions


def made_up_windows(
    source: str, document: Document, thesaurus: Thesaurus, random: Random
) -> Iterator[WindowExample]:
    confusions = thesaurus.view(_confusions)
    for first, pair in enumerate(map(" ".join, pairwise(document.blanked.lower().split()))):
        for side, typed, rate in confusions.get(pair, ()):
            at = first + side
            if (
                random.random() < rate * CONFUSION_BOOST
                and document.continues(first + 1)
                and is_ordinary(document, at)
            ):
                window = window_at(document, at)
                written = typed if window.word.islower() else typed.capitalize()
                yield WindowExample(
                    source, window._replace(word=written), window.word.lower(), True, MADE_UP_WEIGHT
                )
