"""The builder's step that learns how terms are written, on a small made-up corpus."""

import pytest

import se_lint
from se_builder.casing.step import learn
from se_builder.runtime.build import Build
from se_builder.settings import BuildSettings
from se_lint.thesaurus.file import write_container
from team_thesaurus import concept

# Each line stands for this many documents.
CORPUS = {
    "We keep the widget on ZorbHub because Linux likes it.": 30,
    "we keep it on zorbhub because linux likes it": 40,
    "We keep the widget on Zorbhub because it is there.": 10,
    "With Linux around, then zorbhub sync does the rest.": 8,
    "How To Keep The Flumbox Because The Widget Likes It": 40,
    "Flumbox is slow. Flumbox is late.\tFlumbox is gone.": 40,
    "We call `the Flumbox class` while the flumbox likes Linux.": 5,
    "We moved from Linux to Quib on Wheels because the widget likes it.": 20,
    "We keep the widget on Github because Linux likes it.": 30,
    "we keep the widget because the thing likes it": 400,
}
TERMS = ["zorbhub", "flumbox", "quib on wheels", "zorbhub widget", "github"]


def learned(folder, corpus):
    build = Build(folder, BuildSettings(public=True))
    (shards := build.folder("clean-software")).mkdir()
    build.folder("concepts").mkdir()
    (build.folder("concepts") / "names.json").write_text("{}")
    (shards / "0.txt").write_text("".join(f"{line}\n" * times for line, times in corpus.items()))
    with open(folder / "out", "wb") as out:
        write_container(out, {}, learn(build, [concept(term, related=TERMS[:1]) for term in TERMS], folder))
    return se_lint.Thesaurus([folder / "out"])


@pytest.fixture(scope="module")
def thesaurus(tmp_path_factory):
    return learned(tmp_path_factory.mktemp("written"), CORPUS)


@pytest.mark.parametrize(
    "term",
    [
        pytest.param("ZorbHub", id="careful writers outweigh hasty ones"),
        pytest.param("flumbox", id="titles, sentence starts and code say nothing"),
        pytest.param("Quib on Wheels", id="a phrase has its own capitals"),
        pytest.param("ZorbHub widget", id="an unseen phrase is written word by word"),
        pytest.param("GitHub", id="a team does not overrule the default thesaurus"),
    ],
)
def test_written_form(thesaurus, term):
    found = se_lint.lookup(term, thesaurus=thesaurus)
    assert (found.term, found.related[0]) == (term, "ZorbHub")


def test_term_case_follows_what_was_learned(thesaurus):
    findings = se_lint.check(
        "On Zorbhub or zorbhub, zorbhub sync works.", select=["term-case"], thesaurus=thesaurus
    )
    assert [(finding.start, finding.suggestions) for finding in findings] == [
        (3, ("ZorbHub",)),
        (14, ("ZorbHub",)),
    ]


def test_an_empty_corpus_leaves_terms_as_they_are(tmp_path):
    assert se_lint.lookup("zorbhub", thesaurus=learned(tmp_path, {})).term == "zorbhub"


@pytest.mark.parametrize(
    "word", ["Android", "Ubuntu", "Eclipse", "Bootstrap", "jQuery", "macOS", "Elasticsearch", "array", "go"]
)
def test_the_default_thesaurus(word):
    assert se_lint.written_form(word.upper()) == word
