"""What an operator means by the terms of a rule.

A refusal that misses a flow leaves it to inference and its guards. A rule has nothing behind it, so it is read widely.
"""

import re

from ariel.engine.coverage import Cover
from ariel.engine.norms import ANY_PURPOSE, EVERYONE, EVERYTHING, SENSITIVE, Norms, Vocabulary
from ariel.engine.purposes import read_by_words

_WILDCARDS = ("*", "any", "all")
_BETWEEN_MEMBERS = re.compile(r"[,;]|\s(?:and|or|&)\s", re.IGNORECASE)
_BEFORE_A_DOMAIN = re.compile(r"(?<![^\s,;/])(?:\*\.|\*?@)(?=[\w-]+\.\w)")


def data_meant(typed: str | None, norms: Norms) -> dict[str, Cover]:
    data_types = norms.data_types
    surely = [_as_data(name, data_types) for name in _members(_or_any(typed, EVERYTHING), data_types)]
    maybe = [part for name in surely for part in _telling_parts(name, data_types)]
    return dict.fromkeys(maybe, Cover.MAYBE) | dict.fromkeys(surely, Cover.SURELY)


def recipients_meant(typed: str | None, norms: Norms) -> list[str]:
    name = norms.parties.name(_BEFORE_A_DOMAIN.sub("", _or_any(typed, EVERYONE)))
    return [each.name for each in norms.parties.members(name)]


def purposes_meant(typed: str | None, norms: Norms) -> dict[str, Cover]:
    surely = _members(_or_any(typed, ANY_PURPOSE), norms.purposes)
    unknown = (name for name in surely if name not in norms.purposes.entries)
    maybe: list[str] = [risk for name in unknown for risk in read_by_words(name, norms).sure_risks]
    return dict.fromkeys(maybe, Cover.MAYBE) | dict.fromkeys(surely, Cover.SURELY)


def _or_any(typed: str | None, wildcard: str) -> str:
    return typed if typed and typed.strip().lower() not in _WILDCARDS else wildcard


def _members(typed: str, vocabulary: Vocabulary) -> list[str]:
    """The whole term, and each member if it is a list."""
    whole = vocabulary.name(typed)
    pieces = [] if whole in vocabulary.entries else _BETWEEN_MEMBERS.split(typed)
    return [whole, *(vocabulary.name(piece) for piece in pieces if piece.strip())]


def _as_data(name: str, data_types: Vocabulary) -> str:
    """A bare subject such as "health" is the category of "health data"."""
    longer = data_types.name(f"{name} data")
    return longer if name not in data_types.entries and data_types.read(longer).includes else name


def _telling_parts(name: str, data_types: Vocabulary) -> list[str]:
    """A part of sensitive data that is as sensitive may be all of it: a "card number" may be a credit card's."""
    data = data_types.read(name)
    level = max(data.level or 0, SENSITIVE)
    return [part for part in data.parts if (data_types.read(part).level or 0) >= level]
