"""The HTTP headers that repeat parts of a message. A client on stdio sends none, so the proxy adds them."""

from collections.abc import Mapping
from typing import Any

from mcp.shared import inbound
from mcp.types import PROTOCOL_VERSION_META_KEY, JSONRPCMessage, JSONRPCRequest

Schemas = Mapping[str, Mapping[str, Any]]

# The Python SDK's table lacks the methods of the extensions, which the TypeScript SDK's servers check too.
NAMED_BY = {
    **inbound.NAME_BEARING_METHODS,
    **dict.fromkeys(("tasks/get", "tasks/update", "tasks/cancel"), "taskId"),
    **dict.fromkeys(("events/poll", "events/stream", "events/subscribe", "events/unsubscribe"), "name"),
}


def headers(message: JSONRPCMessage, agreed: str | None, schemas: Schemas) -> dict[str, str]:
    """`agreed` is the revision of the handshake. Since 2026-07-28 there is none, and each request names its own."""
    params = getattr(message, "params", None) or {}
    meta = params.get("_meta")
    revision = meta.get(PROTOCOL_VERSION_META_KEY) if isinstance(meta, dict) else None
    if not isinstance(message, JSONRPCRequest) or not isinstance(revision, str):
        return {inbound.MCP_PROTOCOL_VERSION_HEADER: inbound.encode_header_value(agreed)} if agreed else {}

    values = {inbound.MCP_PROTOCOL_VERSION_HEADER: revision, inbound.MCP_METHOD_HEADER: message.method}
    if isinstance(name := params.get(NAMED_BY.get(message.method, "")), str):
        values[inbound.MCP_NAME_HEADER] = name
    found = {header: inbound.encode_header_value(value) for header, value in values.items()}
    if message.method == "tools/call":
        schema = schemas.get(params["name"], {})
        if inbound.find_invalid_x_mcp_header(schema) is None:
            arguments = params.get("arguments") or {}
            found |= inbound.mcp_param_headers(inbound.x_mcp_header_map(schema), arguments)
    return found
