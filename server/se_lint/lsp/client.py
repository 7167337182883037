"""What is particular to talking to a client: the wire, messages to the user, and the editor's settings."""

from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from se_lint.errors import SeLintError

# A message's part as plain JSON values. A thousand of lsprotocol's diagnostics take 20 ms to make and write.
Json = dict[str, Any]


class Protocol(LanguageServerProtocol):
    def structure_message(self, data: Json) -> Any:
        """pygls never answers a request that it cannot read, which would leave the client waiting."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    def notify_plainly(self, method: str, params: Json) -> None:
        self._send_data({"jsonrpc": self.VERSION, "method": method, "params": params})

    def typed_diagnostic(self, diagnostic: Json) -> types.Diagnostic:
        return self._converter.structure(diagnostic, types.Diagnostic)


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


SEVERITIES = {severity.name.lower(): severity.value for severity in types.DiagnosticSeverity}


class EditorSettings(NamedTuple):
    hover: bool = True
    completion: bool = True
    max_severity: str = "error"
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
