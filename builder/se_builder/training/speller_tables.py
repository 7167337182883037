"""Turns samples into tables of features. They hold no reviewed labels, so they outlast a change of those."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from se_builder.training.speller_examples import Sample, Typo
from se_lint.spelling.context import file_features
from se_lint.spelling.features import WORD_FEATURES
from se_lint.spelling.index import ProjectEvidence, ProjectIndex, collect_words
from se_lint.spelling.references import doubtful_references
from se_lint.spelling.speller import USE_FEATURES, Speller, no_project
from se_lint.spelling.suspects import Prefilter, Shape, Suspect, find_suspects
from se_lint.spelling.typos import refers_to_a_name
from se_lint.text.document import Document
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import PAUSE

FILES_OF_A_WORD = 3
USES_IN_A_FILE = 2
# The labels of the corpus's frequent words go by this name, as if it were a repository.
CORPUS = "corpus"
TRANSPLANTS = 3000
_OF_THE_WORD = [WORD_FEATURES.index(name) for name in WORD_FEATURES if name != "project_size"]
_SPELLING = [
    *_OF_THE_WORD,
    *map(USE_FEATURES.index, ("score", "meant_fit_before", "meant_fit_after", "meant_fit", "same_sound")),
]


class Case(NamedTuple):
    """What a row of features is about."""

    repo: str
    scope: str
    # The sample's place among those of its repository.
    sample: int
    word: str
    # The best candidate, where candidates were sought.
    meant: str = ""
    typo: Typo | None = None
    # For one use of the word: its path, and the text around it.
    use: str = ""


class Table(NamedTuple):
    cases: list[Case]
    rows: NDArray[np.float32]

    @classmethod
    def of(cls, pairs: Iterable[tuple[Case, Sequence[float]]]) -> "Table":
        listed = list(pairs)
        return cls([case for case, _ in listed], np.array([row for _, row in listed], np.float32))

    @classmethod
    def joined(cls, tables: Iterable["Table"]) -> "Table":
        filled = [table for table in tables if table.cases]
        return cls([case for it in filled for case in it.cases], np.concatenate([it.rows for it in filled]))


def _uses(sample: Sample, path: str, words: Container[str], prefilter: Prefilter) -> Iterator[Suspect]:
    """Of a known typo, only the use that is known."""
    for suspect in find_suspects(sample.documents[path], prefilter, words.__contains__):
        typo = sample.typos.get(suspect.word)
        if not typo or typo.is_at(path, suspect.start):
            yield suspect


def rivalries(samples: Sequence[Sample], speller: Speller, prefilter: Prefilter) -> Iterator[Table]:
    """For each known typo, the ranker's features of its candidates, the right one first."""
    for number, sample in enumerate(samples):
        for word, typo in sample.typos.items():
            for suspect in islice(_uses(sample, typo.path, {word}, prefilter), 1):
                ranked = sorted(
                    speller.rank(suspect, sample.evidence()), key=lambda it: it.candidate.text != typo.right
                )
                if len(ranked) > 1 and ranked[0].candidate.text == typo.right:
                    case = Case(sample.repo, sample.scope, number, word, typo=typo)
                    yield Table.of((case._replace(meant=it.candidate.text), it.features) for it in ranked)


def word_rows(samples: Sequence[Sample], speller: Speller) -> Iterator[tuple[Case, Sequence[float]]]:
    """For each word that has a candidate."""
    for number, sample in enumerate(samples):
        for word in sample.paths:
            # A word may also be asked about with no text at all.
            is_alone = sample.scope == "line" and crc32(word.encode()) % 2
            project = no_project() if is_alone else sample.evidence()
            if ranked := speller.rank(Suspect(word), project):
                meant, typo = ranked[0].candidate.text, sample.typos.get(word)
                case = Case(sample.repo, sample.scope, number, word, meant, typo)
                yield case, speller.word_features(word, ranked, project)


def _paragraph_alone(suspect: Suspect, document: Document, thesaurus: Thesaurus) -> ProjectEvidence:
    """What a check would know if the text around the word were all that there is."""
    paragraph = Document(suspect.left + suspect.name + suspect.right, document.file_type)
    return ProjectEvidence(ProjectIndex([collect_words(paragraph, thesaurus)]))


def use_rows(
    samples: Sequence[Sample], words: Iterable[tuple[int, str]], speller: Speller, thesaurus: Thesaurus
) -> Iterator[tuple[Case, Sequence[float]]]:
    """For a few uses of each of the words, which come with their samples' numbers."""
    by_file, seen = defaultdict(set), set()
    for number, word in words:
        paths, typo = samples[number].paths[word], samples[number].typos.get(word)
        for path in [typo.path] if typo else paths[:: -(-len(paths) // FILES_OF_A_WORD)]:
            by_file[number, path].add(word)
    for (number, path), wanted in sorted(by_file.items()):
        sample, uses = samples[number], defaultdict(list)
        project, file = sample.evidence(path), file_features(sample.documents[path], path)
        for suspect in _uses(sample, path, wanted, thesaurus.view(Prefilter)):
            if not refers_to_a_name(suspect, project):
                uses[suspect.word].append(suspect)
        for word, suspects in uses.items():
            case = Case(sample.repo, sample.scope, number, word, typo=sample.typos.get(word))
            views = [(case, it, project) for it in suspects[:: -(-len(suspects) // USES_IN_A_FILE)]]
            if sample.scope == "project" and word not in seen:
                seen.add(word)
                views.append(
                    (
                        case._replace(scope="paragraph"),
                        suspects[0],
                        _paragraph_alone(suspects[0], sample.documents[path], thesaurus),
                    )
                )
            for case, suspect, evidence in views:
                if ranked := speller.rank(suspect, evidence):
                    use = f"{path}\t{suspect.left[-60:]}\0{suspect.name}\0{suspect.right[:60]}"
                    features = speller.features(suspect, ranked, evidence, file)
                    yield case._replace(meant=ranked[0].candidate.text, use=use), features


def reference_rows(
    project: Sample, places: Sequence[dict[str, str]], thesaurus: Thesaurus
) -> Iterator[tuple[Case, Sequence[float]]]:
    """For the doubtful names of a whole project."""
    known = {(it["path"], it["wrong"], it["right"]) for it in places}
    for path, document in project.documents.items():
        for found, features in doubtful_references(document, thesaurus, project.evidence(path)):
            use = document.text[max(0, found.start - 60) : found.end + 60]
            is_known = (path, document.text[found.start : found.end], found.correction) in known
            typo = Typo(path, found.start, found.project_name.lower()) if is_known else None
            yield (
                Case(
                    project.repo,
                    project.scope,
                    0,
                    found.name.lower(),
                    found.project_name,
                    typo,
                    f"{path}\t{use}",
                ),
                features,
            )


def corpus_rows(words: Iterable[str], speller: Speller) -> Iterator[tuple[Case, Sequence[float]]]:
    """For the corpus's own frequent words, which users meet most: alone, and between two pauses."""
    project, file = no_project(), file_features(Document("", "text"), "")
    for word in words:
        alone = Suspect(word, 0, len(word), shape=Shape.LOWER, name=word)
        for suspect in (alone, alone._replace(before=PAUSE, after=PAUSE, left=", ", right=".")):
            if ranked := speller.rank(suspect, project):
                case = Case(CORPUS, "line", 0, word, ranked[0].candidate.text)
                yield case, speller.features(suspect, ranked, project, file)


def transplants(uses: Table, is_typo: NDArray[np.bool_]) -> Table:
    """Short typos' spellings, in places where right words stood as people's names or in other languages.

    Such a word is seldom spelled like a plain typo, so the projects have too few to show what then counts.
    The same goes for a coinage in a sentence that would suit a commoner word.
    """
    column = dict(zip(USE_FEATURES, uses.rows.T, strict=True))
    is_capitalized = column["is_prose"].astype(bool) & (column["shape"] == Shape.CAPITALIZED)
    is_person = is_capitalized & (
        (np.maximum(column["person_before"], column["person_after"]) == 2) | (column["beside_initial"] > 0)
    )
    is_foreign = (column["foreign_passage"] > 0) & (column["function_words"] == 0)
    is_plain = is_typo & (column["is_prose"] > 0) & (column["files"] == 1)
    random = np.random.default_rng(0)
    made: list[tuple[Case, Sequence[float]]] = []
    for is_place, longest in ((is_person, 7), (is_foreign, 10), (column["odd_capital"] > 0, 6)):
        places, donors = (
            np.flatnonzero(is_place & ~is_typo),
            np.flatnonzero(is_plain & (column["length"] <= longest)),
        )
        for place in random.choice(places, TRANSPLANTS) if len(places) and len(donors) else ():
            row, donor = uses.rows[place].copy(), uses.rows[random.choice(donors)]
            row[_SPELLING] = donor[_SPELLING]
            made.append(
                (uses.cases[place]._replace(scope="paragraph", sample=-1 - len(made), word=""), row.tolist())
            )
    # The other way round: coinages' spellings, where the neighbours speak for the best candidate.
    donors, places = (
        np.flatnonzero((column["coinage"] > 0) & (column["files"] == 1) & ~is_typo),
        np.flatnonzero(is_plain),
    )
    for place in random.choice(places, TRANSPLANTS) if len(places) and len(donors) else ():
        row, donor = uses.rows[place].copy(), random.choice(donors)
        row[_OF_THE_WORD] = uses.rows[donor, _OF_THE_WORD]
        made.append(
            (uses.cases[donor]._replace(scope="paragraph", sample=-1 - len(made), word=""), row.tolist())
        )
    return Table.of(made)
