import pytest

from se_lint.thesaurus.file import Thesaurus
from team_thesaurus import write_thesaurus


@pytest.fixture(scope="session")
def team_file(tmp_path_factory):
    return write_thesaurus(tmp_path_factory.mktemp("team") / "team.thesaurus")


@pytest.fixture(scope="session")
def team(team_file):
    return Thesaurus([team_file])
