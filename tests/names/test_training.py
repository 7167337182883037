"""Training and evaluation, on small invented data."""

import pytest

from se_builder.cli import main
from se_builder.evaluation.taggers import accuracy, mistake_table, tukey_table, unify
from se_builder.training import name_models
from se_builder.training import names as command
from se_lint.names.reader import NameReader
from se_lint.thesaurus.file import Container, Thesaurus


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize(
    ("tag", "tagset", "expected"),
    [
        ("NNS", "penn", "NP"),
        ("VBG", "penn", "V3"),
        ("EX", "penn", "UN"),
        ("EX", "claws7", "DT"),
        ("VVN", "claws7", "PP"),
        ("NM", "swum", "N"),
        ("XYZ", "penn", "UN"),
    ],
)
def test_table_1(tag, tagset, expected):
    assert unify(tag, tagset) == expected


def test_accuracy_mistakes_and_tukey():
    gold = [["V", "N"], ["V", "NM", "N", "D"]] * 10
    poor = [["N", "N"], ["V", "NM", "N", "D"]] * 10
    measured = accuracy(gold, poor)
    assert (measured.by_word, measured.by_identifier) == (0.75, 0.5)
    taggings = {"good": gold, "poor": poor, "twin": poor}
    assert mistake_table(gold, taggings)[1] == ["N → V", "0", "10", "10"]
    assert [(row[0], row[-1]) for row in tukey_table(gold, taggings)[1:]] == [
        ("good - poor", "yes"),
        ("good - twin", "yes"),
        ("poor - twin", "no"),
    ]


def test_evaluate_measures_the_files_that_the_folder_holds(tmp_path, capsys):
    write(
        tmp_path,
        {
            "pos_mine.tsv": "words\ttags\tcontext\tswum\tRASP:claws7\n"
            "fire Zebra Event\tV NM N\tfunction\tV NM N\tNN1 JJ NN1\n"
            "zebra Count\tNM N\tattribute\tNM N\tJJ NN1\n",
            "split_mine.tsv": "identifier\twords\nhttpserver\thttp server\nuserName\tusername\n",
            "identifier_abbreviations.tsv": "abbreviation\texpansion\tidentifier\nusr\tuser\tgetUsr\n",
        },
    )
    assert main(["evaluate", "--gold", str(tmp_path)]) == 0
    report = capsys.readouterr().out
    assert "| se-lint | 100.0% | 100.0% |" in report
    assert "| RASP | 83.3% | 50.0% |" in report
    assert "### Function names (1)" in report
    assert "| split_mine.tsv | 0.0% of 2 | 50.0% of 2 |" in report
    assert "| All | 100.0% of 1 |" in report


def test_a_row_with_too_few_tags_is_named(tmp_path, capsys):
    write(tmp_path, {"pos_mine.tsv": "words\ttags\tcontext\nfire Event\tV\tfunction\n"})
    assert main(["evaluate", "--gold", str(tmp_path)]) == 2
    assert "pos_mine.tsv:2: each word needs" in capsys.readouterr().err


def test_training_learns_from_the_open_sets_alone(tmp_path, monkeypatch):
    header = "words\ttags\tcontext\n"
    things = ["File", "Page", "Row", "Key", "Tree", "Node"]

    def rows(first, tags):
        return header + "".join(f"{first} {thing}\t{tags}\tfunction\n" for thing in things)

    parts = ["noun", "verb", "adj", "adv"]
    write(
        tmp_path,
        {
            **{f"wordnet/{name}": "" for part in parts for name in (f"index.{part}", f"{part}.exc")},
            "wordnet/cntlist.rev": "",
            **{f"code/{package}/a.c": "zorb_file(); file_page = 1;" for package in ("one", "two")},
            "text.txt": "so we zorb the file",
            "gold/pos_ensemble.tsv": rows("zorb", "V N"),
            "gold/pos_scalar.tsv": rows("flum", "P N"),
            "data/tagged_names.tsv": rows("quib", "DT N"),
            "data/runs.txt": "zorb file\nfile page\n",
            "data/terms.txt": "utf8\n",
            "data/abbreviations.tsv": "abbreviation\tplace\tsenses\nzb\tany\tzorb\n",
        },
    )
    for module in (name_models, command):
        monkeypatch.setattr(module, "DATA", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    options = "--code code --text text.txt --gold gold --wordnet wordnet --out model"
    assert main(["train-names", *options.split()]) == 0

    model = Container(tmp_path / "model")
    name = NameReader(Thesaurus(), model).read("zorbZb", "function")
    assert (name.tags, name.phrase) == (["V", "N"], "zorb zorb")
    assert {key[:4] for key in model.trie("tagger.names")} == {"zorb", "quib"}
    labels = model.metadata["trained_on"]["labels"]
    assert "tagged_names.tsv" in labels and "pos_scalar.tsv" not in labels


def test_the_shipped_model_was_trained_on_the_data_as_it_stands():
    learned = NameReader(Thesaurus()).model.trie("tagger.names")
    assert all(name.key in learned for name in name_models.read_tagged(name_models.DATA / "tagged_names.tsv"))
