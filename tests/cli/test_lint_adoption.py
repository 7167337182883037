import pytest

OLD, NEW = "Use a seperate folder.\n", "The enviroment is ready.\n"


def test_a_baseline_survives_moved_and_edited_lines(folder):
    folder.write({".git/HEAD": "", "docs/a.md": OLD + NEW})
    assert folder.lint("--write-baseline").status == 0
    folder.write({"docs/a.md": "# Title\n\n" + NEW + "\n  " + OLD.replace("folder", "file")})
    assert folder.flagged() == type(folder)(folder / "docs").flagged("a.md") == []
    assert len(folder.flagged("--no-baseline")) == 2


def test_a_new_copy_of_an_old_typo_fails_at_its_own_line(folder):
    folder.write({"a.md": OLD}).lint("--write-baseline")
    folder.write({"a.md": "Keep a seperate list.\n" + OLD, "b.md": OLD})
    assert folder.flagged() == ["a.md:1:seperate", "b.md:1:seperate"]


def test_a_partial_run_keeps_the_rest_of_the_baseline(folder):
    folder.write({"a.md": OLD, "b.md": OLD, "gone.md": OLD}).lint("--write-baseline")
    (folder / "gone.md").unlink()
    folder.write({"a.md": NEW}).lint("--write-baseline", "a.md")
    stored = (folder / "se-lint-baseline.json").read_text()
    assert (stored.count("seperate"), stored.count("enviroment"), folder.flagged()) == (1, 1, [])


def test_recording_one_rule_keeps_the_entries_of_the_others(folder):
    folder.write({"a.md": OLD + "We host it on Github.\n"}).lint("--write-baseline")
    folder.lint("--write-baseline", "--select", "term-case")
    assert folder.flagged() == []


@pytest.mark.parametrize(
    ("content", "message"),
    [("{\n<<<<<<<", ":2: not valid JSON"), ("[]", "not a baseline"), ('{"version": 99}', "newer se-lint")],
)
def test_a_bad_baseline_is_an_error(folder, content, message):
    done = folder.write({"a.md": OLD, "se-lint-baseline.json": content}).lint()
    assert done.status == 2
    assert message in done.err


def test_changed_since_reports_only_this_branch_s_lines(folder):
    filler = "".join(f"Line {number} is fine.\n" for number in range(9))
    folder.write({"é b.md": OLD, "moved.md": OLD + filler, "theirs.md": OLD}).commit()
    folder.git("branch", "work")
    folder.write({"theirs.md": "Fine.\n"}).commit().git("switch", "work")
    folder.git("mv", "moved.md", "renamed.md")
    folder.commit().write({"é b.md": "++ b/x\n" + OLD + NEW, "untracked.md": OLD})
    assert folder.flagged("--changed-since", "main") == ["untracked.md:1:seperate", "é b.md:3:enviroment"]
    folder.lint("--changed-since", "main", "--fix")
    assert (folder / "é b.md").read_text() == "++ b/x\n" + OLD + "The environment is ready.\n"
    done = folder.lint("--changed-since", "nope")
    assert done.status == 2
    assert "git knows no revision `nope`" in done.err


def test_changed_since_counts_lines_as_git_does(folder):
    old = "Fine.\rFine.\r" + OLD
    folder.write({"a.txt": old}).commit().write({"a.txt": old + NEW})
    assert folder.flagged("--changed-since", "HEAD") == ["a.txt:4:enviroment"]


def test_unused_words_and_directives_can_all_be_deleted(folder):
    config = 'word-files = ["w.txt"]\nwords = [\n  "seperate",\n  "folder",\n]'
    text = "Use a seperate folder. <!-- se-lint: ignore -->\nThe enviroment is. <!-- se-lint: ignore -->\n"
    folder.write({"se-lint.toml": config, "w.txt": "# Ours\navailabe\n", "a.md": text})
    assert folder.flagged("--report-unused") == [
        "a.md:1:se-lint: ignore",
        "se-lint.toml:4:folder",
        "w.txt:2:availabe",
    ]
    partial = folder.lint("--report-unused", "a.md")
    assert "se-lint.toml" not in partial.out
    assert "its words were not looked at" in partial.err


def test_what_another_checker_may_need_is_not_reported_as_unused(folder):
    folder.write({"_typos.toml": 'default.extend-words.ba = "ba"', "a.py": "# Fine.  # codespell:ignore\n"})
    folder.write({".codespellrc": "[codespell]\nignore-words = w.txt", "w.txt": "crate\n"})
    folder.write({"se-lint.toml": 'word-files = ["w.txt"]\nwords = ["ba"]'})
    assert folder.flagged("--report-unused") == ["se-lint.toml:2:ba"]
    assert "_typos.toml: left out the words of typos" in folder.lint("--report-unused").err
    folder.write({"se-lint.toml": 'word-files = ["w.txt"]\nimport-peers = false'})
    assert folder.flagged("--report-unused") == ["a.py:1:codespell:ignore", "w.txt:1:crate"]


def test_add_word(folder):
    folder.write({"a.md": OLD, "pyproject.toml": "[tool.se-lint]  # ours\n"})
    assert folder.lint("--add-word", "seperate").status == 0
    assert folder.flagged() == []
    assert not (folder / "se-lint.toml").exists()
