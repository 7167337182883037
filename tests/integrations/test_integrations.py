import json
import os
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from lint_command import Folder

pytestmark = pytest.mark.e2e

CHECKOUT = Path(__file__).parents[2]
TYPO = "Use a seperate folder.\n"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What is in the work tree, committed or not, as a repository that others can name."""
    copy = tmp_path_factory.mktemp("se-lint")
    for name in ("server", "builder"):
        shutil.copytree(CHECKOUT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "action.yml", ".pre-commit-hooks.yaml"):
        shutil.copy(CHECKOUT / name, copy)
    return Folder(copy).commit()


def test_hooks_stop_a_commit_and_fix_only_when_asked(repository, tmp_path):
    hooks = [{"id": "se-lint"}, {"id": "se-lint-commit-msg"}, {"id": "se-lint-fix", "stages": ["manual"]}]
    source = {
        "repo": str(repository.path),
        "rev": repository.git("rev-parse", "HEAD").strip(),
        "hooks": hooks,
    }
    project = Folder(tmp_path / "project").write({".pre-commit-config.yaml": yaml.dump({"repos": [source]})})
    project.commit().write({"a.md": TYPO}).git("add", "a.md")
    env = {"PRE_COMMIT_HOME": str(tmp_path / "hooks")}
    assert (
        project.run("pre-commit", "install", "-t", "pre-commit", "-t", "commit-msg", env=env).returncode == 0
    )

    refused = project.run("git", "commit", "-m", "Add a page", env=env)
    assert refused.returncode == 1
    assert "a.md:1:7: error: `seperate` should be `separate`" in refused.stderr
    assert (project / "a.md").read_text() == TYPO

    project.run("pre-commit", "run", "se-lint-fix", "--hook-stage", "manual", env=env)
    assert (project / "a.md").read_text() == "Use a separate folder.\n"

    refused = project.run("git", "commit", "-am", "Describe the enviroment", env=env)
    assert refused.returncode == 1
    assert "`enviroment` should be `environment`" in refused.stderr
    assert project.run("git", "commit", "-am", "Describe the environment", env=env).returncode == 0


@pytest.mark.parametrize(("key", "status"), [("changed-since", 0), ("no-such-input", 1)])
def test_actionlint_reads_the_action(tmp_path, key, status):
    step = {"uses": "./se-lint", "with": {"paths": "docs", key: "origin/main"}}
    workflow = {"on": "push", "jobs": {"spelling": {"runs-on": "ubuntu-latest", "steps": [step]}}}
    files = {
        "se-lint/action.yml": (CHECKOUT / "action.yml").read_text(),
        ".github/workflows/a.yml": yaml.dump(workflow),
    }
    done = Folder(tmp_path).write(files).commit().run("actionlint")
    assert done.returncode == status, done.stdout


def test_the_steps_of_the_action_annotate_a_pull_request_s_own_lines(repository, tmp_path):
    project = Folder(tmp_path / "project").write({"my docs/a.md": TYPO, "b.md": "Fine.\n"}).commit()
    stale_base = project.git("rev-parse", "HEAD").strip()
    project.git("switch", "--create", "work")
    project.write({"my docs/a.md": TYPO + "The build is availabe.\n", "b.md": TYPO}).commit()
    project.git("switch", "main")
    project.write({"my docs/theirs.md": TYPO}).commit().git("merge", "--no-edit", "work")
    env = {"RUNNER_TEMP": str(tmp_path), "GITHUB_ACTION_PATH": str(repository.path), "PYTHON": sys.executable}
    env |= {"GITHUB_SHA": project.git("rev-parse", "HEAD").strip(), "PULL_REQUEST_BASE": stale_base}
    env |= {"PATHS": "my docs\n", "CHANGED_SINCE": stale_base, "ARGS": "--select misspelling"}
    env |= {"GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    steps = yaml.safe_load((CHECKOUT / "action.yml").read_text())["runs"]["steps"]
    scripts = [step["run"] for step in steps if "run" in step]
    for script in scripts:
        assert project.run("shellcheck", "--shell=bash", "-", input=script).stdout == ""
    install, check = (project.run("bash", "-eo", "pipefail", "-c", script, env=env) for script in scripts)
    assert install.returncode == 0, install.stderr
    assert check.returncode == 1
    (annotation,) = check.stdout.splitlines()
    assert annotation.startswith("::error file=my docs/a.md,line=2,")
    assert "`my docs/a.md:2:14`" in (tmp_path / "summary").read_text()


@pytest.mark.parametrize("arguments", [["a b.md", "c.py"], ["clean.md"], ["--report-unused"]])
def test_sarif_follows_its_schema(tmp_path, arguments):
    import jsonschema

    project = Folder(tmp_path).write(
        {
            "a b.md": TYPO + "We host it on Github.\n",
            "c.py": "def count_recieved(): pass\n",
            "clean.md": "Fine.\n",
            "se-lint.toml": 'words = ["unneeded"]',
        }
    )
    log = json.loads(project.lint("--format", "sarif", *arguments).out)
    jsonschema.validate(log, json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text()))
    assert bool(log["runs"][0]["results"]) == (arguments != ["clean.md"])
