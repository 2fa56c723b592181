"""Who receives a call's data, where its arguments say so."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ariel_client import paths
from ariel_client.errors import Refused
from ariel_client.values import TERM_CHARACTERS, is_term

# The members of an object such as {"emailAddress": {"address": "sam@example.com", "name": "Sam"}}.
_ADDRESS_KEY = re.compile(r"(e-?)?mail_?(address)?|address|phone_?(number)?|url|uri|handle|user_?name", re.IGNORECASE)
_NAME_KEY = re.compile(r"((display|full|first|last)_?)?name", re.IGNORECASE)
EMAIL = re.compile(r"[^\s@<>,;:\"]{1,64}@[\w-]+(?:\.[\w-]+)+")
_URL = re.compile(r"([a-z][a-z0-9+.-]*://)(?:[^/\\?#]*@)?([^/\\?#\s]+)([^?#]*)", re.IGNORECASE)


@dataclass(frozen=True)
class Argument:
    """Takes the recipients from the argument or path of this name, or from each of several."""

    name: str | Sequence[str]

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            object.__setattr__(self, "name", tuple(self.name))
        if not self.paths or not all(isinstance(path, str) and path for path in self.paths):
            raise ValueError("Argument takes the name of an argument, or a list of names")

    @property
    def paths(self) -> Sequence[str]:
        return (self.name,) if isinstance(self.name, str) else self.name


def take(argument: Argument, values: dict[str, Any]) -> tuple[list[str], dict[str, Any]]:
    """The recipients, and the values without them. One that is unusable refuses the call: it must not be skipped."""
    found: list[Any] = []
    rest = paths.replace(
        values, argument.paths, lambda value: _take(value, found) if paths.carries_data(value) else None
    )
    recipients = [_shortened(each) if isinstance(each, str) else each for each in found]
    if not recipients or not all(map(is_term, recipients)):
        raise Refused(
            f"Nothing was sent: the argument {' or '.join(argument.paths)} must name who receives the data, as a line "
            f"of text of at most {TERM_CHARACTERS} characters, an object with an address, or a list of those."
        )
    return list(dict.fromkeys(recipients)), rest


def _take(value: Any, found: list[Any]) -> Any:
    """Moves the recipients to `found`, and returns what else the value holds."""
    if isinstance(value, list):
        return [rest for item in value if (rest := _take(item, found))]
    if isinstance(value, dict):
        before = len(found)
        rest = _take_addresses(value, found)
        if len(found) == before:
            found.append(None)
        return rest
    found.append(value)
    return None


def _take_addresses(party: dict[str, Any], found: list[Any]) -> dict[str, Any]:
    rest = {}
    for key, member in party.items():
        if isinstance(member, dict):
            if inner := _take_addresses(member, found):
                rest[key] = inner
        elif _ADDRESS_KEY.fullmatch(key) or (isinstance(member, str) and EMAIL.fullmatch(member)):
            if paths.carries_data(member) and (inner := _take(member, found)):
                rest[key] = inner
        elif not (_NAME_KEY.fullmatch(key) and isinstance(member, str | None)):
            rest[key] = member
    return rest


def _shortened(recipient: str) -> str:
    """Ariel knows a URL without its query, so one that is too long for it loses that, and then its path."""
    if len(recipient) <= TERM_CHARACTERS or re.search(r"\s", recipient) or not (url := _URL.match(recipient)):
        return recipient
    return whole if len(whole := "".join(url.groups())) <= TERM_CHARACTERS else url[1] + url[2]
