"""The findings are the same with any number of processes, and with or without the cache."""

import os
import sys

import pytest

from lint_command import COMMAND
from se_lint import storage
from se_lint.engine import check as engine
from se_lint.project import cache, workers

TYPO = "Use a seperate folder.\n"
# A slip that only the project's own names can show.
NAME = "def zorblaxify(): pass\nzorblaxify()\n# Call zorblaxify first, since zorblaxify is slow.\n"
SLIP = "Call zorblaxfiy before you start.\n"


@pytest.fixture
def checked(monkeypatch):
    """The texts that the rules were run on."""
    texts, check = [], engine.check
    monkeypatch.setattr(engine, "check", lambda d, context: texts.append(d.text) or check(d, context))
    return texts


@pytest.fixture(params=[0, storage.TICK_NS], ids=["old files", "new files"])
def project(folder, request, monkeypatch):
    monkeypatch.setattr(storage, "TICK_NS", request.param)
    return folder.write({".git/HEAD": "", "a.md": TYPO, "b.md": SLIP, "c.py": NAME, "d.py": NAME})


def test_one_file_is_judged_by_its_whole_project(project):
    assert project.flagged("b.md") == ["b.md:1:zorblaxfiy"]
    assert project.flagged("--stdin-filename", "b.md", stdin=SLIP.encode()) == ["b.md:1:zorblaxfiy"]
    assert "b.md:1:zorblaxfiy" in project.flagged()


def test_only_what_changed_is_checked_again(project, checked):
    first = project.rows()
    checked.clear()
    assert project.rows() == first
    assert checked == []
    project.write({"e.md": "Something else.\n"})
    assert project.rows() == first
    assert checked == ["Something else.\n"]


@pytest.mark.parametrize(
    "change",
    [
        {"a.md": "Use a separate folder.\n\n"},
        {"c.py": "", "d.py": ""},
        {".gitignore": "*.py"},
        {"se-lint.toml": 'words = ["seperate"]'},
    ],
    ids=["content", "vocabulary", "ignored", "settings"],
)
@pytest.mark.parametrize("paths", [[], ["a.md", "b.md"]], ids=["all", "some"])
def test_the_cache_follows_each_change(project, change, paths):
    before = project.rows(*paths)
    project.write(change)
    assert project.rows(*paths) == project.rows("--no-cache", *paths) != before


def test_an_edit_that_keeps_size_and_time_is_seen(folder):
    assert folder.write({"a.md": TYPO}).flagged() != []
    status = (folder / "a.md").stat()
    folder.write({"a.md": TYPO.replace("seperate", "separate")})
    os.utime(folder / "a.md", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert folder.flagged() == []


def test_another_version_does_not_use_the_cache(folder, checked, monkeypatch):
    folder.write({"a.md": TYPO}).lint()
    monkeypatch.setattr(cache, "program_key", lambda: bytes(32))
    checked.clear()
    folder.lint()
    assert set(checked) == {TYPO}


def test_a_damaged_or_unusable_cache_costs_only_time(project, monkeypatch):
    expected = project.lint()
    tables = list((project.path.parent / "cache").iterdir())
    assert tables
    for damage in (
        lambda data: data.replace(b"separate", b"SEPARATE"),
        lambda data: data[:40],
        lambda data: b"",
    ):
        for table in tables:
            table.write_bytes(damage(table.read_bytes()))
        assert project.lint() == expected
    monkeypatch.setenv("SE_LINT_CACHE_DIR", str(tables[0] / "not a folder"))
    assert project.lint() == expected


def test_no_cache_writes_nothing(folder):
    folder.write({"a.md": TYPO}).lint("--no-cache")
    assert not (folder.path.parent / "cache").exists()


def many_files(folder):
    count = 3 * workers.BYTES_PER_PROCESS // workers.FILE_BYTES
    pages = {f"{n}.md": [TYPO, SLIP, "Fine.\n"][min(n % 100, 2)] for n in range(count)}
    return folder.write({**pages, "c.py": NAME, "d.py": NAME})


def test_any_number_of_processes_finds_the_same(folder):
    expected = many_files(folder).lint("--format", "json", "--no-cache", "-j1").out
    assert "seperate" in expected
    for arguments in (["-j3"], ["-j2"]):
        assert folder.run(COMMAND, "--format", "json", *arguments).stdout == expected


def test_workers_that_are_spawned_find_the_same(folder, monkeypatch):
    monkeypatch.setattr(workers, "BYTES_PER_PROCESS", 1)
    folder.write({"a.md": TYPO, "b.md": SLIP, "c.py": NAME, "d.py": NAME, "e.md": TYPO})
    expected = folder.lint("--diff", "--no-cache", "-j1")
    monkeypatch.setattr(workers, "sys", type(sys)("sys"))
    workers.sys.platform = "win32"
    assert folder.lint("--diff", "--no-cache", "-j2") == expected
