"""The editor at the other end: what it can do, what its user has set, and messages to that user."""

import os
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from se_lint.errors import SeLintError
from se_lint.lsp.documents import uri_of

SEVERITIES = {severity.name.lower(): severity.value for severity in types.DiagnosticSeverity}


class EditorSettings(NamedTuple):
    """Everything that changes findings is in the project's config instead."""

    hover: bool = True
    hover_names: bool = False
    completion: bool = True
    # Editors show anything stronger as they do a compiler's complaint, and colour the file for it.
    max_severity: str = "information"
    # Milliseconds from the last letter typed to the check, so that half a word is not underlined.
    delay: int = 200
    push_diagnostics: bool = False

    def updated(self, values: Any) -> "EditorSettings":
        """With the values that a client sent, whose keys are in camel case. Other keys are passed over."""
        if not isinstance(values, dict):
            return self
        changes: dict[str, Any] = {}
        for field, current in self._asdict().items():
            first, *rest = field.split("_")
            key = first + "".join(map(str.capitalize, rest))
            changes[field] = value = values.get(key, current)
            if type(value) is not type(current) or (isinstance(value, str) and value not in SEVERITIES):
                raise SeLintError(f"the editor's setting {key} cannot be {value!r}")
        return EditorSettings(**changes)


def with_quotes(message: str) -> str:
    """Editors show a message as plain text, where backticks would stay as they are."""
    return message.replace("`", '"')


class Client:
    def __init__(self, server: LanguageServer) -> None:
        self.settings = EditorSettings()
        self.encoding = "utf-16"
        self._server = server
        self._complaints: dict[object, str] = {}
        self._logged: set[str] = set()

    def supports(self, capability: str) -> Any:
        """The capability at a dotted path, or None."""
        value: Any = self._server.client_capabilities
        for name in capability.split("."):
            value = getattr(value, name, None)
        return value

    def configure(self, values: Any) -> None:
        try:
            self.settings = self.settings.updated(values)
        except SeLintError as error:
            self.complain(EditorSettings, str(error))

    def show(self, text: str, level: types.MessageType = types.MessageType.Error) -> None:
        self._server.window_show_message(types.ShowMessageParams(level, _for_user(text)))

    def offer_to_open(self, text: str, path: str, line: int) -> None:
        if not self.supports("window.show_document.support"):
            return self.show(text)

        def answered(choice: types.MessageActionItem | None) -> None:
            if choice:
                at = types.Position(line, 0)
                place = types.ShowDocumentParams(uri_of(path), take_focus=True, selection=types.Range(at, at))
                self._server.window_show_document(place)

        button = types.MessageActionItem(f"Open {os.path.basename(path)}")
        question = types.ShowMessageRequestParams(types.MessageType.Error, _for_user(text), [button])
        self._server.window_show_message_request(question, answered)

    def complain(self, subject: object, text: str) -> None:
        """Tells of a trouble once, however many files and checks run into it."""
        if text not in self._complaints.values():
            self.show(text)
        self._complaints[subject] = text

    def resolve(self, subject: object) -> None:
        """If the subject's trouble comes back, it is shown again."""
        self._complaints.pop(subject, None)

    def log_once(self, text: str) -> None:
        if text not in self._logged:
            self._logged.add(text)
            self._server.window_log_message(types.LogMessageParams(types.MessageType.Info, text))


def _for_user(text: str) -> str:
    # The text may quote a config, and VS Code would make a button of [label](command:...).
    return "se-lint: " + with_quotes(text).replace("](", "] (")
