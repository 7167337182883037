import json
import os
import subprocess

import pyromark
import pytest

from lint_command import COMMAND
from se_lint.cli import terminal

TYPO = "Use a seperate folder.\n"


def test_text_underlines_the_word(folder):
    done = folder.write({"a.md": "Fine.\n\n漢字 need a seperate folder.\n"}).lint()
    heading, line, underline = done.out.splitlines()
    assert heading.startswith("a.md:3:11: error: `seperate` should be `separate`")
    assert (line, underline) == ("    3 | 漢字 need a seperate folder.", "      | " + " " * 12 + "^" * 8)
    assert (done.status, done.err) == (1, "Checked 1 file: 1 error. --fix would correct up to 1.\n")


def test_json_counts_code_points_without_the_bom(folder):
    (row,) = folder.write({"a.md": "\ufeff🚀 " + TYPO}).rows()
    expected = {
        "path": "a.md",
        "line": 1,
        "column": 9,
        "end_column": 17,
        "text": "seperate",
        "severity": "error",
    }
    assert row.items() >= expected.items()
    assert row["suggestions"][0] == "separate"
    assert 0.5 < row["confidence"] <= 1


def test_only_errors_fail_the_run(folder):
    folder.write({"a.md": TYPO, "se-lint.toml": '[rules]\nmisspelling = "warning"'})
    done = folder.lint("--format", "line")
    assert done.status == 0
    assert done.out.startswith("a.md:1:7: warning: ")


def test_ci_formats_name_paths_from_the_top_of_the_repository(folder):
    folder.write({".git/HEAD": "", "docs/a,b c.md": TYPO * 2})
    inner = type(folder)(folder / "docs")
    assert inner.lint("--format", "github").out.startswith(
        "::error file=docs/a%2Cb c.md,line=1,endLine=1,col=7,endColumn=14,title=se-lint (misspelling)::"
    )
    first, second = json.loads(inner.lint("--format", "gitlab").out)
    assert first["location"] == {"path": "docs/a,b c.md", "lines": {"begin": 1, "end": 1}}
    assert first["fingerprint"] != second["fingerprint"]
    result = json.loads(inner.lint("--format", "sarif").out)["runs"][0]["results"][0]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "docs/a%2Cb%20c.md"


def test_a_fingerprint_survives_a_move(folder):
    before, after = (
        json.loads(folder.write({"a.md": text}).lint("--format", "gitlab").out)[0]["fingerprint"]
        for text in (TYPO, "New.\n\n" + TYPO)
    )
    assert before == after


def test_a_notebook_finding_names_its_cell(folder):
    cells = [{"cell_type": "markdown", "source": source} for source in (["Fine."], ["Fine.\n", TYPO])]
    folder.write({"a.ipynb": json.dumps({"cells": cells, "nbformat": 4}, indent=1)})
    assert "(cell 2, line 2)" in folder.lint().out


def test_colour_follows_the_terminal_and_no_color(folder, monkeypatch):
    folder.write({"a.md": TYPO})
    assert "\x1b" not in folder.lint().out
    assert "\x1b[1;31m" in folder.lint("--color", "always").out
    monkeypatch.setattr(terminal, "_is_terminal", lambda stream: True)
    assert "\x1b[1;31m" in folder.lint().out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in folder.lint().out


def test_a_long_run_shows_progress_only_on_a_terminal(folder, monkeypatch):
    folder.write({"a.md": TYPO})
    monkeypatch.setattr(terminal, "PROGRESS_AFTER_SECONDS", 0)
    assert "%" not in folder.lint("--no-cache").err
    monkeypatch.setattr(terminal, "_is_terminal", lambda stream: True)
    assert "files: 100%" in folder.lint("--no-cache").err


def test_text_from_a_file_cannot_drive_the_terminal(folder):
    done = folder.write({"a\x1b[2J.txt": "Use a seperate folder. \x1b[2J\n"}).lint()
    assert "seperate" in done.out
    assert "\x1b" not in done.out


def test_a_long_line_is_cut_around_the_finding(folder):
    done = folder.write({"a.txt": "All is fine. " * 500 + TYPO.strip() + " All is fine." * 500}).lint()
    assert "seperate folder" in done.out
    assert len(done.out) < 500


def test_standard_input(folder):
    assert folder.flagged("-", stdin=TYPO.encode()) == ["-:1:seperate"]
    code = b"separate()  # The enviroment is ready.\n"
    assert folder.flagged("--stdin-filename", "new.py", stdin=code) == ["new.py:1:enviroment"]


def test_a_closed_pipe_is_quiet(folder):
    folder.write({"a.md": TYPO})
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([COMMAND, "-q"], cwd=folder.path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nope.md"], "nope.md: cannot read: No such file"),
        (["--select", "mispelling"], "did you mean `misspelling`?"),
        (["--format", "xml"], "invalid choice"),
        (["--thesaurus", "a.md"], "a.md: not a thesaurus file"),
        (["--config", "nope.toml"], "nope.toml: cannot read"),
        (["--baseline", "nope.json"], "no such baseline"),
        (["--fix", "--write-baseline"], "cannot be used together"),
        (["--explain", ""], "needs a word"),
    ],
)
def test_a_job_that_cannot_be_done_gets_one_line(folder, arguments, message):
    done = folder.write({"a.md": TYPO}).lint(*arguments)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err


def test_explain_adds_what_the_config_says(folder):
    assert "seperate: flagged" in folder.lint("--explain", "seperate").out
    folder.write({"se-lint.toml": 'word-files = ["ours.txt"]', "ours.txt": "Seperate\n"})
    assert "never reported here: ours.txt accepts it" in folder.lint("--explain", "seperate").out


def test_many_findings_end_with_an_overview(folder):
    pages = {f"site/docs/{n}.md": f"Page {n}: we recieve it.\n" for n in range(25)}
    folder.write(pages | {f"site/blog/{n}/a.md": "Use a seperate folder.\n" for n in range(6)})
    *_, words, folders, steps = folder.lint().err.splitlines()
    assert words == "  By word:   recieve 25, seperate 6"
    assert folders == "  By folder: site/docs/ 25, site/blog/ 6"
    assert "--fix" in steps and "--write-baseline" in steps
    assert "By word" not in folder.lint("site/blog").err + folder.lint("--format", "json").err


def test_github_s_log_and_summary_have_the_place_of_each_finding(folder, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(folder.path.parent / "summary"))
    done = folder.write({"a\x1b[2J|`<b>%.md": "Fine.\n" + TYPO}).lint("--format", "github")
    assert "\x1b" not in done.out
    assert done.out.split("::")[2].startswith("a\ufffd[2J|`<b>%25.md:2:7: `seperate` should be `separate`")
    page = pyromark.html((folder.path.parent / "summary").read_text(), options=pyromark.Options.ENABLE_TABLES)
    assert "<h3>se-lint: 1 finding</h3>" in page
    assert (
        "<td><code>a\ufffd[2J|`&lt;b&gt;%.md:2:7</code></td><td>error</td><td><code>seperate</code>" in page
    )


def test_a_job_summary_stays_within_its_limit(folder, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(folder.path.parent / "summary"))
    monkeypatch.setattr("se_lint.cli.formats.MOST_SUMMARY_ROWS", 1)
    folder.write({"a.md": TYPO, "b.md": TYPO}).lint("--format", "github")
    assert (folder.path.parent / "summary").read_text().endswith("|\n\nThe log has the other 1.\n")


def test_sarif_has_the_fingerprint_that_github_reads(folder):
    def fingerprints(text):
        (run,) = json.loads(folder.write({"a.txt": text}).lint("--format", "sarif").out)["runs"]
        return [result["partialFingerprints"]["primaryLocationLineHash"] for result in run["results"]]

    # The values come from the rolling hash that upload-sarif's source defines.
    assert fingerprints("Fine.\r\n\tUse a seperate 🚀 folder.\r\nEnd.") == ["bc9dfc7539dc44c0:1"]
    assert fingerprints((TYPO + "All is fine here.\n" * 7) * 2) == [
        "e2f35b0886e8270b:1",
        "e2f35b0886e8270b:2",
    ]


def test_sarif_lists_every_rule_that_it_names(folder):
    folder.write({"a.md": "Fine. <!-- se-lint: ignore -->\n", "se-lint.toml": 'words = ["folder"]'})
    (run,) = json.loads(folder.lint("--report-unused", "--format", "sarif").out)["runs"]
    named = {result["ruleId"] for result in run["results"]}
    assert (
        {"unused-word", "unused-directive"}
        == named
        <= {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    )


def test_explain_passes_a_numbered_term_as_the_check_does(folder):
    folder.write({"a.md": "We use deepseekr1 for it.\n"})
    assert "deepseekr" not in folder.lint("a.md").out
    assert "deepseekr: passed" in folder.lint("--explain", "deepseekr1", "a.md").out
