"""What we expect of the importers is what typos, codespell and cspell really do."""

import re
from pathlib import Path

import pytest

import se_lint.config.peers
from lint_command import Folder
from peer_projects import PROJECTS

pytestmark = pytest.mark.e2e

COMMANDS = {
    "typos": ["typos", "--format", "brief"],
    "codespell": ["codespell"],
    "cspell": ["cspell", "--no-progress", "--no-summary"],
}


@pytest.mark.parametrize("project", PROJECTS.values(), ids=PROJECTS)
def test_the_real_checker_reports_these_lines(tmp_path, project):
    files = project.contents()
    lists_its_files = '"files"' in files.get("cspell.json", "")
    command = [*COMMANDS[project.tool], *project.arguments, *["."] * (not lists_its_files)]
    done = Folder(tmp_path).write(files).run(*command)
    places = re.findall(r"(?m)^(?:\./)?([\w/.-]+):(\d+)", done.stdout)
    # The checkers also find the words in their own configs.
    found = {f"{path}:{line}" for path, line in places if not path.endswith((".json", ".yaml", ".toml"))}
    assert sorted(found) == sorted(project.reported.split()), done.stdout + done.stderr


def test_the_table_of_file_types_is_that_of_typos(tmp_path):
    table = Path(se_lint.config.peers.__file__).with_name("typos-types.txt").read_text()
    assert table.partition("\n")[2] == Folder(tmp_path).run("typos", "--type-list").stdout
