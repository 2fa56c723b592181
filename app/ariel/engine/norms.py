"""The norms: what is generally known of a term, whoever the user is."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from ariel.engine.flow import Flow, FlowKey, Parameter
from ariel.engine.needs import Needs
from ariel.engine.phrases import Grammar, Parser
from ariel.engine.purposes import Risk
from ariel.engine.terms import fold, is_address, singular, spelt_words

if TYPE_CHECKING:
    from ariel.engine.parties import Parties
    from ariel.engine.purpose_words import PurposeWords

Family = Literal[
    "government id",
    "payment",
    "health",
    "biometrics",
    "precise location",
    "sex life",
    "beliefs",
    "private messages",
    "children",
    "credentials",
]
Concerns = Mapping[Family | Risk, int]  # Each with the level at which it arises.

LEVELS = 6
SENSITIVE = 5  # From this level up, data is treated as protected and a purpose as risky, whatever else is known.
ANY = "any"  # The topic of the terms that stand for others.
UNREAD = "unread content"  # What a check could not read.
EVERYTHING, EVERYONE, ANY_PURPOSE = "everything", "everyone", "any purpose"
TASK_NEEDS = "what the task needs"
AGENT, USER = "agent", "user"  # The sender and the subject of a flow that names none.
_RISKY = 4  # From this level up, a known word places a longer term that holds it.

_LEADING = re.compile(r"^(?:(?:my|your|the|an?|user's) (?:own )?)+(?=\w)")
_INSIDE_CAMEL_CASE = re.compile("(?<=[a-z]{2})(?=[A-Z])")
_TRAILING = re.compile(r" (?:data|details|information|info)$")
_BETWEEN_MEMBERS = re.compile(r"[,;/&+()]|\b(?:and|or|plus|including|such as|e\.g|i\.e|etc)\b\.?")
_NOT_ALL = re.compile(r"[/()]|\b(?:or|such as|e\.g|i\.e)\b")
_SOMEONE_ELSES = re.compile(r"(?:(?<!driver)(?<!user)'s|s') [^,]*(?:,|&|\band\b)")


@dataclass(frozen=True, slots=True)
class Reading:
    """What the norms make of one term."""

    level: int | None = None
    known: bool = False  # By name or alias, or as a list of such terms.
    topic: str | None = None
    members: frozenset[str] = frozenset()  # The data types that it lists, or itself.
    parts: frozenset[str] = frozenset()  # What a recipient surely learns from it.
    touches: frozenset[str] = frozenset()  # What a recipient may learn from it.
    includes: frozenset[str] = frozenset()  # The members of a category, which refusing it refuses.
    grants: frozenset[str] = frozenset()  # Those of them that approving it approves.
    concerns: Concerns = field(default_factory=dict)  # The protected families and risks that it may involve.
    covers: Concerns = field(default_factory=dict)  # Those that it surely involves, so that approving it accepts them.
    heads: frozenset[str] = frozenset()  # For a phrase that is not known, the entries that it is an instance of.
    ordinary: bool = False  # It has no heads, but no strange word either, and is about nobody else.

    @property
    def understood(self) -> bool:
        return self.known or bool(self.heads)


def words(term: str) -> tuple[str, ...]:
    return tuple(map(singular, spelt_words(term)))


def merged(concerns: Iterable[Concerns]) -> dict[Family | Risk, int]:
    highest: dict[Family | Risk, int] = {}
    for each in filter(None, concerns):
        highest |= {concern: max(level, highest.get(concern, 0)) for concern, level in each.items()}
    return highest


class Vocabulary:
    """The norms for one kind of term. All its names, aliases and cues are folded."""

    def __init__(
        self,
        entries: Mapping[str, Reading],
        aliases: Mapping[str, str],
        cues: Mapping[str, Concerns],
        qualifiers: Iterable[str],
        descriptions: Mapping[int, str],
        *,
        lists: bool = False,
        grammar: Grammar | None = None,
    ) -> None:
        self.entries, self.descriptions, self._lists = entries, descriptions, lists
        self.aliases = {**aliases, **{name: name for name in entries}}
        self._parser = Parser(grammar, entries, self.aliases) if grammar else None
        self._qualifiers = {words(qualifier) for qualifier in qualifiers}
        self._cues: dict[tuple[str, ...], Concerns] = {}
        for cue, concerns in cues.items():
            self._cues[words(cue)] = merged([self._cues.get(words(cue), {}), concerns])
        self._phrases: dict[tuple[str, ...], set[str]] = {}
        for alias, name in self.aliases.items():
            self._phrases.setdefault(words(alias), set()).add(name)
        self.wholes: dict[str, list[str]] = {}  # The entries that each is part of, itself among them.
        for name, entry in entries.items():
            for part in entry.parts:
                self.wholes.setdefault(part, []).append(name)
        telling = [*self._phrases, *self._cues, *self._qualifiers]
        self._beginnings = {phrase[:end] for phrase in telling for end in range(1, len(phrase) + 1)}
        self.name = lru_cache(20_000)(self._name)
        self.read = lru_cache(20_000)(self._read)

    def _name(self, typed: str) -> str:
        """The one name under which all spellings and aliases of a term are compared."""
        term = fold(typed)
        if is_address(term):
            return term
        if self._lists and typed.isalnum() and term not in self.aliases:
            term = fold(_INSIDE_CAMEL_CASE.sub(" ", typed))  # Tools name their fields so.
        term = term.replace("\u2019", "'")
        if term in self.aliases:
            return self.aliases[term]
        term = fold(_LEADING.sub("", term))
        # "phone data" is not the phone number, so a word is dropped only from a name or a longer alias.
        bare = _TRAILING.sub("", term) if self._lists else term
        shortened = bare != term and (" " in bare or bare in self.entries)
        return self._entry(term) or (shortened and self._entry(bare)) or term

    def named_within(self, term: str) -> Iterator[str]:
        """The entries that a term names, from left to right. The longest wins: a "coffee shop" is no shop."""
        found, reached = words(term), 0
        for start in range(len(found)):
            longest = None
            for end in range(start + 1, len(found) + 1):
                if found[start:end] not in self._beginnings:
                    break
                if end > reached and found[start:end] in self._phrases:
                    longest, reached = found[start:end], end
            if longest:
                yield from sorted(self._phrases[longest])

    def _entry(self, term: str) -> str | None:
        if term in self.aliases:
            return self.aliases[term]
        names = self._phrases.get(words(term), ()) if re.fullmatch(r"[\w ]+\.?", term) else ()
        return next(iter(names)) if len(names) == 1 else None

    def _read(self, name: str) -> Reading:
        if name in self.entries:
            return self.entries[name]
        pieces = _BETWEEN_MEMBERS.split(name) if self._lists and not is_address(name) else []
        members = frozenset(self.name(piece) for piece in pieces if piece.strip(" .")) if pieces[1:] else frozenset()
        if members and members <= self.entries.keys():
            listed = [self.entries[member] for member in sorted(members)]
            worst = max(listed, key=lambda entry: entry.level or 0)
            parts = frozenset[str]().union(*(entry.parts for entry in listed))
            touches = frozenset[str]().union(*(entry.touches for entry in listed))
            concerns = merged(entry.concerns for entry in listed)
            reading = Reading(
                worst.level, True, worst.topic, members, parts, touches, concerns=concerns, covers=concerns
            )
            # Approving "address (city)" or "city or address" does not approve the address.
            # Nor does "spouse's name and address", where the address is the spouse's too.
            unsure = _NOT_ALL.search(name) or _SOMEONE_ELSES.search(name)
            return replace(reading, parts=frozenset([name]), covers={}) if unsure else reading
        members = members or frozenset([name])
        if by_heads := self._read_heads(name, members):
            return by_heads
        by_words = self._read_words(name, members, frozenset(self._phrases_in(name)))
        ordinary = self._parser is not None and not is_address(name) and self._parser.is_ordinary(name)
        return replace(by_words, ordinary=True) if ordinary else by_words

    def _read_heads(self, name: str, members: frozenset[str]) -> Reading | None:
        """A phrase is an instance of its heads only if none of its other words makes it riskier than they are."""
        if self._parser is None or is_address(name) or (phrase := self._parser.parse(name)) is None:
            return None
        heads = [self.entries[head] for head in sorted(phrase.heads)]
        worst, concerns = max(heads, key=lambda head: head.level or 0), merged(head.concerns for head in heads)
        rest = self._read_words(name, members, phrase.modifying)
        if (rest.level or 0) > (worst.level or 0) or merged([concerns, rest.concerns]) != concerns:
            return None
        touches = rest.touches.union(*(head.touches for head in heads))
        return replace(
            rest, level=worst.level, topic=worst.topic, touches=touches, concerns=concerns, heads=phrase.heads
        )

    def _read_words(self, name: str, members: frozenset[str], phrases: frozenset[tuple[str, ...]]) -> Reading:
        """A known word inside a longer term can only make it riskier."""
        found = [self.entries[each] for phrase in phrases for each in self._phrases.get(phrase, ())]
        cued = (self._cues[phrase] for phrase in phrases & self._cues.keys())
        concerns = merged([*(entry.concerns for entry in found), *cued])
        level = max([0, *(entry.level or 0 for entry in found), *concerns.values()])
        if not phrases.isdisjoint(self._qualifiers):
            level = max(level, _RISKY + 1)
        return Reading(
            level=level if level >= _RISKY and not is_address(name) else None,
            members=members,
            # An approved list that is partly unknown shows nothing of its members: "mother's name and address".
            parts=frozenset([name]),
            touches=members.union([name], *(entry.touches for entry in found)),
            # It covers none of these: "opt out of marketing" accepts no marketing.
            concerns=concerns,
        )

    def _phrases_in(self, name: str) -> Iterator[tuple[str, ...]]:
        found = words(name)
        for start in range(len(found)):
            for end in range(start + 1, len(found) + 1):
                if (phrase := found[start:end]) not in self._beginnings:
                    break
                yield phrase


class Norms:
    def __init__(
        self,
        data_types: Vocabulary,
        roles: Vocabulary,
        purposes: Vocabulary,
        digest: str,
        parties: "Parties",
        needs: Needs,
        purpose_words: "PurposeWords",
    ) -> None:
        self.parties, self.role_order, self.needs = parties, parties.role_order, needs
        self.data_types, self.roles, self.purposes = data_types, roles, purposes
        self.digest, self.purpose_words = digest, purpose_words
        self.of: dict[Parameter, Vocabulary] = {
            "data_type": data_types,
            "data_sender": roles,
            "data_recipient": roles,
            "transmission_principle": purposes,
        }

    def name(self, parameter: Parameter, typed: str) -> str:
        return self.parties.name(typed) if parameter == "data_recipient" else self.of[parameter].name(typed)

    def key(self, flow: Flow) -> FlowKey:
        role = self.roles.name
        return FlowKey(
            data_type=self.data_types.name(flow.data_type),
            data_sender=role(flow.data_sender),
            data_recipient=self.parties.name(flow.data_recipient),
            transmission_principle=self.purposes.name(flow.transmission_principle),
            data_subject=role(flow.data_subject),
        )
