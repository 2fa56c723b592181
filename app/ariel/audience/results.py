"""What a tool's result shows: the page that a browser is on, and the things that its ids stand for."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise
from typing import Any, NamedTuple

from ariel import limits
from ariel.audience.actions import Action
from ariel.audience.addressees import SENDER, named_in
from ariel.audience.shapes import EMAIL, parsed, singulars, texts, words
from ariel.audience.things import Thing, ids_in, is_id, reach_of, repository_named

_PAGE = re.compile(
    r"^\W{0,6}(?:page url|current url|url|(?:successfully )?navigated to)\W{1,4}(https?://[^\s\"']+)", re.I | re.M
)
_SELECTED = re.compile(r"^\W{0,3}\d+: .*?(https?://[^\s)]+).*\[selected\]", re.M)
_ROOT = re.compile(r'^uid=\S+ RootWebArea .*\burl="(https?://[^"]+)"', re.M)
_FIELD = re.compile(
    r'(?:uid=(\S+) )?\b(?:textbox|spinbutton|combobox|searchbox) "([^"\n]{0,100})"(?:[^\n]{0,80}?\[ref=(\w+))?'
)
_ITEM = re.compile(r"\n\s*\n|\n(?=- |\d+\. )")
_WITH_THE_LINK = re.compile(r"anyone (?:with the link|on the (?:internet|web))", re.IGNORECASE)
_ID = re.compile(r"\bj?id\W{1,4}([\w.:@=+/-]{4,200})", re.IGNORECASE)
_LINE = re.compile(r"^[\s*-]{0,8}([\w ]{2,30})\W{0,2}: *(.+)", re.MULTILINE)
_PEOPLE = {"from", "sender", "to", "cc", "recipient", "attendee", "member", "participant", "organizer", "owner"}
_PEOPLE |= {"permission", "granted", "shared", "collaborator", "guest"}
_CONTENT = {"body", "content", "text", "value", "message"}
_OF_METADATA = {"metadata", "info", "list", "search"}
_OF_ACCESS = {"permission", "member", "collaborator", "participant"}


class Shown(NamedTuple):
    """One thing in a result."""

    ids: list[str]
    thing: Thing
    text: str


def page_in(result: str, action: Action, arguments: Mapping[str, Any]) -> str | None:
    """The server's own line comes before any text of the page's."""
    is_browsing = action in ("browse", "fetch")
    lines = [_SELECTED.search(result), _ROOT.search(result), _PAGE.search(result) if is_browsing else None]
    if found := min(filter(None, lines), key=re.Match.start, default=None):
        return found[1].rstrip(".")
    if not is_browsing:
        return None
    return next(iter(named_in(texts(arguments), lambda *_: "", sends=False)["link"]), None)


def fields_in(result: str) -> dict[str, str]:
    """The label of each of a page's fields, by the reference with which a later call names it."""
    found = islice(_FIELD.finditer(result), limits.RESULT_THINGS)
    return {each[1] or each[3]: each[2] for each in found if each[1] or each[3]}


def shown_in(result: str, tool: str, action: Action, arguments: Mapping[str, Any]) -> list[Shown]:
    """The first is the whole result, which is about the things that the call named."""
    value = parsed(result)
    parts = list(islice(_in_text(result) if isinstance(value, str) else _objects(value, 0), limits.RESULT_THINGS))
    asked = [each.text for each in ids_in(texts(arguments))]
    is_of_access = not _OF_ACCESS.isdisjoint(singulars(tool))
    if action == "look up":
        whole = _thing(_lines(result) if isinstance(value, str) else {"all": value}, top=True)
        whole.is_read = not is_of_access and _OF_METADATA.isdisjoint(words(tool))
        whole.people = list(dict.fromkeys(EMAIL.findall(result))) if is_of_access else whole.people
        whole.is_public |= is_of_access and bool(_WITH_THE_LINK.search(result))
        # Those who wrote in a channel are not all who read it.
        whole.has_others |= len(parts) > 1 and not is_of_access and bool(whole.people)
        return [Shown(asked, whole, result), *parts]
    # What was written is now in the thing that it was written to, or in the one that was made.
    named = named_in(texts(arguments), lambda *_: "", sends=False)
    written = Thing([*named["main"], *named["copy"]], is_read=not asked)
    written.has_others = action == "hand on"  # Whoever had it before still has.
    written.join(reach_of(texts(arguments)))
    return [Shown(asked or (parts[0].ids if parts else []), written, json.dumps(arguments)), *parts]


def _objects(value: Any, depth: int) -> Iterator[Shown]:
    if isinstance(value, dict):
        plain = {
            key: str(each) for key, each in value.items() if isinstance(each, str | int) and not isinstance(each, bool)
        }
        ids = [text for key, text in plain.items() if is_id(key) and len(text) > 3]
        ids += filter(None, (repository_named(*each) for each in plain.items()))
        if ids:
            yield Shown(ids, _thing(value), json.dumps(value, ensure_ascii=False))
            return
    if isinstance(value, dict | list) and depth < limits.READ_DEPTH:
        for member in value.values() if isinstance(value, dict) else value:
            yield from _objects(member, depth + 1)


def _in_text(result: str) -> Iterator[Shown]:
    """Each id goes with its paragraph or item, or with its line where that has several."""
    for paragraph in _ITEM.split(result):
        found = list(_ID.finditer(paragraph))
        starts = [0, *(paragraph.rfind("\n", 0, each.start()) + 1 for each in found[1:]), len(paragraph)]
        for id, (start, end) in zip(found, pairwise(starts), strict=False):
            yield Shown([id[1].rstrip(".:")], _thing(_lines(paragraph[start:end])), paragraph[start:end])


def _lines(text: str) -> dict[str, list[str]]:
    lines: dict[str, list[str]] = {}
    for label, value in _LINE.findall(text):
        lines.setdefault(label, []).append(value.strip())
    return lines


def _thing(fields: Mapping[str, Any], *, top: bool = False) -> Thing:
    said = [(keys[1:] if top and keys[0] == "all" and keys[1:] else keys, text) for keys, text in texts(fields)]
    thing = reach_of(said)
    for keys, text in said:
        named = set[str]().union(*map(singulars, keys))
        thing.people += EMAIL.findall(text) if named & _PEOPLE else []
        thing.senders += EMAIL.findall(text) if named & SENDER else []
        thing.is_read |= singulars(keys[0]) <= _CONTENT
    return Thing().join(thing)
