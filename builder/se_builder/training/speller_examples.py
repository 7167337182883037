"""What the speller is trained on: typos that people fixed, made-up ones, and edited text."""

import json
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from math import exp
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from se_builder.lexicon.words import package_documents
from se_lint.names.parts import parts
from se_lint.spelling.error_model import ErrorModel
from se_lint.spelling.index import ProjectEvidence, ProjectIndex, collect_words
from se_lint.spelling.priors import project_prior
from se_lint.spelling.real_words import (
    Confusions,
    PairRepair,
    SuspectPairs,
    Window,
    is_ordinary,
    pair_suspects,
    window_at,
)
from se_lint.spelling.suspects import (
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
from se_lint.text.spans import Kind
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import FREQUENT_USES, TRUSTED, Lexicon


class WordExample(NamedTuple):
    source: str
    word: str
    around: WordContext
    # The correction; "" for a word that is taken to be right.
    right: str
    vouched: float = 0.0
    weight: float = 1.0


class WindowExample(NamedTuple):
    source: str
    window: Window
    meant: str
    is_typo: bool
    weight: float = 1.0


class Examples(NamedTuple):
    words: list[WordExample]
    windows: list[WindowExample]

    def without(self, sources: Container[str]) -> "Examples":
        words = [it for it in self.words if it.source not in sources]
        return Examples(words, [it for it in self.windows if it.source not in sources])


def all_suspects(document: Document, thesaurus: Thesaurus) -> Iterator[Suspect]:
    screen = thesaurus.view(Prefilter)
    yield from name_suspects(document, screen)
    yield from prose_suspects(document, screen)


MADE_UP_TYPOS = 150
MADE_UP_JOINS = 6
MADE_UP_WEIGHT = 0.15
SECOND_TYPO_SHARE = 0.08
# Wrong real words are made up this many times as often as writers make them.
CONFUSION_BOOST = 4


def _mistyped(word: str, rates: ErrorModel, random: Random) -> str:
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
    """The line with one typo in it, the typo, and what was meant."""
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
    # Real typos fall mostly in longer and rarer words.
    meant = random.choices(
        options, [min(len(it), 12) ** 2 / (lexicon.entry(it.lower()).weight + 3000) ** 0.3 for it in options]
    )[0]
    typed = (
        meant.replace(" ", "") if join else _mistyped(meant.lower(), thesaurus.view(ErrorModel.of), random)
    )
    if not join and len(meant) > 5 and random.random() < SECOND_TYPO_SHARE:
        typed = _mistyped(typed, thesaurus.view(ErrorModel.of), random)
    typed = typed.upper() if meant.isupper() else typed.capitalize() if meant[0].isupper() else typed
    return line.replace(meant, typed, 1), typed.lower(), meant.lower()


def made_up_typos(
    source: str, documents: list[Document], thesaurus: Thesaurus, random: Random
) -> Iterator[WordExample]:
    """They show the model typos in all the places and shapes that the edited text has."""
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
    """For each common pair: which of its words may be mistyped, as what, and how often."""
    suspect_pairs, rate_of = thesaurus.view(SuspectPairs), thesaurus.view(Confusions).rate
    confusions: dict[str, list[tuple[int, str, float]]] = {}
    for pair in sorted(suspect_pairs):
        for change, meant in suspect_pairs.readings(pair):
            if change in (PairRepair.FIRST, PairRepair.SECOND):
                words, side = pair.split(), int(change is PairRepair.SECOND)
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


USES_OF_A_WORD = 2


def _windows(document: Document, thesaurus: Thesaurus) -> Iterator[tuple[int, str]]:
    for position, change, meant in dict.fromkeys(pair_suspects(document, thesaurus.view(SuspectPairs))):
        if change in (PairRepair.FIRST, PairRepair.SECOND) and is_ordinary(document, position):
            yield position, meant


def fixed_typos(file: Path, thesaurus: Thesaurus) -> Examples:
    examples = Examples([], [])
    for row in map(json.loads, file.read_bytes().splitlines()):
        text, start, right = row["text"], row["start"], row["right"].lower().replace("’", "'")
        if row["kind"] == "case":
            continue
        document = Document(
            text, "text", [(0, len(text), Kind.NAME if row["where"] == "identifier" else Kind.PROSE)]
        )
        for suspect in all_suspects(document, thesaurus):
            if suspect.start == start:
                possessive = suspect.end - start > len(suspect.word)
                meant = right.removesuffix("'s") if possessive else right
                examples.words.append(WordExample(row["repo"], suspect.word, suspect.surroundings, meant))
        for position, meant in _windows(document, thesaurus):
            if document.word_starts[position] == start and meant == right:
                examples.windows.append(
                    WindowExample(row["repo"], window_at(document, position), meant, True)
                )
    return examples


def edited_package(package: Path, thesaurus: Thesaurus) -> Examples:
    """Every suspect counts as right, until `relabel` has looked at them."""
    source = package.name
    random = Random(source)
    vocabulary = ProjectIndex()
    documents = []
    for path, document in package_documents(package):
        vocabulary.add(collect_words(document, thesaurus, path))
        documents.append(document)
    random.shuffle(documents)

    words = list(made_up_typos(source, documents, thesaurus, random))
    windows: dict[WindowExample, None] = {}
    seen: Counter[tuple[str, Place]] = Counter()
    for document in documents:
        # Each use in another file would be another false alarm.
        for (word, place), around in {
            (it.word, it.surroundings.place): it.surroundings for it in all_suspects(document, thesaurus)
        }.items():
            seen[word, place] += 1
            if seen[word, place] <= USES_OF_A_WORD:
                vouched = project_prior(word, place, ProjectEvidence(vocabulary), thesaurus.view(Lexicon))
                words.append(WordExample(source, word, around, "", vouched))
        for position, meant in _windows(document, thesaurus):
            windows[WindowExample(source, window_at(document, position), meant, False)] = None
        windows.update(dict.fromkeys(made_up_windows(source, document, thesaurus, random)))
    return Examples(words, list(windows))


def frequent_words(settings: Sequence[WordExample], thesaurus: Thesaurus) -> Iterator[WordExample]:
    """The corpus's own commonest suspects, which users meet most: terms, and notorious misspellings.

    Each borrows the place of another example, and has no label yet.
    """
    random = Random(0)
    places = [
        it.around for it in settings if it.around.place is Place.PROSE and it.around.shape is Shape.LOWER
    ]
    for word, entry in sorted(thesaurus.view(Lexicon)):
        is_suspect = len(word) >= SHORTEST_WORD and not entry.flags & TRUSTED and not word.endswith("'s")
        if is_suspect and entry.software >= FREQUENT_USES:
            shape = Shape.CAPITALIZED if random.random() * 100 < entry.capitalized else Shape.LOWER
            yield WordExample("corpus", word, random.choice(places)._replace(shape=shape), "")
