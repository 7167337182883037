"""Where pygls needs help with the protocol."""

import json
from enum import EnumType
from types import SimpleNamespace
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest
from pygls.protocol import LanguageServerProtocol, default_converter

# A message's part as plain JSON values. A thousand of lsprotocol's diagnostics take 20 ms to make and write.
Json = dict[str, Any]


def plain(**members: Any) -> Any:
    """Stands in for an object of lsprotocol's. pygls writes it as it is, but would copy a dictionary."""
    return SimpleNamespace(**members)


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

    _is_ending = False

    def structure_message(self, data: Json) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._refuse(data["id"], error)
            raise

    def handle_message(self, message: Any) -> None:
        method = getattr(message, "method", None)
        if self._is_ending and method and hasattr(message, "id"):
            self._refuse(message.id, JsonRpcInvalidRequest("the server is shutting down"))
        else:
            self._is_ending |= method == types.SHUTDOWN
            super().handle_message(message)

    def _refuse(self, request: int | str, error: JsonRpcException) -> None:
        self.send_plainly(id=request, error={"code": error.code, "message": error.message})

    def send_plainly(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": self.VERSION, **message}, check_circular=False, separators=(",", ":"))
        if self.writer:
            self.writer.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
