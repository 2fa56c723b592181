"""Edits JSON with comments in place, so that all else in the file stays as it was typed."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

_STRING, _COMMENT = r'"(?:[^"\\]|\\.)*+"', r"//[^\n]*+|/\*(?s:.*?)\*/"
_TOKEN = re.compile(rf"{_COMMENT}|({_STRING}|[{{}}\[\]:,]|[^\s{{}}\[\]:,/]+)")
_NOT_JSON = re.compile(rf"({_STRING})|{_COMMENT}|,(?=(?:\s|{_COMMENT})*+[}}\]])")


class _Member(NamedTuple):
    start: int  # Of its key.
    value: int
    end: int


def loads(text: str) -> Any:
    return json.loads(_NOT_JSON.sub(lambda found: found[1] or " ", text))


def is_empty(text: str) -> bool:
    return next(_tokens(text, 0), None) is None


def with_value(text: str, path: Sequence[str], value: Any) -> str:
    """A value of None removes the member."""
    start = next(_tokens(text, 0)).start()
    for depth, key in enumerate(path, 1):
        members = _members(text, start)
        if key not in members:
            for inner in reversed(path[depth:]):
                value = {inner: value}
            return _added(text, start, list(members.values()), key, value, depth)
        start = members[key].value
    member = members[path[-1]]
    if value is not None:
        return text[: member.value] + _written(value, len(path)) + text[member.end :]
    after = next(_tokens(text, member.end))
    before = [each.end for each in members.values() if each.end < member.start]
    if after[0] == "," or not before:
        return text[: member.start].rstrip(" ") + text[after.end() if after[0] == "," else member.end :]
    comma = next(_tokens(text, max(before)))
    return text[: comma.start()] + text[comma.end() : member.start].rstrip(" ") + text[member.end :]


def _added(text: str, start: int, members: list[_Member], key: str, value: Any, depth: int) -> str:
    """In first place, where no comment or comma of another member is in the way."""
    member = f"\n{'  ' * depth}{json.dumps(key)}: {_written(value, depth)}"
    return text[: start + 1] + member + ("," if members else f"\n{'  ' * (depth - 1)}") + text[start + 1 :]


def _written(value: Any, depth: int) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False).replace("\n", "\n" + "  " * depth)


def _members(text: str, start: int) -> dict[str, _Member]:
    """Of the object that opens here."""
    members: dict[str, _Member] = {}
    own: list[re.Match[str]] = []
    depth = 0
    for token in _tokens(text, start + 1):
        if depth == 0 and token[0] in (",", "}"):
            if own:
                members[json.loads(own[0][0])] = _Member(own[0].start(), own[2].start(), own[-1].end())
            if token[0] == "}":
                break
            own = []
        else:
            own.append(token)
            depth += (token[0] in ("{", "[")) - (token[0] in ("}", "]"))
    return members


def _tokens(text: str, start: int) -> Iterator[re.Match[str]]:
    return (token for token in _TOKEN.finditer(text, start) if token[1])
