"""`se-build evaluate`, on gold files small enough to score by eye."""

import pytest

from se_builder.cli import main
from team_thesaurus import write_thesaurus

GOLD = {
    "so_tags.tsv": "tag\tcount\nzorbhub\t5000\nquib-js\t40\nwibble\t1000\nflumboxes\t30\nwobble\t29\n",
    "wikipedia_abbreviations.tsv": (
        "abbreviation\tfull_name\nqwq\tquiet wire query\nzh\tzorbhub\nww\twibble wobble\nzhb\tzorbhub\n"
    ),
    "so_tag_synonyms.tsv": (
        "synonym\tmaster\nquibjs\tquib.js\nzhb\tzorbhub\nflumbox\tzorbhub\nwibble\twobble\nwobble\tzorbhub\n"
    ),
}
POSTS = """<posts>
<row Id="1" PostTypeId="1" Title="Two geese on zhb" Body="&lt;p&gt;Why?&lt;/p&gt;" Tags="&lt;zorbhub&gt;" />
<row Id="2" PostTypeId="1" Title="Some flumboxes" Body="&lt;p&gt;Why?&lt;/p&gt;" Tags="&lt;flumbox&gt;" />
<row Id="3" PostTypeId="1" Title="Two geese" Body="&lt;p&gt;Why?&lt;/p&gt;" Tags="&lt;goose&gt;&lt;two&gt;" />
<row Id="4" PostTypeId="1" Title="On quibjs" Body="&lt;p&gt;Why?&lt;/p&gt;" Tags="&lt;quib.js&gt;" />
</posts>"""


@pytest.fixture
def evaluate(tmp_path, capsys):
    def evaluate(*arguments):
        thesaurus = write_thesaurus(tmp_path / "team.thesaurus")
        status = main(["evaluate", "--thesaurus", str(thesaurus), *map(str, arguments)])
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return evaluate


def cells(table):
    return [line.strip("| ").split(" | ")[1:] for line in table.strip().splitlines()[2:]]


def test_coverage_of_the_three_lists(tmp_path, evaluate):
    for name, text in GOLD.items():
        (tmp_path / name).write_text(text)
    scores = ["75.0% of 4", "50.0% of 2", "66.7% of 3", "50.0% of 4", "40.0% of 5", "66.7% of 3"]
    assert cells(evaluate("--gold", tmp_path)) == [[score] for score in scores]


def test_tag_consistency_against_the_baselines(tmp_path, evaluate):
    pytest.importorskip("gensim")
    for part in ("noun", "verb", "adj"):
        (tmp_path / f"index.{part}").write_text("goose n\n")
        (tmp_path / f"{part}.exc").write_text("geese goose\n")
    (tmp_path / "Posts.xml").write_text(POSTS)
    table = evaluate("--posts", tmp_path / "Posts.xml", "--wordnet", tmp_path)
    assert cells(table) == [["12.5%", "37.5% (+25.0)", "25.0% (+12.5)", "87.5% (+75.0)"]]


def test_a_sample_is_drawn_labelled_and_scored(tmp_path, evaluate):
    header, *rows = evaluate("--sample", 1).splitlines()
    labels = [row + ("no" if "\tqwq\t" in row else "yes") for row in rows]
    (tmp_path / "labelled.tsv").write_text("\n".join([header, *labels]))
    assert cells(evaluate("--labelled", tmp_path / "labelled.tsv")) == [["60.0% of 5"], ["100.0% of 10"]]


def test_a_gold_file_without_its_columns_is_named(tmp_path, evaluate):
    (tmp_path / "so_tags.tsv").write_text("name\n")
    assert "so_tags.tsv: expected a header with the columns tag, count" in evaluate("--gold", tmp_path)
