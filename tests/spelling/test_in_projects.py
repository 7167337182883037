"""What the project around a word adds: its own names, the places where typos stand, and files' names."""

import re

import pytest

import se_lint
from lint_command import Folder

LIBRARY = '''\
class Pipeline:
    def enable_offload(self):
        """Moves the weights to the host."""

    def create_connection(self, storage_options):
        return self.create_connection(storage_options)


def main(parser):
    parser.add_argument("--hostname")
    Pipeline().enable_offload()
'''
CALLER = "from pipeline import Pipeline\n\nPipeline().create_connection(storage_options={})\n"


def check(folder, files):
    Folder(folder).write({".git/HEAD": "", "pipeline.py": LIBRARY, "a.py": CALLER, "b.py": CALLER} | files)
    return [it.finding for result in se_lint.check_paths(folder, cache=False) for it in result.findings]


@pytest.mark.parametrize(
    ("path", "text", "wrong", "right"),
    [
        ("a.md", "Call `pipe.enabe_offload()` to save memory.", "enabe", "enable"),
        ("a.md", "Start it like this:\n\n```\nserve --hostnmame example\n```", "hostnmame", "hostname"),
        ("a.md", "Call `pipe.crate_connection()` first.", "crate", "create"),
        ("a.md", "See [the pipeline](guide.md#enable-offlaod).", "offlaod", "offload"),
        ("c.js", "/** @param retryLimt the limit */\nfunction f(retryLimit) {}", "Limt", "Limit"),
        ("a.md", "Run it:\n\n    # Wait for the conection to close\n    wait", "conection", "connection"),
        ("c.kt", 'fun f() {\n//    log("Two confilcting flags")\n}', "confilcting", "conflicting"),
        ("a.md", "It has read/wirte access.", "wirte", "write"),
        (
            "a.md",
            "```mermaid\ngraph TD\n  A[Load the configuraton] --> B\n```",
            "configuraton",
            "configuration",
        ),
        ("en.json", '{"open": "Open", "settings": "Setings"}', "Setings", "Settings"),
        ("a.md", "## Suport Zorblaxa stores", "Suport", "Support"),
        ("c.py", "def get_dokument(): ...", "dokument", "document"),
        ("a.md", "A numer of files are open.", "numer", "number"),
    ],
)
def test_a_typo_is_found_wherever_it_stands(tmp_path, path, text, wrong, right):
    assert [(it.text, it.suggestions[0]) for it in check(tmp_path, {path: text + "\n"})] == [(wrong, right)]


def test_a_wrong_name_in_the_docs_is_reported_with_the_real_one_and_is_not_fixed(tmp_path):
    text = "Call `pipe.enabe_offload()` to save memory.\n"
    [finding] = check(tmp_path, {"a.md": text})
    assert finding.describe().endswith("the project has `enable_offload`")
    assert se_lint.fix(text, [finding]) == text


def test_a_name_of_real_words_is_held_against_the_projects_own(tmp_path):
    files = {f"{number}.py": "model.save_pretrained_weights()\n" for number in range(16)}
    files["a.md"] = "Call `model.safe_pretrained_weights()`, never `model.save_pretrained_weights()`.\n"
    [finding] = check(tmp_path, files)
    assert finding.describe() == "`safe` should be `save`: the project has `save_pretrained_weights`"


def test_a_misspelled_name_is_reported_once_and_not_at_each_use(tmp_path):
    files = {
        "c.py": "def count_recieved(): ...\n",
        "d.py": "from c import count_recieved\n\nprint(count_recieved())\n",
        "a.md": "Call `count_recieved()` for the total.\n",
    }
    assert [(it.text, it.kind) for it in check(tmp_path, files)] == [("recieved", "name")]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("locales/fr.json", '{"email": "Adresse email", "source": "Langage source"}'),
        ("de.json", '{"address": "Adresse", "kind": "Objekt Typ"}'),
        ("a.md", "It follows Strang and Leray (1968), and the method of J. Hasting."),
        ("a.md", "People who leave are offboarded, and we check each unretriable call's retriability."),
        ("a.md", "The rustification of our tools is done."),
        ("a.md", "The solver uses Strang splitting."),
        ("c.c", "int count(FILE *pstream, int ncorrect) { return read(pstream) + ncorrect; }"),
        ("a.md", "```python\ndef create_connections(): ...\n\ncreate_connections()\n```"),
    ],
)
def test_what_only_looks_like_a_typo_passes(tmp_path, path, text):
    assert check(tmp_path, {path: text + "\n"}) == []


def test_the_names_of_files_and_folders_are_checked_and_a_folder_is_reported_once(tmp_path):
    files = {"docs/instalation.md": "Hello.\n", "enviroment/a.md": "One.\n", "enviroment/b.md": "Two.\n"}
    findings = check(tmp_path, files)
    assert sorted(it.describe() for it in findings) == [
        "`enviroment` should be `environment`, in the folder's name",
        "`instalation` should be `installation`, in the file's name",
    ]
    assert se_lint.fix("Hello.\n", findings) == "Hello.\n"
    assert check(tmp_path, {"se-lint.toml": 'words = ["enviroment", "instalation"]'}) == []


def confidences(folder, *options):
    return {row["text"]: row["confidence"] for row in folder.rows(*options)}


def test_the_least_confidence_comes_from_the_option_or_the_config(tmp_path):
    folder = Folder(tmp_path).write({"a.md": "We recieve it.\n\nThanks to Maho for the strat.\n"})
    everything = confidences(folder, "--min-confidence=0")
    assert len(everything) > 1
    assert confidences(folder) == {word: chance for word, chance in everything.items() if chance >= 0.5}
    folder.write({"se-lint.toml": "min-confidence = 0"})
    assert confidences(folder) == everything
    assert list(confidences(folder, "--min-confidence=0.9")) == ["recieve"]


def test_a_manual_is_held_to_a_higher_standard_than_a_changelog_or_a_tests_data(tmp_path):
    words = "costum classe improv strat fil pyston ase mounta upgrader bufferer pathed requiree statu conf"
    text = "".join(f"We use the {word} for this.\n\n" for word in words.split())
    names = " ".join(f"name{number}" for number in range(1100))
    files = {"guide.md": text, "CHANGELOG.md": text, "tests/a.py": f'f("""{text}""")', "names.c": names}
    folder = Folder(tmp_path).write(files)
    everything = [(it["path"], it["text"], it["confidence"]) for it in folder.rows("--min-confidence=0")]
    least = {"guide.md": 0.25, "CHANGELOG.md": 0.5, "tests/a.py": 0.75}
    expected = [it for it in everything if it[2] >= least[it[0]]]
    assert [(it["path"], it["text"], it["confidence"]) for it in folder.rows()] == expected
    assert expected != [it for it in everything if it[2] >= 0.5]


@pytest.mark.parametrize("value", ["2", "-0.1", "nan", "true", '"high"'])
def test_a_least_confidence_that_is_no_chance_is_refused(tmp_path, value):
    folder = Folder(tmp_path).write({"a.md": "Fine.\n"})
    assert "number from 0 to 1" in folder.lint(f"--min-confidence={value}").err
    assert "number from 0 to 1" in folder.write({"se-lint.toml": f"min-confidence = {value}"}).lint().err


@pytest.mark.parametrize("word", ["dokument", "Recieve", "Maho", "zorblax"])
def test_explain_gives_the_verdict_of_the_check(tmp_path, word):
    files = {"a.py": "def get_dokument(): ...\n", "a.md": "Recieve the zorblax.\n\nThanks to Maho.\n"}
    folder = Folder(tmp_path).write(files)
    verdict, flagged = folder.lint("--explain", word).out.splitlines()[0], confidences(folder)
    assert ("flagged;" in verdict) == (word in flagged)
    assert word not in flagged or abs(100 * flagged[word] - int(re.search(r"(\d+)%", verdict)[1])) < 0.6
