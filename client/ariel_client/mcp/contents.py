"""Where a client's messages carry values to the server."""

from collections.abc import Collection
from typing import Any

from ariel_client import paths
from ariel_client.mcp.gate import Call
from ariel_client.mcp.routing import Schemas

NAMED = ("tools/call", "prompts/get")
BY_URI = ("resources/read", "resources/subscribe", "resources/unsubscribe")
# The protocol's own fields. Whatever else a client sends may carry its data, in any method.
_PROTOCOL = (
    "_meta", "protocolVersion", "capabilities", "clientInfo", "cursor", "level", "requestId", "requestState", "task",
    "taskId", "progressToken", "progress", "total", "roots", "action", "resultType",
)  # fmt: skip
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
    rest = {key: value for key, value in params.items() if not _is_the_protocols(key, value)}
    calls: list[Call] = []
    uris: list[Any] = []
    # Since 2026-07-28, the replies to a server's requests come with a request.
    if isinstance(rest.get("inputResponses"), dict):
        calls += [call for reply in rest.pop("inputResponses").values() if (call := reply_in(reply))]
    if method in NAMED:
        name, arguments = rest.pop("name"), rest.pop("arguments", None) or {}
        calls.append(
            Call(name, arguments, schemas.get(name, {}))
            if method == "tools/call"
            else Call(f"prompt {name}", arguments)
        )
    elif method in BY_URI and "uri" in rest:
        uris = [rest.pop("uri")]
    elif isinstance(wanted := rest.get("notifications"), dict) and isinstance(
        wanted.get("resourceSubscriptions", []), list
    ):
        uris = wanted.get("resourceSubscriptions", [])
        rest["notifications"] = {
            key: each for key, each in wanted.items() if key != "resourceSubscriptions" and each not in (True, False)
        }
    calls += [Call("read a resource", {"uri": uri}) for uri in uris if not (isinstance(uri, str) and uri in listed)]
    return [*calls, Call(method, rest)] if paths.carries_data(rest) else calls


def _is_the_protocols(key: str, value: object) -> bool:
    """None of its plain fields holds a sentence."""
    return key in _PROTOCOL and not (isinstance(value, str) and " " in value and key not in ("cursor", "requestState"))


def reply_in(reply: object) -> Call | None:
    """What a client's reply to a request of the server's carries: a form, or such as its model's words."""
    match reply:
        case {"action": _, "content": content, **others} if not others.keys() - _PROTOCOL:
            return (
                Call("fill in a form", content if isinstance(content, dict) else {"content": content})
                if content
                else None
            )
        case dict() if rest := {key: value for key, value in reply.items() if not _is_the_protocols(key, value)}:
            return Call("reply to the server", rest)
        case str() | list():
            return Call("reply to the server", {"reply": reply})
    return None
