"""A document that the editor has open: a file, a draft without a name, or a notebook's cell."""

import os
from urllib.parse import unquote

from lsprotocol import types
from pygls.uris import to_fs_path

from se_lint.lsp.analysis import Analysis
from se_lint.lsp.buffer import Buffer
from se_lint.spelling.vocabulary import FileWords
from se_lint.text.filetypes import file_type_of, file_type_of_language

# A draft takes the settings that a file of this name would have in a workspace folder.
DRAFT_NAME = "(untitled)"


def path_of(uri: str) -> str | None:
    path = to_fs_path(uri)
    return os.path.abspath(path) if path else None


def _folder_of_draft(uri: str, folders: list[str]) -> str:
    """The folder that the URI names, as that of VS Code's commit box does in its query; else the first."""
    named = unquote(unquote(uri)).replace("/", os.sep) + os.sep
    fallback = folders[0] if folders else os.path.expanduser("~")
    return max((folder for folder in folders if os.path.join(folder, "") in named), key=len, default=fallback)


def place_of(uri: str, folders: list[str]) -> tuple[str, str | None]:
    """The path that stands for the document, and the innermost workspace folder that holds it."""
    path = path_of(uri) or os.path.join(_folder_of_draft(uri, folders), DRAFT_NAME)
    holding = (folder for folder in folders if path.startswith(os.path.join(folder, "")))
    return path, max(holding, key=len, default=None)


class OpenFile:
    def __init__(self, item: types.TextDocumentItem, encoding: str, notebook_uri: str | None = None) -> None:
        self.uri = item.uri
        self.version = item.version
        self.notebook_uri = notebook_uri
        self.buffer = Buffer(item.text, encoding)
        self.analysis = Analysis()
        # The words that it last put into its project's vocabulary.
        self.counted: FileWords = ()
        self._language = getattr(item.language_id, "value", item.language_id)

    def file_type(self, in_project: bool) -> str:
        """A project's file has the type that CI gives it, whatever the editor takes it for."""
        by_language = file_type_of_language(self._language)
        path = path_of(self.uri)
        if path is None or self.notebook_uri:
            return by_language or "text"
        by_name = file_type_of(path, self.buffer.text)
        return by_language if by_language and by_name == "unknown" and not in_project else by_name
