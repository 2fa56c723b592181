"""Finds the one name of a term under all its spellings, and what it means."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from ariel.terms.folding import fold, is_address, words
from ariel.terms.meaning import Concerns, Meaning, merged
from ariel.terms.phrases import Grammar, Parser

_RISKY = 4  # From this level up, a known word places a longer term that holds it.

_LEADING = re.compile(r"^(?:(?:my|your|the|an?|user's) (?:own )?)+(?=\w)")
_ALL_OF = re.compile(r"^(?:any|every|each|all(?=.*s$)) (?:of )?(?:(?:my|your|the|our) )?")
_INSIDE_CAMEL_CASE = re.compile("(?<=[a-z]{2})(?=[A-Z])")
_NUMBER = re.compile(r" (?:no|nr|num)$")
_TRAILING = re.compile(r" (?:data|details|information|info)$")
_BETWEEN_MEMBERS = re.compile(r"[,;/&+()]|\b(?:and|or|plus|including|such as|e\.g|i\.e|etc)\b\.?")
_NOT_ALL = re.compile(r"[/()]|\b(?:or|such as|e\.g|i\.e)\b")
_SOMEONE_ELSES = re.compile(r"(?:(?<!driver)(?<!user)'s|s') [^,]*(?:,|&|\band\b)")


class Vocabulary:
    """The norms for one kind of term. All its names, aliases and cues are folded."""

    def __init__(
        self,
        entries: Mapping[str, Meaning],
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
        term = fold(_LEADING.sub("", _NUMBER.sub(" number", term) if self._lists else term))
        # "phone data" is not the phone number, so a word is dropped only from a name or a longer alias.
        bare = _TRAILING.sub("", term) if self._lists else term
        shortened = bare != term and (" " in bare or bare in self.entries)
        # "Any doctor" is the role, while "All Saints" is a name and "all addresses" more than one address.
        unquantified = term if self._lists else _ALL_OF.sub("", term)
        return self._entry(term) or (shortened and self._entry(bare)) or self._entry(unquantified) or term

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

    def _read(self, name: str) -> Meaning:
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
            reading = Meaning(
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

    def _read_heads(self, name: str, members: frozenset[str]) -> Meaning | None:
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

    def _read_words(self, name: str, members: frozenset[str], phrases: frozenset[tuple[str, ...]]) -> Meaning:
        """A known word inside a longer term can only make it riskier."""
        found = [self.entries[each] for phrase in phrases for each in self._phrases.get(phrase, ())]
        cued = (self._cues[phrase] for phrase in phrases & self._cues.keys())
        concerns = merged([*(entry.concerns for entry in found), *cued])
        level = max([0, *(entry.level or 0 for entry in found), *concerns.values()])
        if not phrases.isdisjoint(self._qualifiers):
            level = max(level, _RISKY + 1)
        return Meaning(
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
