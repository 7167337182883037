import random

import pytest

from lint_command import COMMAND, Folder

OLD, NEW = "Use a seperate folder.\n", "The enviroment is ready.\n"


def add_hook(git_folder, name, arguments):
    hook = Folder(git_folder).write({f"hooks/{name}": f"#!/bin/sh\n'{COMMAND}' --format line {arguments}\n"})
    (hook / f"hooks/{name}").chmod(0o755)


def with_submodule(folder):
    library = Folder(folder.path.parent / "library").write({"a.md": OLD}).commit()
    folder.write({"a.md": OLD}).commit()
    folder.git("-c", "protocol.file.allow=always", "submodule", "add", str(library.path), "lib")
    folder.commit()
    return Folder(folder / "lib")


def test_gitignore_hides_only_what_git_does_not_track(folder):
    folder.write({"out/kept.md": OLD, "gone.md": OLD}).commit()
    (folder / "gone.md").unlink()
    folder.write({".gitignore": "out/\n{a,b}.md\n", "out/new.md": OLD, "a.md": OLD, "{a,b}.md": OLD})
    folder.write(
        {"new/c.md": OLD, "new/out/c.md": OLD, "new/node_modules/c.md": OLD, "e.md": OLD, "f.md": OLD}
    )
    folder.write({".git/info/exclude": "e.md", ".ignore": "f.md"})
    assert folder.flagged() == ["a.md:1:seperate", "new/c.md:1:seperate", "out/kept.md:1:seperate"]
    assert folder.flagged("new") == ["new/c.md:1:seperate"]
    assert folder.flagged("new/out") == ["new/out/c.md:1:seperate"]


@pytest.mark.parametrize("room", [0, 8000])
def test_the_walk_lists_what_git_does_in_any_tree(folder, monkeypatch, room):
    monkeypatch.setattr("se_lint.project.git.MOST_ARGUMENT_CHARACTERS", room)
    chance = random.Random(room)
    paths = ["/".join(chance.choices(["a", "b", "[a]", ":c", "é"], k=chance.randrange(4))) for _ in range(80)]
    paths = [f"{path}/{chance.choice('xyz')}.md".lstrip("/") for path in paths]
    folder.write(dict.fromkeys(paths[:25], "")).commit().write(dict.fromkeys(paths[25:], ""))
    folder.write({".gitignore": "b/\nx.md\n", "a/.gitignore": "!x.md\ny.md\n"})
    expected = folder.git("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")[:-1]
    assert 25 < len(expected) < len(set(paths))
    assert sorted(folder.lint("--list-files").out.split()) == sorted(expected)


def test_each_repository_in_a_folder_has_its_own_ignores(folder):
    with_submodule(folder).write({".gitignore": "*.md", "b.md": OLD, "c.txt": OLD})
    folder.write({".gitignore": "*.txt"})
    assert folder.flagged() == ["a.md:1:seperate", "lib/a.md:1:seperate", "lib/c.txt:1:seperate"]


def test_without_git_it_says_that_tracked_files_may_be_skipped(folder, monkeypatch):
    folder.write({"a.md": OLD, "b.md": OLD}).commit().write({".gitignore": "b.md"})
    assert "git" not in folder.lint().err
    monkeypatch.setenv("PATH", "")
    assert folder.flagged() == ["a.md:1:seperate"]
    assert "cannot run git" in folder.lint().err
    (folder / ".gitignore").unlink()
    assert "git" not in folder.lint().err


def test_a_repository_s_config_runs_no_program(folder):
    folder.write({"a.md": OLD}).commit().git("config", "core.fsmonitor", "touch ran; false")
    assert folder.flagged("--changed-since", "HEAD") == []
    assert not (folder / "ran").exists()


@pytest.mark.parametrize("commit", [["-m", "Change"], ["-m", "Change", "b/a.md"]])
def test_changed_since_in_the_hook_of_a_linked_worktree(folder, commit):
    folder.write({"a/a.md": OLD, "b/a.md": OLD}).commit().git("worktree", "add", "../linked")
    add_hook(folder / ".git", "pre-commit", "--changed-since HEAD a/a.md b")
    linked = Folder(folder.path.parent / "linked").write({"b/a.md": OLD + NEW})
    linked.git("add", ".")
    refused = linked.run("git", "commit", *commit)
    assert refused.returncode == 1
    assert [line.partition(" ")[0] for line in refused.stderr.splitlines()] == ["b/a.md:2:5:", "Checked"]


def test_changed_since_with_paths_in_a_submodule_and_outside(folder):
    library = with_submodule(folder)
    start = folder.git("rev-parse", "HEAD").strip()
    library.write({"a.md": OLD + NEW}).commit()
    folder.write({"a.md": OLD + NEW})
    found = folder.flagged("--changed-since", start, "lib/a.md", "a.md")
    assert found == ["a.md:2:enviroment", "lib/a.md:2:enviroment"]


def test_changed_since_before_the_first_commit_and_with_odd_settings(folder, monkeypatch):
    folder.write({"a.md": OLD}).git("init")
    folder.git("add", ".")
    assert folder.flagged("--changed-since", "HEAD") == ["a.md:1:seperate"]
    folder.commit().write({"a.md": OLD + NEW, ".gitignore": "b.md", "b.md": OLD})
    monkeypatch.setenv("GIT_DIFF_OPTS", "-u3")
    found = folder.flagged("--changed-since", "HEAD", "a.md", "b.md")
    assert found == ["a.md:2:enviroment", "b.md:1:seperate"]


def test_changed_since_in_a_work_tree_that_only_the_environment_names(folder, monkeypatch):
    folder.write({"in/a.md": OLD}).commit().write({"in/a.md": OLD + NEW})
    (folder / ".git").rename(folder.path.parent / "store")
    assert "not a git repository" in folder.lint("--changed-since", "HEAD").err
    monkeypatch.setenv("GIT_DIR", "../store")
    monkeypatch.setenv("GIT_WORK_TREE", ".")
    assert folder.flagged("--changed-since", "HEAD", "in") == ["in/a.md:2:enviroment"]


def test_the_documented_base_of_a_pull_request_blames_only_its_own_lines(folder):
    folder.write({"a.md": "Fine.\n"}).commit().git("switch", "--create", "work")
    folder.write({"ours.md": NEW}).commit().git("switch", "main")
    folder.write({"theirs.md": OLD}).commit().git("switch", "--detach")
    folder.git("merge", "--no-edit", "work")
    assert folder.flagged("--changed-since", "main") == ["ours.md:1:enviroment"]


@pytest.mark.parametrize("place", ["main", "worktree", "submodule", "separate"])
def test_a_commit_message_has_the_settings_of_its_own_work_tree(folder, place):
    tree = with_submodule(folder) if place == "submodule" else folder.write({"a.md": ""}).commit()
    if place == "worktree":
        folder.git("worktree", "add", "../linked")
        tree = Folder(folder.path.parent / "linked")
    if place == "separate":
        folder.git("init", "--separate-git-dir", "../store")
    folder.write({"se-lint.toml": 'words = ["seperate"]'})
    tree.write({"se-lint.toml": 'words = ["enviroment"]', ".codespellrc": "[codespell]\nskip = .git"})
    add_hook(tree.path / tree.git("rev-parse", "--git-common-dir").strip(), "commit-msg", '"$1"')
    assert tree.run("git", "commit", "--allow-empty", "-m", NEW).returncode == 0
    assert "`seperate` should be" in tree.run("git", "commit", "--allow-empty", "-m", OLD).stderr
