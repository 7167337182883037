"""Gathers examples from typos that people fixed, from edited packages, and from the corpus."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from se_builder.speller.examples import Examples, WindowExample, WordExample, all_suspects
from se_builder.speller.made_up import made_up_typos, made_up_windows
from se_builder.speller.streams import package_documents
from se_lint.spelling.confusions import Change, SuspectPairs
from se_lint.spelling.pairs import is_ordinary, pair_suspects
from se_lint.spelling.project_evidence import vouching
from se_lint.spelling.real_words import window_at
from se_lint.spelling.screen import SHORTEST_WORD
from se_lint.spelling.surroundings import Place, Shape
from se_lint.spelling.vocabulary import ProjectVocabulary, collect_words
from se_lint.text.document import Document
from se_lint.text.spans import Kind
from se_lint.thesaurus.lexicon import FREQUENT_USES, TRUSTED, Lexicon
from se_lint.thesaurus.stack import Thesaurus

USES_OF_A_WORD = 2


def _windows(document: Document, thesaurus: Thesaurus) -> Iterator[tuple[int, str]]:
    for position, change, meant in dict.fromkeys(pair_suspects(document, thesaurus.view(SuspectPairs))):
        if change in (Change.FIRST, Change.SECOND) and is_ordinary(document, position):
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
    vocabulary = ProjectVocabulary()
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
                vouched = vouching(word, place, vocabulary, thesaurus.view(Lexicon))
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
