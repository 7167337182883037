import pytest

from lsp.editor import Editor


@pytest.fixture(scope="package")
def servers():
    """One for each position encoding, shared because a start takes most of a test's time."""
    with Editor("utf-8") as utf8, Editor("utf-16") as utf16, Editor("utf-32", pull=True) as utf32:
        yield {editor.encoding: editor for editor in (utf8, utf16, utf32)}


@pytest.fixture
def editors(servers):
    yield servers
    for editor in servers.values():
        for uri in list(editor.texts):
            editor.close(uri)
        editor.published.clear()
        editor.client.messages.clear()
        editor.asked_edits.clear()
        editor.client.shown_documents.clear()


@pytest.fixture
def editor(editors):
    return editors["utf-16"]


@pytest.fixture
def puller(editors):
    return editors["utf-32"]


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "a project é"
    (folder / ".git").mkdir(parents=True)
    return folder
