"""A party: who receives the data, as far as Ariel can tell."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ariel.terms.meaning import EVERYONE
from ariel.terms.spellings import Spelling

# "name" means that the recipient was given as a role, such as "my dentist".
RoleSource = Literal["user", "integrator", "directory", "name"]


@dataclass(frozen=True, slots=True)
class Party:
    name: str  # The same for all its spellings, and for every user.
    title: str  # For people to read.
    identity: str  # The user's own party or the company that it belongs to, or else its name.
    surely: tuple[str, ...]  # What it lies within, from narrow to wide. An approval of one of these covers it.
    possibly: frozenset[str]  # What it may lie within. A refusal of one of these covers it.
    refused_as: str  # A refusal of it holds under this name too, which spellings that are not surely the same share.
    role: str | None = None
    role_source: RoleSource | None = None
    suggested_role: str | None = None  # By words in its name, which prove nothing.
    organisation: str | None = None
    host: str | None = None
    is_own: bool = False  # The user has given this very name or address to one of their parties.
    is_listed: bool = False  # It is, or belongs to, a company in the directory.
    spellings: frozenset[Spelling] = frozenset()
    without_contacts: "Party | None" = None  # Who it is to anyone else, if the user has contacts.


def only_a_name(name: str) -> Party:
    return Party(name, name, name, tuple(dict.fromkeys([name, EVERYONE])), frozenset([name, EVERYONE]), name)


@dataclass(frozen=True, slots=True)
class Contact:
    """What a user says of someone, as they typed it."""

    name: str
    also: tuple[str, ...] = ()
    role: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Contacts:
    """A user's parties under each of their names, with all the names that each has."""

    named: Mapping[str, tuple[Contact, tuple[str, ...]]] = field(default_factory=dict)


NO_CONTACTS = Contacts()
