"""A large project is indexed in arrays. It must answer as one that is counted file by file."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint
from lint_command import Folder
from se_lint.project import project, reading
from se_lint.project.workspace import Workspace
from se_lint.spelling import shards
from se_lint.spelling.index import ProjectIndex, collect_words, indexed_text
from se_lint.spelling.shards import Shard, shards_of
from se_lint.spelling.suspects import Prefilter
from se_lint.spelling.token_table import TokenTable
from se_lint.spelling.tokens import index_words, role_in
from se_lint.spelling.vocabulary import Vocabulary
from se_lint.text.document import Document
from se_lint.text.raw_tokens import LINE_END, raw_tokens, to_tokenize
from se_lint.text.token_arrays import Groups, Joined, NumberedTokens

THESAURUS = se_lint.Thesaurus()
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)
WORDS = [
    "zorblax",
    "Zorblax",
    "zorblux",
    "ZORBLAX",
    "get",
    "Value",
    "URLs",
    "XMLIs",
    "don't",
    "café",
    "cafés",
    "x",
    "7",
]
JOINTS = [
    "",
    "_",
    "-",
    " ",
    " ",
    " ",
    ".",
    "(",
    " (",
    " =",
    "=",
    "[",
    "'",
    "`",
    "\n",
    "\r",
    "\\n",
    "\xa0",
    "’s ",
]
texts = st.lists(
    st.tuples(st.sampled_from([*WORDS, "", "q" * 70]), st.sampled_from(JOINTS)), max_size=25
).map(lambda pairs: "".join(map("".join, pairs)))


@SEEDED
@given(texts | st.text(" .([='-_$aB1\n\r\0é\u2003中’—ЖΩ（Ａ"))
def test_arrays_cut_text_into_the_same_tokens_and_words(text):
    data = to_tokenize(text)
    distinct, _, numbers, _ = NumberedTokens.of(data)
    vocabulary = Vocabulary(Joined.of(distinct))
    tokens = vocabulary.tokens.strings()
    assert [tokens[it] for it in numbers] == [it for it in raw_tokens(data) if it != LINE_END]
    assert len(set(tokens)) == len(tokens)
    words = vocabulary.holders.spread(np.array([*vocabulary.words], object))
    found = set(zip(vocabulary.strings(vocabulary.holders.values), words, vocabulary.roles, strict=True))
    assert found == {(token, word, role_in(token, word)) for token in tokens for word in index_words(token)}


def test_hashes_that_differ_only_in_their_last_bits_stay_apart():
    assert Groups.of(np.array([9, 8, 9, 8], np.uint64)).numbers().tolist() == [1, 0, 1, 0]


def in_a_table(documents):
    texts = {path: indexed_text(document, path) for path, document in documents.items()}
    packed = [shard.packed() for shard in shards_of(texts.items())]
    table = TokenTable([*map(Shard.unpacked, packed)], [THESAURUS.view(Prefilter)] * len(packed))
    return ProjectIndex((), table, {path: text.place for path, text in texts.items()})


def answers(index):
    words = ["zorblax", "zorblux", "get", "value", "urls", "don't", "café", "zorblax-get", "docs"]
    names = ["zorblax", "Zorblax", "get_zorblax", "getValue", "zorblax7", "zorblax-get", "get_zorblix"]
    return [
        *(question(word) for word in words for question in (index.usage, index.near)),
        *(question(name) for name in names for question in (index.name, index.similar_names)),
        index.size(""),
        index.first_file("docs/"),
    ]


@SEEDED
@given(st.lists(texts, min_size=4, max_size=4), texts, st.sampled_from([10, 100_000]))
def test_a_table_answers_as_single_files_do_before_and_after_an_edit(contents, edited, shard_size):
    paths = {"docs/a.md": "markdown", "docs/b.md": "markdown", "zorblax.py": "python", "c.py": "python"}
    documents = {
        path: Document(text, kind) for (path, kind), text in zip(paths.items(), contents, strict=True)
    }
    words = {path: collect_words(document, THESAURUS, path) for path, document in documents.items()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shards, "STRETCH_CHARACTERS", shard_size)
        index = in_a_table(documents)
    assert answers(index) == answers(ProjectIndex(words.values()))

    del words["docs/a.md"]
    words["c.py"] = collect_words(Document(edited, "python"), THESAURUS, "c.py")
    index.add(words["c.py"])
    assert index.take_from_table(["c.py", "docs/a.md"])
    assert answers(pickle.loads(pickle.dumps(index))) == answers(ProjectIndex(words.values()))


FILES = {
    "a.md": "We recieve it from Github. Call zorblaxfiy before you start.\n",
    "b.py": "def zorblaxify(lenght): pass\nzorblaxify()\n# Call zorblaxify first, as zorblaxify is slow.\n",
    "c.py": "zorblaxify()\n# Then zorblaxify returns.\n",
    "enviroment/d.txt": "It is fine.\n",
    "e.csv": "seperate,1\n",
}


def test_findings_are_the_same_with_a_table_and_the_cache_follows_other_files(tmp_path, monkeypatch):
    def found(**options):
        return [(it.path, it.findings) for it in se_lint.check_paths(tmp_path, **options)]

    folder, expected = Folder(tmp_path), []
    for change in (FILES, {"b.py": "x = 1\n", "c.py": "x = 2\n"}):
        folder.write(change)
        expected.append(found(cache=False))
        with monkeypatch.context() as patch:
            patch.setattr(project, "BYTES_WORTH_A_TABLE", 1)
            assert found() == expected[-1]
    before, after = ({it.finding.text for _, findings in run for it in findings} for run in expected)
    assert before >= {"recieve", "Github", "zorblaxfiy", "lenght", "enviroment"}
    assert "zorblaxfiy" not in after


@pytest.mark.parametrize("size", [1, 10**9], ids=["table", "singly"])
def test_a_project_follows_buffers_and_the_disk(tmp_path, monkeypatch, size):
    def files_with(word):
        return found.index().usage(word).files

    monkeypatch.setattr(project, "BYTES_WORTH_A_TABLE", size)
    folder = Folder(tmp_path).write({".git/HEAD": "", "a.md": "zorblax", "b.md": "zorblax", "c.md": "other"})
    found = Workspace().project_for(str(tmp_path / "a.md"))
    assert files_with("zorblax") == 2
    monkeypatch.setattr(project, "BYTES_WORTH_A_TABLE", 10**9)
    found.update(str(tmp_path / "a.md"), collect_words(Document("zorblux", "markdown"), THESAURUS))
    assert (files_with("zorblax"), files_with("zorblux")) == (1, 1)

    monkeypatch.setattr(project, "BYTES_WORTH_A_TABLE", size)
    folder.write({"c.md": "zorblux too"})
    (tmp_path / "b.md").unlink()
    assert found.refresh()
    assert (files_with("zorblax"), files_with("zorblux")) == (0, 2)
    assert not found.refresh()
    found.update(str(tmp_path / "a.md"), None)
    assert (files_with("zorblax"), files_with("zorblux")) == (1, 1)


def test_unsaved_text_stays_out_of_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(project, "BYTES_WORTH_A_TABLE", 1)
    monkeypatch.setattr(reading, "BYTES_IN_A_BATCH", 50_000)
    monkeypatch.setenv("SE_LINT_CACHE_DIR", str(tmp_path / "cache"))
    Folder(tmp_path / "project").write({".git/HEAD": "", "a.md": "zorblax", "b.md": "other " * 10_000})
    found = Workspace().project_for(str(tmp_path / "project" / "a.md"))
    found.update(str(tmp_path / "project" / "new.md"), Document("draftword", "markdown"))
    assert found.index().usage("draftword").files == 1
    stored = b"".join(path.read_bytes() for path in (tmp_path / "cache").iterdir())
    assert b"zorblax" in stored and b"draftword" not in stored


def test_a_large_project_may_have_no_text(tmp_path):
    Folder(tmp_path).write({f"{number}.bin": b"\0" for number in range(600)})
    assert {it.skipped for it in se_lint.check_paths(tmp_path, cache=False)} == {"binary"}
