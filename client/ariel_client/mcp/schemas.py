"""Reads a tool's input schema, which comes from the server and may be anything."""

from collections import deque
from collections.abc import Mapping
from typing import Any

Keys = tuple[str, ...]

# A schema can refer to itself.
DEEPEST = 4
MOST_STEPS = 2000


def arguments_of(schema: Mapping[str, Any]) -> list[str]:
    properties = schema.get("properties")
    return list(properties) if isinstance(properties, dict) else []


def fields_of(schema: Mapping[str, Any]) -> dict[Keys, Mapping[str, Any]]:
    """The schema of each value that has no members, by the keys that lead to it. Lists are passed through."""
    fields: dict[Keys, Mapping[str, Any]] = {}
    waiting: deque[tuple[Keys, Any]] = deque([((), schema)])
    for _ in range(MOST_STEPS):
        if not waiting:
            break
        keys, node = waiting.popleft()
        if not isinstance(node, Mapping) or node.get("type") == "null" or len(keys) > DEEPEST:
            continue
        inner = [((*keys, name), node["properties"][name]) for name in arguments_of(node)]
        inner += [(keys, each) for each in _alternatives(node, schema)]
        waiting += inner
        if keys and not inner:
            fields[keys] = {**fields[keys], **node, "type": None} if keys in fields else node
    return fields


def _alternatives(node: Mapping[str, Any], root: Mapping[str, Any]) -> list[Any]:
    found = [each for word in ("anyOf", "oneOf", "allOf") if isinstance(node.get(word), list) for each in node[word]]
    if "items" in node:
        found.append(node["items"])
    if isinstance(reference := node.get("$ref"), str) and reference.startswith("#/"):
        target: Any = root
        for key in reference.split("/")[1:]:
            target = target.get(key) if isinstance(target, Mapping) else None
        found.append(target)
    return found
