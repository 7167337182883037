"""Steps 3 and 4 of the paper: skip-gram vectors for each slice of the corpus, and each term's nearest."""

import shutil
from functools import partial
from pathlib import Path

import numpy as np

from se_builder.corpus.grams import BREAK, END, Array, positions_in
from se_builder.runtime.build import Build, scratch
from se_builder.settings import BuildSettings
from se_builder.terms.phrases import Phrases
from se_lint.project.workers import usable_cores
from se_lint.storage import replace_file

# gensim's own rates, which fall in a straight line over the whole training.
FIRST_RATE, LAST_RATE = 0.025, 0.0001
DOCUMENTS_PER_WRITE = 5_000


class Space:
    """One slice's vectors."""

    def __init__(self, folder: Path) -> None:
        self.ids: Array = np.load(folder / "ids.npy")
        self.counts: Array = np.load(folder / "counts.npy")
        # Of length 1, so a dot product is a cosine.
        self.vectors: Array = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))
        # The weights that stand for a word when it is context.
        self.contexts: Array = np.asarray(np.load(folder / "contexts.npy", mmap_mode="r"))

    def rows(self, ids: Array) -> Array:
        """Each gram's row, or -1."""
        return positions_in(self.ids, np.asarray(ids))


def load_spaces(folder: Path) -> list[Space]:
    return [Space(path) for path in sorted(folder.glob("slice-*"))]


def similarity(spaces: list[Space], terms: Array, others: Array) -> Array:
    """Equation 5 for each pair: the mean cosine, lowered if few of the term's slices hold the other."""
    cosines = np.zeros(len(terms), np.float32)
    with_term, with_both = np.zeros_like(cosines), np.zeros_like(cosines)
    for space in spaces:
        rows, other_rows = space.rows(terms), space.rows(others)
        with_term += rows >= 0
        shared = np.flatnonzero((rows >= 0) & (other_rows >= 0))
        with_both[shared] += 1
        for block in np.array_split(shared, 1 + len(shared) // 10_000):
            cosines[block] += np.vecdot(space.vectors[rows[block]], space.vectors[other_rows[block]])
    with np.errstate(invalid="ignore"):
        return np.asarray(cosines / with_both * np.log1p(with_both) / np.log1p(with_term))


def load_slice(streams: list[Path], number: int, slices: int) -> Array:
    """The documents that end in one of `slices` equal stretches of the corpus."""
    sizes = [len(np.load(path, mmap_mode="r")) for path in streams]
    bounds = np.array([number, number + 1]) * sum(sizes) // slices
    pieces = [np.empty(0, np.int32)]
    for path, size in zip(streams, sizes, strict=True):
        if bounds[0] < size and bounds[1] > 0:
            stream = np.load(path)
            starts = np.concatenate([[0], np.flatnonzero(stream == END) + 1])
            first, last = starts[np.searchsorted(starts, np.maximum(bounds, 0), "right") - 1]
            pieces.append(stream[first:last])
        bounds -= size
    return np.concatenate(pieces)


def write_training_text(stream: Array, path: Path, settings: BuildSettings) -> tuple[Array, Array]:
    """Writes the documents in random order, each gram as its row. Returns the rows' grams and uses."""
    uses = np.zeros(stream.max(initial=END) + 1, np.int64)
    np.add.at(uses, stream, 1)
    uses[END] = 0
    ids = np.flatnonzero(uses >= settings.min_count)
    names = np.full(len(uses), b"", object)
    names[ids] = [b"%d " % row for row in range(len(ids))]
    names[END] = b"\n"
    ends = np.flatnonzero(stream == END) + 1
    lengths = np.diff(ends, prepend=0)
    order = np.random.default_rng(settings.seed).permutation(len(ends))
    with replace_file(path) as file:
        for block in np.array_split(order, 1 + len(order) // DOCUMENTS_PER_WRITE):
            shifts = np.repeat(ends[block] - np.cumsum(lengths[block]), lengths[block])
            file.write(b"".join(names[stream[shifts + np.arange(len(shifts))]].tolist()))
    return ids.astype(np.int32), uses[ids]


def train(text: Path, uses: Array, settings: BuildSettings) -> tuple[Array, Array]:
    """The input and output weights. Each pass is saved, and a killed build goes on after the last."""
    from gensim.models import Word2Vec

    model = Word2Vec(
        sg=1,
        vector_size=settings.dimensions,
        window=settings.window,
        negative=settings.negative,
        sample=settings.subsample,
        min_count=1,
        sorted_vocab=0,
        seed=settings.seed,
        workers=settings.threads or usable_cores(),
    )
    model.build_vocab_from_freq({str(row): count for row, count in enumerate(uses.tolist())})
    checkpoint, done = text.with_suffix(".npz"), 0
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            done, model.wv.vectors, model.syn1neg = int(saved["done"]), saved["vectors"], saved["contexts"]
    rates = np.linspace(FIRST_RATE, LAST_RATE, settings.epochs + 1)
    for epoch in range(done, settings.epochs):
        model.random.seed([settings.seed, epoch])
        model.train(
            corpus_file=str(text),
            total_words=int(uses.sum()),
            epochs=1,
            start_alpha=rates[epoch],
            end_alpha=rates[epoch + 1],
        )
        with replace_file(checkpoint) as file:
            np.savez(file, done=epoch + 1, vectors=model.wv.vectors, contexts=model.syn1neg)
    return model.wv.vectors, model.syn1neg


def train_slice(streams: list[Path], settings: BuildSettings, out: Path, number: int) -> None:
    text = scratch(out) / f"{number}.txt"
    ids, uses = write_training_text(load_slice(streams, number, settings.slices), text, settings)
    if len(ids):
        vectors, contexts = train(text, uses, settings)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        folder = out / f"slice-{number:04}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for name, array in {"ids": ids, "counts": uses, "vectors": vectors, "contexts": contexts}.items():
            np.save(folder / f"{name}.npy", array)


def train_vectors(build: Build, out: Path) -> None:
    streams = sorted(build.folder("phrases").glob("stream-*.npy"))
    build.map(partial(train_slice, streams, build.settings, out), range(build.settings.slices), "slices")


TERMS_PER_TASK = 4096
TERMS_PER_PRODUCT = 256
GROUP = 32


class NearestTerms:
    """What this step left in a folder."""

    def __init__(self, folder: Path) -> None:
        self.ids: Array = np.load(folder / "ids.npy")
        # A row for each of `ids`: gram ids, closest first and padded with 0, and their scores.
        self.nearest: Array = np.load(folder / "nearest.npy")
        self.scores: Array = np.load(folder / "scores.npy")

    def of(self, gram: int) -> list[tuple[int, float]]:
        row = int(self.ids.searchsorted(gram))
        if row == len(self.ids) or self.ids[row] != gram:
            return []
        pairs = zip(self.nearest[row].tolist(), self.scores[row].tolist(), strict=True)
        return [(other, score) for other, score in pairs if other]


def largest(values: Array, count: int) -> Array:
    """The columns of each row's `count` largest values, in no order."""
    count = min(count, values.shape[1])
    return np.argpartition(values, -count, axis=1)[:, -count:]


def closest_rows(vectors: Array, queries: Array, count: int) -> Array:
    """For each query, the `count` rows with the largest dot product, in no order.

    They all lie in the `count` groups of rows with the largest maxima, so only those are searched.
    """
    groups = -(-len(vectors) // GROUP)
    products = np.full((TERMS_PER_PRODUCT, GROUP * groups), -np.inf, np.float32)
    found = []
    for start in range(0, len(queries), TERMS_PER_PRODUCT):
        block = queries[start : start + TERMS_PER_PRODUCT]
        scores = products[: len(block)]
        np.matmul(block, vectors.T, out=scores[:, : len(vectors)])
        best_groups = largest(scores.reshape(len(block), GROUP, groups).max(axis=1), count)
        rows = (best_groups[:, :, None] + groups * np.arange(GROUP)).reshape(len(block), -1)
        best = largest(np.take_along_axis(scores, rows, 1), min(count, len(vectors)))
        found.append(np.take_along_axis(rows, best, 1))
    return np.concatenate(found)


def candidates_in(space: Space, searched: Array, terms: Array, count: int) -> Array:
    """Each term's closest grams in one slice, itself among them; 0 where the slice lacks it."""
    candidates = np.zeros((len(terms), count + 1), np.int32)
    rows, term_rows = np.flatnonzero(positions_in(searched, space.ids) >= 0), space.rows(terms)
    present = term_rows >= 0
    if present.any():
        found = closest_rows(space.vectors[rows], space.vectors[term_rows[present]], count + 1)
        candidates[present, : found.shape[1]] = space.ids[rows[found]]
    return candidates


def rank_block(vectors: Path, out: Path, count: int, start: int) -> tuple[Array, Array]:
    spaces, searched = load_spaces(vectors), np.load(out / "ids.npy")
    terms = searched[start : start + TERMS_PER_TASK]
    candidates = np.sort(np.hstack([candidates_in(space, searched, terms, count) for space in spaces]))
    candidates[(np.diff(candidates, prepend=BREAK) == 0) | (candidates == terms[:, None])] = BREAK
    scores = similarity(spaces, np.repeat(terms, candidates.shape[1]), candidates.ravel())
    scores = scores.reshape(candidates.shape)
    # The gaps have no score, and NaN sorts last.
    order = np.argsort(-scores, kind="stable")[:, :count]
    return np.take_along_axis(candidates, order, 1), np.nan_to_num(np.take_along_axis(scores, order, 1))


def find_neighbours(build: Build, out: Path) -> None:
    vectors, count = build.folder("vectors"), build.settings.neighbours
    ids = np.unique(np.concatenate([np.empty(0, np.int32), *(space.ids for space in load_spaces(vectors))]))
    ids = ids[Phrases(build.folder("phrases")).counts[ids] >= build.settings.neighbour_min_count]
    np.save(out / "ids.npy", ids)
    blocks = build.map(partial(rank_block, vectors, out, count), range(0, len(ids), TERMS_PER_TASK), "blocks")
    np.save(out / "nearest.npy", np.concatenate([np.empty((0, count), np.int32), *(b[0] for b in blocks)]))
    np.save(out / "scores.npy", np.concatenate([np.empty((0, count), np.float32), *(b[1] for b in blocks)]))
