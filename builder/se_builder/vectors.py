"""Step 3 of the paper: skip-gram vectors for each slice of the corpus."""

import shutil
from functools import partial
from pathlib import Path

import numpy as np

from se_builder.build import Build
from se_builder.files import replacing, scratch
from se_builder.grams import END, Array, positions_in
from se_builder.settings import Settings
from se_lint.project.workers import usable_cores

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


def write_training_text(stream: Array, path: Path, settings: Settings) -> tuple[Array, Array]:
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
    with replacing(path) as file:
        for block in np.array_split(order, 1 + len(order) // DOCUMENTS_PER_WRITE):
            shifts = np.repeat(ends[block] - np.cumsum(lengths[block]), lengths[block])
            file.write(b"".join(names[stream[shifts + np.arange(len(shifts))]].tolist()))
    return ids.astype(np.int32), uses[ids]


def train(text: Path, uses: Array, settings: Settings) -> tuple[Array, Array]:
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
        with replacing(checkpoint) as file:
            np.savez(file, done=epoch + 1, vectors=model.wv.vectors, contexts=model.syn1neg)
    return model.wv.vectors, model.syn1neg


def train_slice(streams: list[Path], settings: Settings, out: Path, number: int) -> None:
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
