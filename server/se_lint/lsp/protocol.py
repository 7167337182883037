"""Where pygls needs help with the protocol. Only this module touches what pygls keeps to its subclasses."""

from enum import EnumType
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest
from pygls.protocol import LanguageServerProtocol, default_converter

# A message's part as plain JSON values. A thousand of lsprotocol's diagnostics take 20 ms to make and write.
Json = dict[str, Any]


def tolerant_converter() -> Converter:
    """A newer client may send values that an enumeration lacks, and they must not fail the message."""

    def member_or_value(value: Any, enumeration: Any) -> Any:
        return next((member for member in enumeration if member.value == value), value)

    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    for each in vars(types).values():
        if isinstance(each, EnumType):
            converter.register_structure_hook(each, member_or_value)
    return converter


class Protocol(LanguageServerProtocol):
    """pygls answers no request that it cannot read, nor any after `shutdown`, and the client would wait."""

    def structure_message(self, data: Json) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    def handle_message(self, message: Any) -> None:
        if self._shutdown and hasattr(message, "id") and hasattr(message, "method"):
            refusal = JsonRpcInvalidRequest("the server is shutting down")
            self._send_response(message.id, error=refusal.to_response_error())
        else:
            super().handle_message(message)

    def notify_plainly(self, method: str, params: Json) -> None:
        self._send_data({"jsonrpc": self.VERSION, "method": method, "params": params})

    def typed_diagnostic(self, diagnostic: Json) -> types.Diagnostic:
        return self._converter.structure(diagnostic, types.Diagnostic)
