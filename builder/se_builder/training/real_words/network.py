"""A network with one hidden layer that tells which of two words belongs between some tokens."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_matrix

from se_builder.training.real_words.text import Numbers
from se_lint.spelling.real_words.model import HIDDEN, OFFSETS

Floats = NDArray[np.float32]
EMBEDDING = 40
BATCH, RIVALS = 2048, 3
# Each word's rivals are drawn from a table with this many columns.
DRAWS = 128


class Weights(NamedTuple):
    # For each offset, what each token adds to the hidden layer.
    inputs: list[Floats]
    outputs: Floats
    # With the log of a word's uses.
    biases: Floats


class _Table:
    """Rows that learn by Adagrad, with one step size each."""

    def __init__(self, values: Floats) -> None:
        self.values = values
        self._squares = np.full(len(values), 1e-2, np.float32)

    def update(self, rows: Numbers, factors: Floats, vectors: Floats, rate: float) -> None:
        """The gradient of rows[i, j] is factors[i, j] * vectors[i]."""
        is_used = np.bincount(rows.ravel(), minlength=len(self.values)) > 0
        used, places = np.flatnonzero(is_used), np.cumsum(is_used, dtype=np.int32) - 1
        starts = np.arange(0, rows.size + 1, rows.shape[1], dtype=np.int32)
        gradient = (
            csc_matrix((factors.ravel(), places[rows.ravel()], starts), (len(used), len(rows))) @ vectors
        )
        self._squares[used] += np.einsum("ij,ij->i", gradient, gradient) / gradient.shape[1]
        gradient *= (rate / np.sqrt(self._squares[used]))[:, None]
        self.values[used] -= gradient


def _rivals(links: NDArray[np.int32], strengths: Floats, size: int) -> tuple[Numbers, NDArray[np.float64]]:
    """For each word, the words that it is confused with in proportion, and the strength of them all."""
    graph = csc_matrix((strengths, tuple(links.T)), (size, size))
    graph = (graph + graph.T).sqrt().tocsr()
    table, totals = np.zeros((size, DRAWS), np.int32), np.asarray(graph.sum(1), np.float64).ravel()
    for word in np.flatnonzero(totals):
        row = slice(*graph.indptr[word : word + 2])
        shares = np.cumsum(graph.data[row]) / totals[word]
        table[word] = graph.indices[row][np.searchsorted(shares, (np.arange(DRAWS) + 0.5) / DRAWS)]
    return table, totals


def train_network(
    words: Numbers,
    contexts: list[Numbers],
    rows: Numbers,
    links: NDArray[np.int32],
    strengths: Floats,
    examples: int,
) -> Weights:
    """Fits each word against its rivals (noise-contrastive estimation), in one pass over a sample.

    `words` is the text, `contexts` is the text as each offset sees it, and `rows` has each word's output
    row. `links` pairs the words that are confused, and `strengths` says how often they are.
    """
    random = np.random.default_rng(0)
    rivals, totals = _rivals(links, strengths, len(rows))
    uses = np.bincount(words, minlength=len(rows)) + 0.5
    wanted = totals**0.6 * uses**0.4
    scales = np.geomspace(1e-3, 1e5, 200)
    scale = scales[np.argmin([abs(np.minimum(uses, it * wanted).sum() - examples) for it in scales])]
    kept = np.minimum(1, scale * wanted / uses).astype(np.float32)
    places = np.flatnonzero(random.random(len(words), np.float32) < kept[words])
    random.shuffle(places)
    # How the sample favours each word. The network is left to learn what the context adds.
    favour = np.log(np.maximum(uses * kept, 1e-9) / np.maximum(totals, 1e-9)).astype(np.float32)

    def normal(deviation: float, *shape: int) -> Floats:
        return random.normal(0, deviation, shape).astype(np.float32)

    sizes = [int(context.max()) + 1 for context in contexts]
    embeddings, outputs = (
        _Table(normal(0.1, max(sizes), EMBEDDING)),
        _Table(normal(0.05, rows.max() + 1, HIDDEN)),
    )
    mixing = normal(0.1, len(OFFSETS) * EMBEDDING, HIDDEN)
    momentum, variance = np.zeros_like(mixing), np.zeros_like(mixing)
    ones = np.ones((BATCH * len(OFFSETS), 1), np.float32)
    steps = len(places) // BATCH
    for step in range(steps):
        at, pace = places[step * BATCH : (step + 1) * BATCH], min(1, 2.5 * (1 - step / steps))
        context = np.stack([it[at + offset] for it, offset in zip(contexts, OFFSETS, strict=True)], 1)
        right = words[at, None]
        choices = np.hstack([right, rivals[right, random.integers(DRAWS, size=(BATCH, RIVALS))]])
        seen, chosen = (
            embeddings.values.take(context, 0).reshape(BATCH, -1),
            outputs.values.take(rows[choices], 0),
        )
        hidden = np.maximum(seen @ mixing, 0)
        # The first unit is constant, so that its outputs are biases.
        hidden[:, 0] = 1
        scores = np.einsum("bch,bh->bc", chosen, hidden) + favour[choices]
        errors = 1 / (1 + np.exp(np.clip(scores[:, :1] - scores, -30, 30)))
        errors[:, 0] = -errors[:, 1:].sum(1)
        back = np.einsum("bc,bch->bh", errors, chosen) * (hidden > 0)
        back[:, 0] = 0
        outputs.update(rows[choices], errors, hidden, 0.12 * pace)
        embeddings.update(context.reshape(-1, 1), ones, (back @ mixing.T).reshape(-1, EMBEDDING), 0.2 * pace)
        gradient = seen.T @ back
        momentum += 0.1 * (gradient - momentum)
        variance += max(0.01, 1 / (step + 1)) * (gradient**2 - variance)
        mixing -= 0.003 * pace * momentum / (np.sqrt(variance) + 1e-6)

    blocks = np.split(mixing, len(OFFSETS))
    inputs = [(embeddings.values[:size] @ block) for size, block in zip(sizes, blocks, strict=True)]
    biases = (outputs.values[rows, 0] + np.log(uses)).astype(np.float32)
    for table in (*inputs, outputs.values):
        table[:, 0] = 0
    return Weights(inputs, outputs.values, biases)
