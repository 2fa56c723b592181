"""Paths into a call's arguments, as Ariel reads them: `attendees.phone`.

A path passes through lists, `*` stands for any one key, and a path takes in all that lies below it.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any


def carries_data(value: object) -> bool:
    """Zero and False say something. None and what is empty do not."""
    return value is not None and not (isinstance(value, str | list | dict) and len(value) == 0)


def below(paths: Iterable[str], key: str) -> list[str]:
    """What is left of each path that leads through this key. A key may itself hold dots."""
    return [path[len(step) + 1 :] for path in paths for step in {key, "*"} if f"{path}.".startswith(f"{step}.")]


def values_at(value: Any, path: str) -> Iterator[Any]:
    if not path:
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from values_at(item, path)
    elif isinstance(value, dict):
        for key, member in value.items():
            for rest in below([path], key):
                yield from values_at(member, rest)


def replace(value: Any, paths: Collection[str], new: Callable[[Any], Any]) -> Any:
    """A copy with `new(value)` at these paths. A member that this leaves empty is dropped."""
    if "" in paths:
        return new(value)
    if isinstance(value, list):
        return [each for item in value if carries_data(each := replace(item, paths, new))]
    if not isinstance(value, dict):
        return value
    kept = {}
    for key, member in value.items():
        if not (rests := below(paths, key)) or carries_data(member := replace(member, rests, new)):
            kept[key] = member
    return kept
