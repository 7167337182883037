"""Two changes to how pygls reads and writes messages."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol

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
