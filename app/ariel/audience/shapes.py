"""The words of names, and the texts within a value."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ariel import limits

Keys = tuple[str, ...]

EMAIL = re.compile(r"(?<![\w.+%'-])[\w.+%'-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name[: limits.TERM_CHARACTERS])]


def singulars(name: str) -> set[str]:
    return {word if word.endswith("ss") else word.removesuffix("s") for word in words(name)}


def parsed(value: Any) -> Any:
    """A tool may take or give its values as JSON text."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def texts(value: Any, keys: Keys = (), *, in_json: bool = True, depth: int = 0) -> Iterator[tuple[Keys, str]]:
    """Each string, flag and whole number, by the keys that lead to it."""
    value = parsed(value) if in_json else value
    if depth > limits.READ_DEPTH:
        return
    if isinstance(value, Mapping):
        # A mail's headers may be a list of names and values.
        if str(header := value.get("name")).lower() in ("from", "to", "cc", "bcc") and "value" in value:
            yield from texts(value["value"], (*keys, str(header)), depth=depth + 1)
        for key, member in value.items():
            yield from texts(member, (*keys, key), in_json=in_json, depth=depth + 1)
    elif isinstance(value, list):
        for item in value:
            yield from texts(item, keys, in_json=in_json, depth=depth + 1)
    elif isinstance(value, str | int) and value != "" and keys:
        yield keys, str(value)
