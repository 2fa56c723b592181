"""What every adapter is told: which guard each tool has, and whose data a run handles."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any
from uuid import uuid4

from ariel_client import Guard, NotAllowed, paths

_MAX_TICKETS = 1000


class Undeclared(NotAllowed):
    """Nobody has said what this tool sends, so there is nothing that Ariel could allow."""


class Roster:
    def __init__(
        self, guards: Mapping[str, Guard], unguarded: Collection[str], user_id: Callable[[Any], str] | None
    ) -> None:
        if isinstance(unguarded, str):
            raise TypeError("unguarded takes a list of tool names, not one string")
        if both := sorted(set(guards) & set(unguarded)):
            raise ValueError(f"These tools have a guard and are also listed as unguarded: {', '.join(both)}")
        self._guards: dict[str, Guard | None] = {**guards, **dict.fromkeys(unguarded)}
        self._user_id = user_id

    def guard_of(self, tool: str) -> Guard | None:
        """Gives None only for a tool that is listed as unguarded."""
        if tool not in self._guards:
            raise Undeclared(f"{tool} cannot run: it has no guard and is not listed as unguarded.")
        return self._guards[tool]

    def first_guarded(self, names: Iterable[str | None]) -> tuple[str, Guard] | None:
        return next(((name, guard) for name in names if name and (guard := self._guards.get(name))), None)

    def user_of(self, context: object) -> str | None:
        """Gives None, the client's own user, only if the adapter was not told how to find one."""
        if self._user_id is None:
            return None
        if not (user := self._user_id(context)):
            raise ValueError("user_id found no user in the run's context")
        return user


class Tickets:
    """A ticket makes two checks count as one call, once. A call id cannot: models and retries repeat it."""

    def __init__(self) -> None:
        self._kept: dict[object, str] = {}

    def keep(self, call: object, ticket: str) -> None:
        self._kept[call] = ticket
        # An abandoned call leaves its ticket behind. Losing one costs at most another question.
        for stale in list(self._kept)[:-_MAX_TICKETS]:
            self._kept.pop(stale, None)

    def take(self, call: object) -> str:
        """Gives a new ticket if none was kept."""
        return self._kept.pop(call, None) or uuid4().hex


def filled_in(guard: Guard, names: Collection[str]) -> dict[str, Any]:
    """Stand-ins for what `sends` declares in these arguments, which the framework fills in after the check.

    True counts as data, and can name no recipient.
    """
    stand_ins: dict[str, Any] = {}
    for name in names:
        if rests := paths.below(guard.sends, name):
            stand_ins[name] = True if "" in rests else [_nested(rest) for rest in rests]
    return stand_ins


def _nested(path: str) -> dict[str, Any]:
    key, _, rest = path.partition(".")
    return {key: _nested(rest) if rest else True}


def with_defaults(arguments: Mapping[str, Any], properties: Mapping[str, Any]) -> dict[str, Any]:
    """The tool's body also gets the defaults in its JSON schema, and they are sent like any other value."""
    defaults = {
        name: each["default"] for name, each in properties.items() if isinstance(each, dict) and "default" in each
    }
    return {**defaults, **arguments}
