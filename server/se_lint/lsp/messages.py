"""Tells the user of a trouble once, however many files and checks run into it."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer


class Messages:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._troubles: dict[object, str] = {}
        self._noted: set[str] = set()

    def show(self, text: str, level: types.MessageType = types.MessageType.Error) -> None:
        # The text may quote a config, and VS Code would make a button of [label](command:...).
        message = "se-lint: " + text.replace("](", "] (")
        self._server.window_show_message(types.ShowMessageParams(level, message))

    def complain(self, subject: object, text: str) -> None:
        if text not in self._troubles.values():
            self.show(text)
        self._troubles[subject] = text

    def resolve(self, subject: object) -> None:
        """If the subject's trouble comes back, it is shown again."""
        self._troubles.pop(subject, None)

    def note(self, text: str) -> None:
        """For the log only."""
        if text not in self._noted:
            self._noted.add(text)
            self._server.window_log_message(types.LogMessageParams(types.MessageType.Info, text))
