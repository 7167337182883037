import pytest

from lint_command import Folder


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "SE_LINT_DEBUG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SE_LINT_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "project").mkdir()
    return Folder(tmp_path / "project")
