"""Counts, phrases, terms and neighbours, each against the plain way of computing it."""

import math
from collections import Counter
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from se_builder.corpus.counting import count_corpus
from se_builder.corpus.grams import END, Grams
from se_builder.runtime.build import Build
from se_builder.settings import BuildSettings
from se_builder.terms.phrases import Phrases, find_phrases
from se_builder.terms.specificity import Terms, find_terms
from se_builder.terms.vectors import (
    NearestTerms,
    closest_rows,
    find_neighbours,
    load_slice,
    load_spaces,
    similarity,
)


def out(build, step):
    build.folder(step).mkdir()
    return build.folder(step)


def count(build, corpus, shards):
    cleaned = out(build, f"clean-{corpus}")
    for number, lines in enumerate(shards):
        (cleaned / f"{number}.txt").write_bytes("".join(line + "\n" for line in lines).encode())
    count_corpus(corpus, build, out(build, f"count-{corpus}"))
    return Grams(build.folder(f"count-{corpus}"))


def build_in(folder, **chosen):
    return Build(folder, BuildSettings(**{"public": True, "min_documents": 1} | chosen), general=(folder,))


LINES = st.lists(st.sampled_from(["aa", "Aa", "bb", "cc", ","]), max_size=12).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.lists(LINES, min_size=1, max_size=6), max_size=5))
def test_counts_by_shard_equal_counts_of_the_whole(tmp_path_factory, shards):
    uses, documents = Counter(), Counter()
    for line in (line for shard in shards for line in shard):
        words = line.lower().split()
        runs = [words[at : at + n] for n in (1, 2, 3, 4) for at in range(len(words) - n + 1)]
        runs = [" ".join(run) for run in runs if "," not in run]
        uses.update(runs)
        documents.update(set(runs))
    kept = [run for run in uses if " " not in run or (uses[run] >= 3 and documents[run] >= 2)]

    with mock.patch("se_builder.corpus.counting.BYTES_PER_PART", 300):
        grams = count(build_in(tmp_path_factory.mktemp("work"), min_documents=2), "software", shards)

    ids = range(END + 1, len(grams))
    found = {grams.text(gram): (grams.counts[gram], grams.documents[gram]) for gram in ids}
    assert found == {run: (uses[run], documents[run]) for run in kept}
    assert [grams.find(text) for text in grams.texts(ids)] == list(ids)
    assert grams.find("aa zz") is None


@pytest.fixture
def phrased(tmp_path):
    build = build_in(tmp_path, phrase_discount=2, min_count=3)
    lines = ["How to use Ruby on Rails", "sql server management studio", "SQL Server. Management"] * 8
    lines += ["i wait 10mb, c, printf()"] * 4 + ["use " * 99 + " ".join(f"filler{n}" for n in range(1000))]
    grams = count(build, "software", [lines])
    find_phrases(build, out(build, "phrases"))
    return build, grams, Phrases(build.folder("phrases"))


def test_phrases_follow_equation_1_and_merge_longest_first(phrased):
    _, grams, phrases = phrased
    assert phrases.scores[grams.find("sql server")] == pytest.approx((16 - 2) / (16 * 16) * grams.total)
    merged = grams.texts(np.load(phrases.streams[0])[:10])
    assert merged == [
        *("how", "to", "use", "ruby on rails", "<end>", "sql server management studio", "<end>"),
        *("sql server", "management", "<end>"),
    ]


def test_terms_follow_equation_2_and_the_stop_rules(phrased):
    build, grams, _ = phrased
    general = count(build, "general", [["wait " * 20, "a sql server " + "tea " * 2000]])
    find_terms("software", build, out(build, "terms-software"))
    terms = Terms(build.folder("terms-software"))
    expected = (16 / grams.total) / (1 / general.total)
    assert terms.specificity[grams.find("sql server")] == pytest.approx(expected)
    found = set(grams.texts(np.flatnonzero(terms.is_term)))
    assert {"sql server", "c", "printf"} <= found
    assert not {"wait", "i", "10mb", "filler1", "how to"} & found


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.lists(st.integers(0, 5), min_size=1), min_size=1, max_size=4), st.integers(1, 6))
def test_slices_share_out_whole_documents(tmp_path_factory, shards, slices):
    folder = tmp_path_factory.mktemp("streams")
    streams = [np.concatenate([[*range(2, 2 + length), END] for length in shard]) for shard in shards]
    paths = [folder / f"{number}.npy" for number in range(len(streams))]
    for path, stream in zip(paths, streams, strict=True):
        np.save(path, stream)
    parts = [load_slice(paths, number, slices) for number in range(slices)]
    assert np.concatenate(parts).tolist() == np.concatenate(streams).tolist()
    assert all(part[-1] == END for part in parts if len(part))


@pytest.mark.parametrize("size", [3, 33, 700])
def test_the_grouped_search_is_exact(size):
    vectors = np.random.default_rng(size).normal(size=(size, 8)).astype(np.float32)
    expected = np.argsort(-vectors @ vectors.T)[:, :5]
    assert np.sort(closest_rows(vectors, vectors, 5)).tolist() == np.sort(expected).tolist()


def test_slices_are_merged_by_equation_5(tmp_path):
    build = build_in(tmp_path, neighbours=2, neighbour_min_count=1)
    vectors, phrases = out(build, "vectors"), out(build, "phrases")
    for name in ("scores", "is_phrase", "counts"):
        np.save(phrases / f"{name}.npy", np.ones(9))
    # Gram 3 is the closest to gram 2, but shares only one of its three slices.
    for number, angles in enumerate([{2: 0, 3: 0.1, 4: 0.5, 5: 2}, {2: 0, 4: 0.7}, {2: 0, 4: 0.6}]):
        (folder := vectors / f"slice-{number}").mkdir()
        rows = np.float32([[math.cos(angle), math.sin(angle)] for angle in angles.values()])
        for name, array in {"ids": [*angles], "counts": [*angles], "vectors": rows, "contexts": rows}.items():
            np.save(folder / f"{name}.npy", array)

    find_neighbours(build, out(build, "neighbours"))

    assert NearestTerms(build.folder("neighbours")).of(2) == [
        (4, pytest.approx((math.cos(0.5) + math.cos(0.7) + math.cos(0.6)) / 3)),
        (3, pytest.approx(math.cos(0.1) * math.log(1 + 1, 3 + 1))),
    ]
    assert np.isnan(similarity(load_spaces(vectors), np.array([2]), np.array([8]))).all()
