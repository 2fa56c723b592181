"""The threads, events, documents and repositories that ids stand for, and what results have shown of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from ariel import limits
from ariel.audience.shapes import Keys, words
from ariel.records.checks import Category, Whose

Held = tuple[Category, str, Whose]

_ID_WORDS = {"id", "ids", "jid", "uid", "guid", "ts", "sha", "cursor"}
_THINGS = {"channel", "chat", "thread", "conversation", "repo", "repository"}  # Their names serve as ids.
# These hold many things, or are a part of one, so what is known of them says nothing of the thing at hand.
_NOT_THE_THING = {"drive", "team", "account", "user", "workspace", "calendar", "site", "tenant", "client", "request"}
_NOT_THE_THING |= {"worksheet", "sheet", "tab", "label", "destination", "ts", "sha", "cursor", "folder"}
_FOR_ANYONE = {"anonymous", "anyone", "public", "anyonewithlink", "anyone_with_link"}
_FOR_MANY = {"organization", "organisation", "domain", "workspace", "internal", "group"}
_REACH = {"scope", "visibility", "type", "access", "audience", "with", "privacy", "sharing"}
_REPOSITORY = re.compile(r"[\w.-]+/[\w.-]+")


class Id(NamedTuple):
    kind: str  # Such as "event".
    text: str


@dataclass
class Thing:
    people: list[str] = field(default_factory=list)
    senders: list[str] = field(default_factory=list)
    has_others: bool = False  # People whom Ariel cannot name see it too.
    is_public: bool = False
    holds: list[Held] = field(default_factory=list)
    is_read: bool = False  # Ariel has seen its content, and not only its title.

    def join(self, other: "Thing") -> Self:
        people = list(dict.fromkeys([*self.people, *other.people]))
        self.people, self.senders = (
            people[: limits.THING_PEOPLE],
            (other.senders or self.senders)[: limits.THING_PEOPLE],
        )
        self.has_others |= other.has_others or len(people) > limits.THING_PEOPLE
        self.is_public |= other.is_public
        self.holds = sorted({(category, name, whose) for category, name, whose in (*self.holds, *other.holds)})
        self.is_read |= other.is_read
        return self


def is_id(key: str) -> bool:
    return not _ID_WORDS.isdisjoint(words(key)[-1:])


def kind_of(keys: Keys) -> str | None:
    """Of the thing whose id is at these keys."""
    said = [word for word in words(keys[-1]) if word not in _ID_WORDS - _NOT_THE_THING]
    if not (is_id(keys[-1]) or (said and _THINGS.issuperset(said))):
        return None
    kind = said[-1] if said else "item"
    return None if kind in _NOT_THE_THING else kind


def ids_in(texts: Iterable[tuple[Keys, str]]) -> list[Id]:
    found = dict(texts := list(texts))
    owner = found.get(("owner",))
    ids = [Id(kind, text) for keys, text in texts if len(text) <= limits.TERM_CHARACTERS and (kind := kind_of(keys))]
    return [
        Id("repository", (f"{owner}/{text}" if owner else text).lower()) if kind.startswith("repo") else Id(kind, text)
        for kind, text in dict.fromkeys(ids)
    ][: limits.CHECK_RECIPIENTS]


def repository_named(key: str, text: str) -> str | None:
    is_its_name = words(key) in (["full", "name"], ["name", "with", "owner"], ["path", "with", "namespace"])
    return text.lower() if is_its_name and _REPOSITORY.fullmatch(text) else None


def reach_of(texts: Iterable[tuple[Keys, str]]) -> Thing:
    """What fields such as `visibility` and `private` say of who can see a thing."""
    thing = Thing()
    for keys, text in texts:
        said, value = [word for word in words(keys[-1]) if word != "is"], text.lower()
        is_reach = not _REACH.isdisjoint(said[-1:])
        thing.is_public |= (is_reach and value in _FOR_ANYONE) or (said == ["public"] and value == "true")
        thing.is_public |= keys in (("private",), ("isPrivate",)) and value == "false"
        thing.is_public |= said == ["public", "url"] or (said == ["link", "sharing"] and value not in ("off", "false"))
        thing.has_others |= is_reach and value in _FOR_MANY
    return thing
