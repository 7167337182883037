"""`se-build` as its users run it, with the real pipeline."""

import json
import re
import shutil
import subprocess
import sys
import time

import psutil
import pytest
from distributed import LocalCluster

from se_builder.cli import main
from se_builder.runtime.build import claim
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Container
from team_corpus import team_messages, write_json_lines

pytest.importorskip("gensim")

SECRETS = [
    "jane.doe@acme.example",
    "10.20.30.40",
    "ghp" + "_" + "a1B2c3D4e5F6g7H8i9J0",
    "vault.acme.internal",
]
SMALL = ["--threads", "1", "--dimensions", "16", "--epochs", "3", "--slices", "2"]


def arguments(folder, corpus, *more):
    paths = ["--software", corpus, "--out", folder / "team.thesaurus", "--work", folder / "work"]
    return [*map(str, paths), *SMALL, *map(str, more)]


def start(*arguments):
    command = [sys.executable, "-m", "se_builder", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def wait_until(condition, build):
    deadline = time.monotonic() + 120
    while not condition():
        assert build.poll() is None, build.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(0.001)


def steps_run(capsys):
    return re.findall(r"^\[\d+/\d+\] (\S+)$", capsys.readouterr().err, re.MULTILINE)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    messages = team_messages()
    write_json_lines(folder / "chat.jsonl", messages[:200])
    write_json_lines(folder / "issues.jsonl", messages[200:])
    private = [f"Zorblax needs {', '.join(SECRETS)} and password={'Swordfysh_x'}."] * 20
    private += ["Say Swordfysh_x to get in."] * 20
    private += ["Nightjarx, the Covert Merger Plan (CMP), is Nightjarx. " * 30] * 4
    write_json_lines(folder / "jane@acme.example.jsonl", private)
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory, corpus):
    folder = tmp_path_factory.mktemp("built")
    assert main(arguments(folder, corpus, "--jobs", 1, "--quiet")) == 0
    return folder


@pytest.fixture
def rebuilt(tmp_path, built):
    """A folder in which the build has run once."""
    return shutil.copytree(built, tmp_path / "again")


def test_the_teams_terms_pass_and_slips_in_them_are_caught(built, tmp_path):
    (tmp_path / "notes.md").write_text("Zorblax feeds Quillmark, but Quillmrak fails on andriod.\n")
    command = [
        shutil.which("se-lint"),
        "--format",
        "json",
        "--thesaurus",
        built / "team.thesaurus",
        "notes.md",
    ]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    findings = [(found["text"], found["suggestions"][0]) for found in map(json.loads, output.splitlines())]
    assert findings == [("Quillmrak", "Quillmark"), ("andriod", "Android")]


def test_the_teams_abbreviation_expands(built):
    concepts = Concepts.of_files([Container(built / "team.thesaurus")])
    assert [concept.term.lower() for concept in concepts.expansions("TBL")] == ["tenant billing ledger"]


def test_no_section_holds_a_secret_or_a_rare_word(built):
    container = Container(built / "team.thesaurus")
    stored = json.dumps(container.metadata)
    for name in container.section_names:
        stored += bytes(container.section(name)).decode(errors="replace")
        if bytes(container.section(name)).startswith(b"We love Marisa"):
            stored += " ".join(container.trie(name))
    assert "zorblax" in stored.lower()
    leaks = ["jane", "acme", "10.20", "a1b2", "swordfysh", "nightjarx", "covert", "cmp", str(built.parent)]
    assert [leak for leak in leaks if leak in stored.lower()] == []


def test_on_windows_an_open_thesaurus_holds_no_lock_on_its_file(rebuilt, monkeypatch):
    """Windows refuses to replace a file that is open or mapped."""
    path, process = rebuilt / "team.thesaurus", psutil.Process()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        container = Container(path)
    assert str(path) not in [held.path for held in (*process.open_files(), *process.memory_maps())]
    assert Concepts.of_files([container]).expansions("TBL")


def test_it_records_its_sources_and_settings(built):
    metadata = Container(built / "team.thesaurus").metadata
    sources = [(source["name"], source["documents"]) for source in metadata["sources"]["software"]]
    assert sources == [("chat.jsonl", 200), ("issues.jsonl", 200), ("(withheld)", 44)]
    assert metadata["settings"].items() >= {"slices": 2, "window": 5, "min_documents": 5}.items()


def test_a_second_build_runs_nothing_and_says_what_it_learned(rebuilt, corpus, capsys):
    assert main(arguments(rebuilt, corpus)) == 0
    summary, progress = capsys.readouterr()
    assert progress == ""
    assert "Software text: 444 documents" in summary
    assert re.search(r"^Top terms: .*tenant billing ledger", summary, re.MULTILINE)
    assert re.search(r"^Abbreviations: .*tbl -> tenant billing ledger", summary, re.MULTILINE | re.IGNORECASE)
    assert "reference" not in summary
    assert re.search(r"^vectors +[\d.]+ +[\d.]+ +\d+  reused$", summary, re.MULTILINE)


def test_a_changed_setting_redoes_only_the_steps_after_it(rebuilt, corpus, capsys):
    main(arguments(rebuilt, corpus, "--jobs", 1, "--neighbours", 7, "--until", "neighbours"))
    assert steps_run(capsys) == ["neighbours"]


def test_changed_input_goes_only_as_far_as_it_changes_something(rebuilt, corpus, capsys):
    copy = shutil.copytree(corpus, rebuilt / "corpus")
    with (copy / "chat.jsonl").open("a") as file:
        file.write("not JSON\n")
    main(arguments(rebuilt, copy, "--jobs", 1))
    summary, progress = capsys.readouterr()
    assert re.fullmatch(r"\S+ clean-software\nse-build: skipped chat.jsonl, line 201: not JSON.*\n", progress)
    assert "1 bad record skipped" in summary

    write_json_lines(copy / "more.jsonl", team_messages(5, seed=1))
    main(arguments(rebuilt, copy, "--jobs", 1, "--until", "terms-software"))
    assert steps_run(capsys) == [
        "clean-software",
        "redact-software",
        "count-software",
        "phrases",
        "terms-software",
    ]


def test_a_killed_build_resumes_and_gives_the_same_file(tmp_path, built, corpus, capsys):
    (tmp_path / "team.thesaurus").write_bytes(b"the good one")
    with start(*arguments(tmp_path, corpus, "--jobs", 1)) as build:
        wait_until(lambda: list(tmp_path.glob("work/vectors/.scratch/*.npz")), build)
        build.kill()
    assert (tmp_path / "team.thesaurus").read_bytes() == b"the good one"

    assert main(arguments(tmp_path, corpus, "--jobs", 1)) == 0
    assert "phrases" not in steps_run(capsys)
    assert (tmp_path / "team.thesaurus").read_bytes() == (built / "team.thesaurus").read_bytes()


def test_local_processes_give_the_same_file(tmp_path, built, corpus):
    assert main(arguments(tmp_path, corpus, "--jobs", 2, "--quiet")) == 0
    assert (tmp_path / "team.thesaurus").read_bytes() == (built / "team.thesaurus").read_bytes()


def test_a_cluster_that_loses_a_worker_gives_the_same_file(tmp_path, built, corpus):
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        nanny = cluster.workers[0]
        victim, state = psutil.Process(nanny.pid), cluster.scheduler.workers[nanny.worker_address]
        with start(*arguments(tmp_path, corpus, "--scheduler", cluster.scheduler_address)) as build:
            wait_until(lambda: state.processing, build)
            victim.kill()
            problems = build.communicate()[1]
        assert build.returncode == 0, problems
        assert not victim.is_running()
    assert (tmp_path / "team.thesaurus").read_bytes() == (built / "team.thesaurus").read_bytes()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--software missing", "missing: no such file or folder"),
        ("--software empty.jsonl", "the software corpus is empty"),
        ("--software few.jsonl", "no word occurs in 5 documents"),
        ("--software few.jsonl --general empty.jsonl", "the general corpus is empty"),
        ("--software few.jsonl --out missing/a", "cannot write the thesaurus"),
        ("--software few.jsonl --out few.jsonl", "names one of the sources"),
        ("--software few.jsonl --work .", "the work folder must be empty"),
        ("--software few.jsonl --work busy", "another build is using"),
        ("--software few.jsonl --redo nothing", "no step is called nothing"),
    ],
)
def test_a_build_that_cannot_be_done_says_why_in_one_line(tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(tmp_path)
    write_json_lines(tmp_path / "empty.jsonl", [])
    write_json_lines(tmp_path / "few.jsonl", team_messages(4))
    with claim(tmp_path / "busy"):
        assert main(["--quiet", "--jobs", "1", "--out", "a.thesaurus", *options.split()]) == 2
    assert re.fullmatch(f"se-build: .*{message}.*\n", capsys.readouterr().err)
    assert not (tmp_path / "a.thesaurus").exists()
