"""Takes pieces out of a call's arguments."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ariel.reading.pieces import REMOVED, Path, Piece

_BEFORE_A_VALUE, _AFTER_A_VALUE = re.compile(r'(?:": ?|[\[,] ?)\s*$'), re.compile(r"\s*[,\]}]")


def trimmed(arguments: dict[str, Any], unwanted: Iterable[Piece]) -> dict[str, Any]:
    """Text gives way to "[removed]". Anything else is dropped, since text in its place would not fit its type."""
    at: dict[Path, list[Piece]] = defaultdict(list)
    for piece in unwanted:
        at[piece.path].append(piece)
    above = {path[:end] for path in at for end in range(len(path))}

    def kept(container: Any, path: Path) -> Any:
        members = {}
        for step, value in container.items() if isinstance(container, dict) else enumerate(container):
            pieces = at.get(here := (*path, step), [])
            if any(piece.place == "rest" for piece in pieces):
                break
            if not pieces:
                members[step] = kept(value, here) if here in above else value
            elif isinstance(value, str) and all(piece.place == "value" for piece in pieces):
                members[step] = _without(value, pieces)
        return members if isinstance(container, dict) else list(members.values())

    return dict(kept(arguments, ()))


def _without(text: str, pieces: list[Piece]) -> str:
    parts, done = [], 0
    for start, end in sorted((piece.start or 0, piece.end or len(text)) for piece in pieces):
        if start >= done:
            is_number = _is_a_number_in_json(text, start, end)
            parts += [text[done:start], f'"{REMOVED}"' if is_number else REMOVED]
        done = max(done, end)
    return "".join([*parts, text[done:]])


def _is_a_number_in_json(text: str, start: int, end: int) -> bool:
    """Outside every string, where bare words would not parse."""
    if not (
        text.startswith(("{", "["))
        and _AFTER_A_VALUE.match(text, end)
        and _BEFORE_A_VALUE.search(text, start - 20, start)
    ):
        return False
    return (text.count('"', 0, start) - text.count('\\"', 0, start)) % 2 == 0
