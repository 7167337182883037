"""Turns samples into tables of features. They hold no reviewed labels, so they outlast a change of those."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, compress, islice
from random import Random
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from se_builder.training.speller_examples import Sample, Typo, made_up_coinages, made_up_references
from se_lint.spelling.context import KINDS, FileFeatures, file_features
from se_lint.spelling.features import WORD_FEATURES
from se_lint.spelling.index import ProjectEvidence, ProjectIndex, collect_words
from se_lint.spelling.references import Reference, doubtful_references
from se_lint.spelling.speller import USE_FEATURES, Speller, no_project
from se_lint.spelling.suspects import Prefilter, Shape, Suspect, find_suspects
from se_lint.spelling.typos import refers_to_a_name
from se_lint.text.document import Document
from se_lint.text.spans import Kind
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import PAUSE

FILES_OF_A_WORD = 3
USES_IN_A_FILE = 2
# Of the words with no candidate, one in so many gets a row.
HOPELESS_WORDS = 3
# The labels of the corpus's frequent words go by this name, as if it were a repository.
CORPUS = "corpus"
TRANSPLANTS = 3000
# The scope of their rows.
TRANSPLANTED = "transplanted"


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
    # For one use of the word.
    path: str = ""
    use: Suspect | Reference | None = None


class Table(NamedTuple):
    cases: list[Case]
    rows: NDArray[np.float32]

    @classmethod
    def of(cls, pairs: Iterable[tuple[Case, Sequence[float]]]) -> "Table":
        listed = list(pairs)
        return cls([case for case, _ in listed], np.array([row for _, row in listed], np.float32))

    def where(self, is_kept: NDArray[np.bool_]) -> "Table":
        return Table(list(compress(self.cases, is_kept)), self.rows[is_kept])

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
    """A word with no candidate has only the features of its usage, and then zeros."""
    for number, sample in enumerate(samples):
        for word in sample.paths:
            # A word may also be asked about with no text at all.
            is_alone = sample.scope == "line" and crc32(word.encode()) % 2
            project = no_project() if is_alone else sample.evidence()
            case = Case(sample.repo, sample.scope, number, word, typo=sample.typos.get(word))
            if ranked := speller.rank(Suspect(word), project):
                yield (
                    case._replace(meant=ranked[0].candidate.text),
                    speller.word_features(word, ranked, project),
                )
            elif crc32(word.encode()) % HOPELESS_WORDS == 0:
                usage = speller.usage_features(word, project)
                yield case, (*usage, *[0] * (len(WORD_FEATURES) - len(usage)))


def _paragraph_alone(suspect: Suspect, file_type: str, thesaurus: Thesaurus) -> ProjectEvidence:
    """What a check would know if the text around the word were all that there is."""
    paragraph = Document(suspect.left + suspect.name + suspect.right, file_type)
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
                        _paragraph_alone(suspects[0], sample.documents[path].file_type, thesaurus),
                    )
                )
            for case, suspect, evidence in views:
                if ranked := speller.rank(suspect, evidence):
                    features = speller.features(suspect, ranked, evidence, file)
                    yield case._replace(meant=ranked[0].candidate.text, path=path, use=suspect), features


def reference_rows(
    samples: Sequence[Sample], places: Sequence[dict[str, str]], thesaurus: Thesaurus
) -> Iterator[tuple[Case, Sequence[float]]]:
    """For the doubtful names of a whole project and of its small parts, and for some that are made up."""
    known = {(it["path"], it["wrong"], it["right"]) for it in places}
    for number, sample in enumerate(it for it in samples if it.scope in ("project", "small")):
        texts = [(path, document, "") for path, document in sample.documents.items()]
        for path, document, made_up in (*texts, *made_up_references(sample, thesaurus)):
            for found, features in doubtful_references(document, thesaurus, sample.evidence(path)):
                is_known = (path, document.text[found.start : found.end], found.correction) in known
                typo = Typo(path, found.start, found.project_name.lower(), bool(made_up))
                case = Case(sample.repo, sample.scope, number, found.name.lower(), found.project_name)
                if made_up in ("", found.name):
                    yield case._replace(typo=typo if is_known or made_up else None, use=found), features


def corpus_rows(words: Iterable[str], speller: Speller) -> Iterator[tuple[Case, Sequence[float]]]:
    """For the corpus's own frequent words, which users meet most: alone, and between two pauses."""
    project, file = no_project(), file_features(Document("", "text"), "")
    for word in words:
        alone = Suspect(word, 0, len(word), shape=Shape.LOWER, name=word)
        for suspect in (alone, alone._replace(before=PAUSE, after=PAUSE, left=", ", right=".")):
            if ranked := speller.rank(suspect, project):
                case = Case(CORPUS, "line", 0, word, ranked[0].candidate.text)
                yield case, speller.features(suspect, ranked, project, file)


class _Transplanter:
    """Its methods yield the row of a place, and a case with the use that is to stand there."""

    def __init__(self, uses: Table, is_typo: NDArray[np.bool_]) -> None:
        self._cases, self._random, self._is_typo = uses.cases, Random(0), is_typo
        self._column = column = dict(zip(USE_FEATURES, uses.rows.T, strict=True))
        self._is_prose = (column["is_prose"] > 0) & (column["possessive"] == 0)
        self._is_short_typo = self._is_prose & is_typo & (column["length"] <= 7)
        self._may_be_name = self._is_short_typo & (column["listed_misspelling"] == 0)

    def _draw(self, is_wanted: NDArray[np.bool_], count: int = TRANSPLANTS) -> list[int]:
        return self._random.choices(np.flatnonzero(is_wanted).tolist(), k=count) if is_wanted.any() else []

    def _use(self, place: int, word: str = "", shape: Shape | None = None) -> Suspect:
        use = self._cases[place].use
        assert isinstance(use, Suspect)
        use = use._replace(word=word or use.word, shape=shape or use.shape)
        return use._replace(name=use.corrected_name(use.word), end=use.start + len(use.word))

    def _case(self, place: int, use: Suspect, donor: int, is_typo: bool = False) -> tuple[int, Case]:
        """It goes by the project that the word comes from, whose own sightings of it are then left out."""
        source = self._cases[donor]
        typo = Typo("", None, source.meant, is_made_up=True) if is_typo else None
        return place, Case(source.repo, TRANSPLANTED, place, use.word, typo=typo, use=use)

    def right_words(self, thesaurus: Thesaurus) -> Iterator[tuple[int, Case]]:
        column, is_right = self._column, self._is_prose & ~self._is_typo
        is_person = (column["shape"] == Shape.CAPITALIZED) & (
            (np.maximum(column["person_before"], column["person_after"]) == 2)
            | (column["beside_initial"] > 0)
        )
        is_foreign = (column["other_language"] > 0) & (column["function_words"] == 0)
        for is_place, is_donor in (
            (is_person, self._is_short_typo),
            (is_foreign, self._is_prose & self._is_typo),
        ):
            for place, donor in zip(self._draw(is_place & is_right), self._draw(is_donor), strict=False):
                yield self._case(place, self._use(place, self._cases[donor].word), donor)
        # Who means an ordinary word gives it no capital inside a sentence, however well it would fit there.
        is_inside = (column["starts_sentence"] == 0) & (column["shape_before"] == Shape.LOWER)
        is_ordinary = (column["meant_capitalized"] < 15) & (column["meant_dictionary"] <= 35)
        for place in self._draw(
            self._may_be_name & is_inside & is_ordinary & (column["shape"] == Shape.LOWER)
        ):
            yield self._case(place, self._use(place, shape=Shape.CAPITALIZED), place)
        places = self._draw(
            self._is_typo & (column["length"] > 6) & (column["possessive"] == 0), 3 * TRANSPLANTS
        )
        for place, word in zip(places, made_up_coinages(thesaurus, self._random), strict=False):
            yield self._case(place, self._use(place, word), place)

    def typos(self) -> Iterator[tuple[int, Case]]:
        column, random = self._column, self._random
        # A long or well-known typo stays one with capitals, and before a product that no list has.
        is_sure = self._is_prose & self._is_typo & ~self._may_be_name & (column["shape"] == Shape.LOWER)
        is_unknown = self._is_prose & ~self._is_typo & (column["software"] == 0)
        for place, other in zip(self._draw(is_sure), self._draw(is_unknown), strict=False):
            use = self._use(place, shape=Shape.UPPER if random.random() < 0.25 else Shape.CAPITALIZED)
            if random.random() < 0.4:
                name = self._cases[other].word.capitalize()
                use = use._replace(before="", after=name, left="", right=f" {name}{use.right}")
            yield self._case(place, use, place, is_typo=True)
        # A typo that was put back stands once, but a name is defined to be used.
        for place in self._draw(self._is_typo & (column["kind"] == KINDS.index(Kind.NAME)), TRANSPLANTS // 3):
            use = self._use(place)
            use = use._replace(right=use.right.partition("\n")[0] + f"\n{use.name}")
            yield self._case(place, use, place, is_typo=True)


def transplants(
    uses: Table, is_typo: NDArray[np.bool_], speller: Speller, thesaurus: Thesaurus
) -> Iterator[tuple[Case, Sequence[float]]]:
    """Right words that look like typos, as names, foreign words or coinages, and typos that look like names.

    The projects have too few of them to show what then counts.
    """
    transplanter = _Transplanter(uses, is_typo)
    for place, case in chain(transplanter.right_words(thesaurus), transplanter.typos()):
        assert isinstance(case.use, Suspect)
        evidence = _paragraph_alone(case.use, "text", thesaurus)
        if ranked := speller.rank(case.use, evidence):
            file = FileFeatures._make(uses.rows[place, -len(FileFeatures._fields) :].tolist())
            features = speller.features(case.use, ranked, evidence, file)
            yield case._replace(meant=ranked[0].candidate.text), features
