"""Where a client's messages carry values to the server."""

from collections.abc import Collection
from typing import Any

from ariel_client.mcp.gate import Call
from ariel_client.mcp.routing import Schemas

NAMED = ("tools/call", "prompts/get")
BY_URI = ("resources/read", "resources/subscribe", "resources/unsubscribe")
READ = (*NAMED, *BY_URI, "subscriptions/listen", "tasks/update")
_KEYS = ("name", "arguments", "uri", "notifications", "inputResponses")


def fault_in(method: str, params: dict[str, Any]) -> str | None:
    """What makes a request impossible to check."""
    name, arguments = params.get("name"), params.get("arguments")
    if method in NAMED and not (isinstance(name, str) and isinstance(arguments, dict | None)):
        return "A call needs a name, and an object as its arguments."
    if misspelt := next(filter(None, (meant(key, _KEYS) for key in params.keys() - _KEYS)), None):
        return f"The key is spelled {misspelt}."
    return None


def meant(word: str, names: Collection[str]) -> str | None:
    """The name that a server could take this word for. Some, such as those with Go's JSON decoder, ignore case."""
    return next((name for name in names if name.casefold() == word.strip().casefold()), None)


def calls_in(method: str, params: dict[str, Any], schemas: Schemas, listed: Collection[str]) -> list[Call]:
    """`listed` holds the URIs that the server itself gave, which can tell it nothing."""
    if method == "tools/call":
        return [Call(params["name"], params.get("arguments") or {}, schemas.get(params["name"], {}))]
    if method == "prompts/get":
        return [Call(f"prompt {params['name']}", params.get("arguments") or {})]
    match params:
        case {"uri": uri} if method in BY_URI:
            uris = [uri]
        case {"notifications": {"resourceSubscriptions": list(uris)}}:
            pass
        case _:
            uris = []
    return [Call("read a resource", {"uri": uri}) for uri in uris if not (isinstance(uri, str) and uri in listed)]


def replies_in(params: dict[str, Any]) -> list[Call]:
    """Since 2026-07-28, the replies to a server's forms come with a request."""
    replies = params.get("inputResponses")
    return [call for reply in replies.values() if (call := form_in(reply))] if isinstance(replies, dict) else []


def form_in(reply: object) -> Call | None:
    match reply:
        case {"action": _, "content": content} if content:
            return Call("fill in a form", content if isinstance(content, dict) else {"content": content})
    return None
