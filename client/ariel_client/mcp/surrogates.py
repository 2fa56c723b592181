"""Lets a lone surrogate through, as JavaScript makes one by cutting a string inside an emoji.

JSON can spell it, but UTF-8 cannot, so pydantic and httpx refuse it. The standard library's json keeps it escaped.
"""

import json
import re
from typing import Any, cast

import httpx2
from mcp.types import (
    JSONRPCError,
    JSONRPCMessage,
    JSONRPCNotification,
    JSONRPCRequest,
    JSONRPCResponse,
    jsonrpc_message_adapter,
)
from pydantic import BaseModel, TypeAdapter, ValidationError

SURROGATE = re.compile("[\ud800-\udfff]")


def accept() -> None:
    """All of the SDK's transports parse with this one adapter, and none takes another."""
    jsonrpc_message_adapter.validate_json = _parse  # type: ignore[method-assign, assignment]


def _parse(text: str | bytes, **options: Any) -> JSONRPCMessage:
    try:
        return TypeAdapter.validate_json(jsonrpc_message_adapter, text, **options)
    except ValidationError as error:
        try:
            content = json.loads(text)
            if not _has_surrogate(content):
                raise error
        except (ValueError, RecursionError):
            raise error from None
        return jsonrpc_message_adapter.validate_python(content, **options)


class _Escaping(BaseModel):
    def model_dump(self, **options: Any) -> dict[str, Any]:
        options["mode"] = "python"
        return super().model_dump(**options)

    def model_dump_json(self, **options: Any) -> str:
        return json.dumps(self.model_dump(**options))


_ESCAPING: dict[type, type[BaseModel]] = {
    kind: type(kind.__name__, (_Escaping, kind), {})
    for kind in (JSONRPCRequest, JSONRPCNotification, JSONRPCResponse, JSONRPCError)
}


def sendable(message: JSONRPCMessage) -> JSONRPCMessage:
    if not _has_surrogate(message.model_dump()):
        return message
    return cast(JSONRPCMessage, _ESCAPING[type(message)].model_construct(message.model_fields_set, **dict(message)))


class HttpClient(httpx2.AsyncClient):
    def build_request(self, *arguments: Any, **options: Any) -> httpx2.Request:
        if _has_surrogate(options.get("json")):
            options["content"] = json.dumps(options.pop("json"))
            options["headers"] = httpx2.Headers(options.get("headers"))
            options["headers"]["Content-Type"] = "application/json"
        return super().build_request(*arguments, **options)


def replaced(content: Any) -> Any:
    """For headers, which must be UTF-8. JavaScript's own encoder gives the same replacement character."""
    return json.loads(SURROGATE.sub("\ufffd", json.dumps(content, ensure_ascii=False)))


def _has_surrogate(content: object) -> bool:
    return SURROGATE.search(json.dumps(content, ensure_ascii=False)) is not None
