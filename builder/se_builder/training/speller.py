"""`se-build train-speller`: fits the speller's model to whole projects."""

import argparse
import gc
import json
import pickle
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from hashlib import sha256
from itertools import compress
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from scipy.optimize import minimize
from scipy.special import logsumexp
from tqdm import tqdm

from se_builder.training.boosting import predict, train_trees
from se_builder.training.network import run_network, train_network
from se_builder.training.speller_examples import Sample, line_samples, project_samples, read_table
from se_builder.training.speller_tables import (
    CORPUS,
    HOPELESS_WORDS,
    TRANSPLANTED,
    Case,
    Table,
    corpus_rows,
    reference_rows,
    rivalries,
    transplants,
    use_rows,
    word_rows,
)
from se_lint.errors import SeLintError
from se_lint.spelling.context import KINDS
from se_lint.spelling.speller import FEATURES, NO_TYPO, USE_FEATURES, Speller, sightings
from se_lint.spelling.suspects import Prefilter
from se_lint.spelling.trees import Tree
from se_lint.storage import write_atomically
from se_lint.text.spans import Kind
from se_lint.thesaurus.file import DEFAULT_PATH, Thesaurus
from se_lint.thesaurus.lexicon import Lexicon

Cached = TypeVar("Cached")

# The samples that come from a file of lines go by this name, as if they were one more repository.
LINES = "lines"
SCOPE_WEIGHTS = {
    "project": 1.0,
    "small": 0.3,
    "file": 0.3,
    "paragraph": 0.3,
    "line": 0.4,
}
MADE_UP_WEIGHT, TRANSPLANT_WEIGHT, CORPUS_WEIGHT = 0.15, 0.1, 1.0
# The trees of each set, and their leaves.
SIZES = {"usage": (100, 16), "word": (100, 20), "references": (100, 3)}
# Of a project's unusual words, the share that each gate lets through. Together they lose about one in a
# hundred of the typos that the judge would report.
PASSED_SHARES = {"usage": 0.7, "word": 0.1}
# A missed typo in a software term costs more, as readers search for it or paste it.
TERM_WEIGHT = 2.0
LOST_IN_TRAINING = 0.01
# Made-up typos fall anywhere, but few real ones get past a compiler.
MADE_UP_IN_CODE = 0.3
MOST_SIGHTINGS = 10

# In trees, the features that may only lower the odds of a typo, and those that may only raise them.
_FALLING = """
    general reference packages code_packages edited_share files contexts tokens stem base compound coinage
    short_compound surprise distance meant_is_stem k_for_c is_defined uses_in_file name_documents
"""
_RISING = """
    likely_typo weight_ratio dictionary overregular meant_weight meant_packages edit_rate expected
    software_ratio reference_ratio code_ratio added_oddness over_coinage edited_gain meant_files file_ratio
    expected_here
"""
DIRECTIONS = dict.fromkeys(_FALLING.split(), -1) | dict.fromkeys(_RISING.split(), 1)
# In the network, the features whose values have no order, and those that are taken by their log.
_CLASSES = """
    edit_kind inflected added_letter last_letter kind shape standing mark_before mark_after line_mark
    part_position shape_before shape_after person_before person_after
    dictionary meant_dictionary distance growth project_size derivation
""".split()  # noqa: SIM905
_COUNTS = """
    packages code_packages files documents sources code_files prose_files lower_case_files contexts tokens
    meant_packages meant_contexts meant_code_files meant_prose_files meant_tokens corrected_name_files
    corrected_name_code_files corrected_pair_files name_contexts name_code_files pair_files near_words
    near_unusual family family_here stem_packages base_packages base_here code_compound compound_here
    typo_elsewhere right_elsewhere
""".split()  # noqa: SIM905


def weight_of(case: Case) -> float:
    if case.scope == TRANSPLANTED:
        return TRANSPLANT_WEIGHT
    return (CORPUS_WEIGHT if case.repo == CORPUS else SCOPE_WEIGHTS[case.scope]) * (
        MADE_UP_WEIGHT if case.typo and case.typo.is_made_up else 1
    )


def train_ranker(tables: Sequence[Table]) -> list[float]:
    """The weights under which the right correction is likeliest among its rivals."""
    size, weights = len(FEATURES["ranker"]), np.array([weight_of(it.cases[0]) for it in tables])
    features = np.zeros((len(tables), max(len(it.cases) for it in tables), size))
    absent = np.full(features.shape[:2], -np.inf)
    for number, (cases, rows) in enumerate(tables):
        features[number, : len(cases)], absent[number, : len(cases)] = rows, 0

    def loss(ranker: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = features @ ranker + absent
        shares = scores - logsumexp(scores, axis=1, keepdims=True)
        slope = np.einsum("n,nk,nkf->f", weights, np.exp(shares), features) - weights @ features[:, 0]
        return -(weights @ shares[:, 0]) + ranker @ ranker, slope + 2 * ranker

    best = minimize(loss, np.zeros(size), jac=True, method="L-BFGS-B").x
    return [round(weight, 3) for weight in best.tolist()]


class Training:
    """Reads `split.tsv`, `places.tsv` and `labels.tsv` in the benchmark's folder, and caches what is slow."""

    def __init__(
        self, benchmark: Path, trees: Path, lines: Path | None, cache: Path, thesaurus: Thesaurus
    ) -> None:
        self.thesaurus = thesaurus
        self.repos = [row["repo"] for row in read_table(benchmark / "split.tsv") if row["split"] == "train"]
        self.labels = {(it["repo"], it["word"]): it["label"] for it in read_table(benchmark / "labels.tsv")}
        self._places = defaultdict(list)
        for place in read_table(benchmark / "places.tsv"):
            self._places[place["repo"]].append(place)
        self._trees, self._lines, self._cache = trees, lines, cache

    def _sources(self, stage: str) -> Iterator[str]:
        yield from tqdm([*self.repos, *[LINES] * bool(self._lines)], stage, disable=None)

    def _file(self, stage: str, repo: str, *inputs: object) -> Path:
        key = ascii([repo, self.thesaurus.fingerprint, self._places[repo], *inputs])
        return self._cache / stage / f"{repo.replace('/', '+')}-{sha256(key.encode()).hexdigest()[:12]}"

    def _cached(self, file: Path, make: Callable[[], Cached]) -> Cached:
        if file.exists():
            return cast(Cached, pickle.loads(file.read_bytes()))
        return self._store(file, make())

    def _store(self, file: Path, value: Cached) -> Cached:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(str(file), pickle.dumps(value))
        return value

    def _read_samples(self, repo: str) -> list[Sample]:
        if repo == LINES and self._lines:
            return list(line_samples(self._lines, self.thesaurus))
        if not (tree := self._trees / repo.replace("/", "+")).is_dir():
            raise SeLintError(f"{tree} is missing; benchmarks/projects/trees.py unpacks the projects")
        return project_samples(repo, tree, self._places[repo], self.thesaurus)

    def samples(self, repo: str) -> list[Sample]:
        return self._cached(self._file("samples", repo), partial(self._read_samples, repo))

    @cached_property
    def ranker(self) -> dict[str, Any]:
        names = FEATURES["ranker"]
        speller = Speller(self.thesaurus, {"ranker": {"weights": [0.0] * len(names)}})

        def of(repo: str) -> list[Table]:
            return list(rivalries(self.samples(repo), speller, self.thesaurus.view(Prefilter)))

        tables = [
            table
            for repo in self._sources("candidates")
            for table in self._cached(self._file("rivalries", repo, names), partial(of, repo))
        ]
        return {"features": names, "weights": train_ranker(tables)}

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.thesaurus, {"ranker": self.ranker})

    def words(self, repo: str) -> Table:
        file = self._file("words", repo, self.ranker, FEATURES["word"])
        return self._cached(file, lambda: Table.of(word_rows(self.samples(repo), self.speller)))

    def uses(self, repo: str, words: set[tuple[int, str]]) -> Table:
        """Only the words that the cache lacks are looked for."""
        file = self._file("uses", repo, self.ranker, USE_FEATURES)
        known, tables = self._cached(file, lambda: (set[tuple[int, str]](), list[Table]()))
        if new := words - known:
            rows = use_rows(self.samples(repo), new, self.speller, self.thesaurus)
            known, tables = self._store(file, (known | new, [*tables, Table.of(rows)]))
        pairs = (pair for table in tables for pair in zip(*table, strict=True))
        return Table.of(
            sorted((it for it in pairs if (it[0].sample, it[0].word) in words), key=lambda it: it[0][:4])
        )

    def references(self, repo: str) -> Table:
        file = self._file("references", repo, FEATURES["references"])
        return self._cached(
            file, lambda: Table.of(reference_rows(self.samples(repo), self._places[repo], self.thesaurus))
        )

    def targets(self, cases: Sequence[Case]) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
        """Whether each case is a typo, and its weight. What nobody fixed or labelled counts as right."""
        labels = (it.scope != TRANSPLANTED and self.labels.get((it.repo, it.word)) for it in cases)
        is_typo = [bool(it.typo) or label == "typo" for it, label in zip(cases, labels, strict=True)]
        copies = Counter(case[:4] for case in cases)
        # A fix that made another word of it teaches nothing about spelling.
        weights = [weight_of(it) / copies[it[:4]] * _is_spelling(it) for it in cases]
        return np.array(is_typo), np.array(weights)

    def _emphasis(self, cases: Sequence[Case]) -> NDArray[np.float64]:
        is_english = self.thesaurus.view(Lexicon).is_english
        return np.array([TERM_WEIGHT if it.typo and not is_english(it.typo.right) else 1.0 for it in cases])

    def fit(self, name: str, table: Table) -> dict[str, Any]:
        return _fit_trees(name, table.rows, *self.targets(table.cases))

    def words_in_doubt(self, words: Table, trees: Sequence[Tree]) -> dict[str, set[tuple[int, str]]]:
        """Many more than the checker will doubt, so that the judge learns from all that it may be shown."""
        is_typo, weights = self.targets(words.cases)
        odds, expected = predict(trees, words.rows), words.rows[:, FEATURES["word"].index("expected")]
        # A word that only its project clears is in doubt wherever it stands alone.
        is_kept = (odds >= _cut(odds, is_typo * weights, LOST_IN_TRAINING)) | (
            expected >= np.median(expected[is_typo])
        )
        doubts = defaultdict(set)
        for case in compress(words.cases, is_kept):
            doubts[case.repo if case.repo in self.repos else LINES].add((case.sample, case.word))
        return doubts

    def fit_judge(self, uses: Table) -> dict[str, Any]:
        names, (is_typo, weights) = FEATURES["judge"], self.targets(uses.cases)
        weights *= _calibration(uses, is_typo, weights) * self._emphasis(uses.cases)
        network = train_network(uses.rows, is_typo, weights, features=names, classes=_CLASSES, counts=_COUNTS)
        return {"features": names, **network}

    def fit_gates(self, words: Table, uses: Table, model: dict[str, Any]) -> dict[str, Any]:
        """They need pass only the typos that the judge would report, so the first is fitted to just those."""
        is_reported = self.targets(uses.cases)[0] & (run_network(model["judge"], uses.rows) > 0)
        reported = {case[:4] for case in compress(uses.cases, is_reported)}
        is_needed = np.array([case[:4] in reported for case in words.cases])
        counts = np.array([1 if case.meant else HOPELESS_WORDS for case in words.cases])
        weights = self.targets(words.cases)[1] * counts * self._emphasis(words.cases) ** (2 * is_needed)
        gates = {"usage": _fit_trees("usage", words.rows, is_needed, weights), "word": model["word"]}
        is_own = np.array([case.scope == "project" and not case.typo for case in words.cases])
        for name, gate in gates.items():
            odds = predict(gate["trees"], words.rows)
            # A word with no candidate never comes to the second.
            odds[(counts > 1) & (name == "word")] = NO_TYPO
            gate["cut"] = _cut(odds, counts * is_own, 1 - PASSED_SHARES[name])
        return gates

    def train(self) -> dict[str, Any]:
        frequent = Table.of(corpus_rows((word for repo, word in self.labels if repo == CORPUS), self.speller))
        own = Table.joined(map(self.words, self._sources("words")))
        words = Table.joined([own, frequent._replace(rows=frequent.rows[..., : len(FEATURES["word"])])])
        model = {"ranker": self.ranker, "word": self.fit("word", _with_candidates(words))}
        doubts = self.words_in_doubt(_with_candidates(own), model["word"]["trees"])
        uses = Table.joined(self.uses(repo, doubts[repo]) for repo in self._sources("uses"))
        moved = Table.of(transplants(uses, self.targets(uses.cases)[0], self.speller, self.thesaurus))
        uses, model["seen"] = self._with_sightings(Table.joined([uses, frequent, moved]))
        model["judge"] = self.fit_judge(uses)
        model |= self.fit_gates(words, uses, model)
        model["references"] = self.fit("references", Table.joined(map(self.references, self.repos)))
        return {"trained_on": self._record(uses), **model}

    def _with_sightings(self, uses: Table) -> tuple[Table, dict[str, list[str]]]:
        """Adds the other projects in which each word had each label. The checker gets the counts as words.

        A row's own project is left out, or the judge would learn that all typos have been seen before.
        """
        repos: dict[str, dict[str, set[str]]] = {"typo": defaultdict(set), "alarm": defaultdict(set)}
        for case in (it for it in uses.cases if it.scope != TRANSPLANTED):
            is_fixed = _is_real(case) and _is_spelling(case)
            if label := "typo" if is_fixed else self.labels.get((case.repo, case.word)):
                repos[label][case.word].add(case.repo)
        counts = [
            sightings(
                *(min(MOST_SIGHTINGS, len(it.get(case.word, set()) - {case.repo})) for it in repos.values())
            )
            for case in uses.cases
        ]
        seen = {
            label: [
                f" {' '.join(sorted(word for word, where in words.items() if len(where) > count))} "
                for count in range(MOST_SIGHTINGS)
            ]
            for label, words in repos.items()
        }
        return uses._replace(rows=np.column_stack([uses.rows, np.array(counts, np.float32)])), seen

    def _record(self, uses: Table) -> dict[str, Any]:
        cases = {case[:4]: case for case in uses.cases if case.scope == "project"}.values()
        return {
            "thesaurus": self.thesaurus.fingerprint,
            "projects": [f"{repo}@{self._places[repo][0]['commit']}" for repo in self.repos],
            "lines_from": sorted({case.repo for case in uses.cases}.difference(self.repos, [CORPUS])),
            "words": len(cases),
            "fixed_typos": sum(map(_is_real, cases)),
            "made_up_typos": sum(bool(it.typo and it.typo.is_made_up) for it in cases),
            "model_labelled": Counter(filter(None, (self.labels.get((it.repo, it.word)) for it in cases))),
        }


def _fit_trees(
    name: str, rows: NDArray[np.float32], labels: NDArray[np.bool_], weights: NDArray[np.float64]
) -> dict[str, Any]:
    names, (trees, leaves) = FEATURES[name], SIZES[name]
    forest = train_trees(
        rows[:, : len(names)],
        labels,
        weights,
        features=names,
        directions=DIRECTIONS,
        trees=trees,
        leaves=leaves,
        is_scarce=False,
    )
    return {"features": names, "trees": forest}


def _with_candidates(words: Table) -> Table:
    return words.where(np.array([bool(case.meant) for case in words.cases]))


def _cut(odds: NDArray[np.float64], weights: NDArray[np.float64], lost_share: float) -> float:
    return round(float(np.quantile(odds, lost_share, weights=weights, method="inverted_cdf")), 3)


def _calibration(
    uses: Table, is_typo: NDArray[np.bool_], weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Factors for the weights, under which typos are as rare as in projects that had none put in.

    They stay commoner in a text on its own, which has seldom been reviewed yet.
    """
    in_project = np.array([case.scope == "project" for case in uses.cases])
    was_put_in = np.array([bool(case.typo) for case in uses.cases])
    is_made_up = np.array([bool(case.typo and case.typo.is_made_up) for case in uses.cases])
    in_code = uses.rows[:, FEATURES["judge"].index("kind")] == KINDS.index(Kind.CODE)
    factors = np.where(is_made_up & in_code, MADE_UP_IN_CODE, 1.0)
    typos = weights * factors * (in_project & is_typo)
    if found_there := typos[~was_put_in].sum():
        factors[in_project & ~is_typo] = typos.sum() / found_there
    return factors


def _is_real(case: Case) -> bool:
    return bool(case.typo and not case.typo.is_made_up)


def _is_spelling(case: Case) -> bool:
    return not case.typo or OSA.distance(case.word, case.typo.right) <= max(1, min(3, len(case.word) // 3))


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="se-build train-speller", description="Train the speller's model.")
    add = parser.add_argument
    add("--benchmark", type=Path, required=True, help="the folder of split.tsv, places.tsv and labels.tsv")
    add("--trees", type=Path, required=True, help="the folder of its projects, with their typos put back")
    add("--lines", type=Path, help="JSON Lines of more typos that people fixed, each in its line")
    add("--thesaurus", type=Path, default=DEFAULT_PATH, help="to use in place of the default thesaurus")
    add("--cache", type=Path, required=True, help="a folder for features; empty it when their code changes")
    add("--out", type=Path, required=True, help="the model's file")
    args = parser.parse_args(argv)
    for file in (*(args.benchmark / f"{name}.tsv" for name in ("split", "places", "labels")), args.lines):
        if file and not file.is_file():
            raise SeLintError(f"{file} is missing")
    # The tables are millions of objects with no cycles, which collections would walk again and again.
    gc.set_threshold(1_000_000)
    thesaurus = Thesaurus(default=args.thesaurus, remembered=3_000_000)
    model = Training(args.benchmark, args.trees, args.lines, args.cache, thesaurus).train()
    write_atomically(str(args.out), (json.dumps(model, separators=(",", ":")) + "\n").encode())
    return 0
