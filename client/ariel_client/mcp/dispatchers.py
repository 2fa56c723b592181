"""Which tool a dispatcher will run. Ariel stores that, so text that is no name gets a stand-in that tells it apart."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ariel_client import digests
from ariel_client.mcp.schemas import Keys
from ariel_client.plain import DEEPEST

RUNNING = {"call", "run", "execute", "invoke", "use", "dispatch"}
TARGETS = (["tool"], ["tool", "name"], ["tool", "id"], ["tool", "slug"], ["function", "name"], ["server", "name"])
OPERATIONS = ("action", "operation", "method", "command", "function", "server")

_IDENTIFIER = re.compile(r"[A-Za-z][\w.:/-]{0,63}")
_MOST_DIGITS = 10  # Fewer than any card number has.


def targets(tool: str, arguments: Mapping[str, Any], declared: str | None) -> list[str]:
    """The tools that a dispatcher is told to run. Empty for any other tool."""
    found = []
    for keys, text in _texts(arguments):
        is_name = bool(_IDENTIFIER.fullmatch(text)) and _has_few_digits(text)
        if ".".join(keys) == declared if declared else names_a_tool(tool, keys):
            found.append(text if is_name else _stand_in(text))
        elif not declared and len(keys) == 1 and keys[0] in OPERATIONS and is_name:
            found.append(text)
    return sorted(set(found))


def names_a_tool(tool: str, keys: Keys) -> bool:
    said = set(words(tool))
    runs_tools = said & RUNNING and said & {"tool", "tools", "function", "action"}
    return words(keys[-1]) in TARGETS or bool(runs_tools and keys == ("name",))


def words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]


def _has_few_digits(text: str) -> bool:
    return sum(map(str.isdigit, text)) <= _MOST_DIGITS


def _stand_in(text: str) -> str:
    return f"unnamed tool {digests.of_call('tool', text)[:12]}"


def _texts(value: Any, keys: Keys = (), depth: int = 0) -> Iterator[tuple[Keys, str]]:
    """Each string and whole number. A dispatcher may take its target's arguments as JSON text."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if depth > DEEPEST:
        return
    if isinstance(value, Mapping):
        for key, member in value.items():
            yield from _texts(member, (*keys, key), depth + 1)
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, keys, depth + 1)
    elif isinstance(value, str | int) and not isinstance(value, bool) and value != "":
        yield keys, str(value)
