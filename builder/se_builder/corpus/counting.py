"""Turns shards of text into streams of word ids, and counts words and runs of words by shard.

The text is tokenized once. All that follows works on arrays of ids. Steps that cut the text in another way,
as the speller must, number their tokens and count their runs with the same functions.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from se_builder.corpus.grams import BREAK, END, MARKERS, Array, GramIndex, overlapping_starts, pair_keys
from se_builder.runtime.build import Build, scratch
from se_lint.storage import replace_file
from se_lint.text.tokens import TOKEN

LONGEST_WORD = 60
BLOCK_BYTES = 1 << 20
# Counts are merged in parts, one for this much of the streams, so a task's memory stays the same.
BYTES_PER_PART = 32_000_000


class Frequent(NamedTuple):
    """What a run of words needs to be kept."""

    uses: int
    documents: int = 1


@cache
def token_or_mark() -> re.Pattern[str]:
    return re.compile(TOKEN.pattern + r"|[^ ]", re.VERBOSE)


def word_of(token: str) -> str:
    """The word that a token counts as."""
    return token.lower().removesuffix("()").replace("’", "'")


def save_array(path: Path, array: Array) -> None:
    # A cluster may run a task twice, the second time while its output is being read.
    with replace_file(path) as file:
        np.save(file, array)


def number_tokens(tokens: Iterable[str]) -> tuple[list[str], Array]:
    """The distinct tokens, and the text as positions among them."""
    numbers: defaultdict[str, int] = defaultdict(itertools.count().__next__)
    stream = np.fromiter(map(numbers.__getitem__, tokens), np.int32)
    return list(numbers), stream


def encode(shard: Path) -> tuple[list[str], Array]:
    """A shard's distinct words, and its text as positions in that list."""
    with shard.open("rb") as file:
        blocks = (b"".join(lines).decode() for lines in iter(partial(file.readlines, BLOCK_BYTES), []))
        tokens, written = number_tokens(itertools.chain.from_iterable(map(token_or_mark().findall, blocks)))
    words = {marker: number for number, marker in enumerate(MARKERS)}

    def word_id(token: str) -> int:
        if len(token) > LONGEST_WORD or not any(map(str.isalnum, token)):
            return END if token == "\n" else BREAK
        return words.setdefault(word_of(token), len(words))

    stream = np.fromiter(map(word_id, tokens), np.int32, len(tokens))[written]
    return list(words), stream


def tally(ids: Array, documents: Array, size: int) -> Array:
    """Two rows: each id's uses, and the documents that use it."""
    pairs = np.sort(pair_keys(ids, documents))
    distinct = pairs[np.diff(pairs, prepend=-1) != 0]
    return np.stack([np.bincount(ids, minlength=size), np.bincount(distinct >> 32, minlength=size)])


def count_shard_words(folder: Path, shard: Path) -> None:
    words, stream = encode(shard)
    is_word = stream > END
    with replace_file(folder / f"{shard.stem}.words") as file:
        file.write("\n".join(words).encode())
    save_array(folder / f"{shard.stem}.stream", stream)
    documents = np.cumsum(stream == END, dtype=np.int32)
    save_array(folder / f"{shard.stem}.tally", tally(stream[is_word], documents[is_word], len(words)))


def count_words(build: Build, shards: list[Path], folder: Path) -> tuple[list[str], Array]:
    """All words, commonest first, and their tally. Leaves each shard's way from its own ids to these."""
    build.map(partial(count_shard_words, folder), shards, "words")
    ids: defaultdict[str, int] = defaultdict(itertools.count().__next__)
    for marker in MARKERS:
        ids[marker]

    def ids_in(shard: Path) -> Array:
        words = (folder / f"{shard.stem}.words").read_bytes().decode().split("\n")
        return np.fromiter(map(ids.__getitem__, words), np.int32, len(words))

    for shard in shards:
        save_array(folder / f"{shard.stem}.ids", ids_in(shard))
    totals = np.zeros((2, len(ids)), np.int64)
    for shard in shards:
        totals[:, np.load(folder / f"{shard.stem}.ids")] += np.load(folder / f"{shard.stem}.tally")
    order = np.concatenate([[BREAK, END], 2 + np.argsort(-totals[0, 2:], kind="stable")])
    rank = np.argsort(order).astype(np.int32)
    for shard in shards:
        save_array(folder / f"{shard.stem}.ids", rank[np.load(folder / f"{shard.stem}.ids")])
    words = list(ids)
    return [words[number] for number in order.tolist()], totals[:, order]


def write_stream(out: Path, shard: Path) -> Path:
    own_ids = np.load(scratch(out) / f"{shard.stem}.stream")
    save_array(path := out / f"stream-{shard.stem}.npy", np.load(scratch(out) / f"{shard.stem}.ids")[own_ids])
    return path


def count_shard_runs(folder: Path, length: int, word_count: int, parts: int, path: Path) -> list[int]:
    """Saves rows of key, uses and documents, grouped by part. Returns where each part starts."""
    stream = np.load(path)
    index = GramIndex(np.asarray(np.load(folder / f"keys-{length}.npy", mmap_mode="r")), word_count)
    shorter = index.locate(stream, length - 1)[-1]
    starts = overlapping_starts(shorter)
    keys, ids = np.unique(pair_keys(shorter[starts], stream[starts + length - 1]), return_inverse=True)
    documents = np.cumsum(stream == END, dtype=np.int32)[starts]
    rows = np.column_stack([keys, *tally(ids, documents, len(keys))])
    part_of = (((keys >> 32) + keys) % parts).astype(np.uint16)
    save_array(folder / f"{length}-{path.name}", rows[np.argsort(part_of, kind="stable")])
    return [0, *np.cumsum(np.bincount(part_of, minlength=parts)).tolist()]


def merge_part(least: Frequent, pieces: list[tuple[Path, int, int]]) -> Array:
    rows = np.concatenate([np.load(path, mmap_mode="r")[start:end].copy() for path, start, end in pieces])
    # Each piece is sorted, which a stable sort makes use of.
    rows = rows[np.argsort(rows[:, 0], kind="stable")]
    firsts = np.flatnonzero(np.diff(rows[:, 0], prepend=-1))
    merged = np.column_stack([rows[firsts, 0], np.add.reduceat(rows[:, 1:], firsts)])
    frequent: Array = merged[(merged[:, 1] >= least.uses) & (merged[:, 2] >= least.documents)]
    return frequent


def runs_of_length(
    build: Build, streams: list[Path], folder: Path, length: int, word_count: int, least: Frequent
) -> Array:
    parts = -(-sum(path.stat().st_size for path in streams) // BYTES_PER_PART)
    count = partial(count_shard_runs, folder, length, word_count, parts)
    bounds = build.map(count, streams, f"runs of {length}")
    pieces = [
        [
            (folder / f"{length}-{path.name}", at[part], at[part + 1])
            for path, at in zip(streams, bounds, strict=True)
        ]
        for part in range(parts)
    ]
    merge = partial(merge_part, least)
    rows = np.concatenate(
        [np.empty((0, 3), np.int64), *build.map(merge, pieces, f"merging runs of {length}")]
    )
    return rows[np.argsort(rows[:, 0])]


def count_runs(
    build: Build, streams: list[Path], folder: Path, longest: int, word_count: int, least: Frequent
) -> Array:
    """Rows of key, uses and documents for the frequent runs in streams of word ids, sorted by key."""
    rows = np.empty((0, 3), np.int64)
    for length in range(2, longest + 1):
        save_array(folder / f"keys-{length}.npy", rows[:, 0])
        rows = np.concatenate([rows, runs_of_length(build, streams, folder, length, word_count, least)])
    return rows


def count_corpus(corpus: str, build: Build, out: Path) -> None:
    shards, folder = build.shards(corpus), scratch(out)
    words, totals = count_words(build, shards, folder)
    (out / "words.txt").write_bytes("\n".join(words).encode())
    streams = build.map(partial(write_stream, out), shards, "streams")
    rows = np.empty((0, 3), np.int64)
    # The general corpus is only searched for the other corpora's runs.
    if corpus != "general":
        least = Frequent(build.settings.ngram_min_count, build.settings.min_documents)
        rows = count_runs(build, streams, folder, build.settings.phrase_words, len(words), least)
    np.save(out / "keys.npy", rows[:, 0])
    np.save(out / "counts.npy", np.concatenate([totals[0], rows[:, 1]]))
    np.save(out / "documents.npy", np.concatenate([totals[1], rows[:, 2]]).astype(np.int32))
