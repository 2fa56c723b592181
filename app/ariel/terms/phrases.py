"""Reads a data type that the lexicon lacks as a noun phrase: a head that it has, with modifiers round it.

Every word must be accounted for. One that is unknown, or that names another person, leaves the phrase without a head.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from ariel.terms.folding import singular, spelt_words
from ariel.terms.meaning import Meaning

Words = tuple[str, ...]
Head = tuple[set[str], range]  # Entries, and the span of words that names them.

ALWAYS = "always"  # In place of a general head: the data that a subject gives away beside any head.
OF_OTHERS = ("other_people", "children")  # The topics of data about someone else.

_MOST_WORDS, _MOST_MEMBERS = 12, 20  # No ordinary name for data has more, and the search is quadratic.
_EVERYDAY, _PERSONAL, _SENSITIVE = 3, 4, 5
_IDENTIFYING = ("identity", "contact", "location")
_READABLE = re.compile(r"""[\w ,;:/&+().'"]+""")
_GLOSS = re.compile(r"[(:]|\b(?:including|such as|like|e\.g|i\.e|eg|for example)\b")
_EXAMPLES = re.compile(r"\b(?:such as|e\.g|i\.e|for example)\b")
_BETWEEN_MEMBERS = re.compile(r"[,;/&+)]|\b(?:and|or|plus|with|etc)\b|" + _GLOSS.pattern)
_PREPOSITIONS = frozenset(["of", "for", "on", "in", "at", "to", "from", "about", "per"])
_COUNT_OR_YEAR = re.compile(r"\d\d?|20\d\d")


@dataclass(frozen=True, slots=True)
class Grammar:
    """The words that a phrase may hold beside the lexicon's own. The manual's page on norms explains each."""

    neutral: frozenset[str]
    compounds: frozenset[str]
    over_time: frozenset[str]
    wishes: frozenset[str]
    own: frozenset[str]
    wrappers: frozenset[str]
    aspects: frozenset[str]
    people: frozenset[str]
    general: Mapping[str, str]  # "choice" is one word for the general head "preferences".
    subjects: Mapping[str, Mapping[str, str]]  # For a word such as "flight", the entry that each general head means.


@dataclass(frozen=True, slots=True)
class Phrase:
    heads: frozenset[str]
    modifying: frozenset[Words]  # Every run of words that reaches outside a head, and so may make it riskier.


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(rf"\b{re.escape(phrase)}\b" for phrase in sorted(phrases)) or "(?!)")


class Parser:
    def __init__(self, grammar: Grammar, entries: Mapping[str, Meaning], aliases: Mapping[str, str]) -> None:
        self._grammar, self._entries = grammar, entries
        self._filler = _any_of(each for each in grammar.neutral if " " in each)
        self._compound = _any_of(grammar.compounds)
        self._spelt = {self._words(alias): name for alias, name in aliases.items()}
        self._singular: dict[Words, str | None] = {}
        for words, name in self._spelt.items():
            # "email" and "emails" are two things, so neither is found by the other's spelling.
            key = tuple(map(singular, words))
            self._singular[key] = name if self._singular.get(key, name) == name else None
        self._everyday = {word for key in self._singular for word in key}.union(
            grammar.neutral, grammar.over_time, grammar.general, grammar.subjects, _PREPOSITIONS, ["and", "or"]
        )

    def is_ordinary(self, name: str) -> bool:
        """Whether a term names no person and, but for its examples, has only words that the lexicon uses of data."""
        if not _READABLE.fullmatch(name) or not self._grammar.people.isdisjoint(
            map(singular, said := self._words(name))
        ):
            return False
        main = self._words(_EXAMPLES.split(name, maxsplit=1)[0])
        return bool(main) and "s" not in said and self._everyday.issuperset(map(singular, main))

    def parse(self, name: str) -> Phrase | None:
        """None unless every member that it lists has a head."""
        if not _READABLE.fullmatch(name):
            return None
        name = self._filler.sub(" ", name)
        if not re.search(r"[,;:/&+(]", name) and (whole := self._member(self._words(name))):
            return whole
        main, *gloss = _GLOSS.split(name, maxsplit=1)
        listed, examples = self._pieces(main), self._pieces("".join(gloss))
        if not 0 < len(listed) + len(examples) <= _MOST_MEMBERS:
            return None
        found = [*self._members(listed, ()), *self._members(examples, listed[-1] if listed else ())]
        if len(members := [member for member in found if member]) < len(found):
            return None
        return Phrase(
            frozenset(head for member in members for head in member.heads),
            frozenset(run for member in members for run in member.modifying),
        )

    def _pieces(self, text: str) -> list[Words]:
        return [words for piece in _BETWEEN_MEMBERS.split(text) if (words := self._words(piece))]

    def _words(self, text: str) -> Words:
        return spelt_words(self._compound.sub(lambda found: found[0].replace(" ", ""), text))

    def _members(self, pieces: Sequence[Words], glossed: Words) -> Iterator[Phrase | None]:
        """Each member, with the words that it shares with another put back."""
        for index, piece in enumerate(pieces):
            readings = [piece]
            if self._plain(piece):
                # "departure and return dates"; "seat preference (aisle or window)"
                shared = [later[-1:] for later in pieces[index + 1 :] if later[1:] and not self._plain(later)]
                readings = [*(piece + head for head in (*shared[:1], glossed) if head), piece]
            if not piece[1:]:
                # "product name and size"; "car details (make, colour)"
                readings += [first[:-1] + piece for first in (pieces[0], glossed) if first[1:]]
            yield next(filter(None, map(self._member, readings)), None)

    def _member(self, words: Words) -> Phrase | None:
        if not 0 < len(words) <= _MOST_WORDS or (found := self._head(words)) is None:
            return None
        heads, span = found
        tail = words[span.stop :]
        before = self._modifiers(words[: span.start])
        after = self._modifiers(tail[1:] if tail and self._is_aspect(tail[0]) else tail)
        if before is None or after is None:
            return None
        if any(map(self._identifies, heads)) and not self._is_the_users(words[: span.start], tail):
            return None
        heads |= before | after
        # "recent locations" is a history of movements.
        is_place = any("precise location" in self._entries[head].concerns for head in heads)
        if is_place and any(map(self._over_time, words[: span.start] + tail)):
            return None
        single = tuple(map(singular, words))
        runs = ((first, stop) for first in range(len(words)) for stop in range(first + 1, len(words) + 1))
        outside = (single[first:stop] for first, stop in runs if first < span.start or stop > span.stop)
        return Phrase(frozenset(heads), frozenset(outside))

    def _head(self, words: Words, start: int = 0) -> Head | None:
        """The head ends the phrase or stands before its first preposition."""
        end = next((at for at in range(start + 1, len(words)) if words[at] in _PREPOSITIONS), len(words))
        if words[end : end + 1] == ("of",) and words[end + 1 :] and all(map(self._over_time, words[start:end])):
            return self._head(words, end + 1)  # "last 3 months of statements"
        while end - start > 1 and self._trails(words, start, end):
            end -= 1  # "items purchased"
        named = self._named(words, start, end)
        return named if named and len(named[1]) > 1 else self._one_word_head(words, start, end, named)

    def _one_word_head(self, words: Words, start: int, end: int, named: Head | None) -> Head | None:
        """One word says little, so the words round it come first. `named` is the entry that it names alone."""
        last = singular(words[end - 1])
        owner = tuple(word for word in words[end + 1 :] if word not in ("the", "my"))
        is_owned = words[end : end + 1] == ("of",) and bool(owner)
        if is_owned and last == "number" and singular(owner[-1]) != owner[-1]:
            last = "count"  # "number of flights" is no flight number.
        elif is_owned and (turned := self._entry(owner + words[end - 1 : end])):
            return {turned}, range(end - 1, len(words))  # "name of the school"
        is_wrapper = last in self._grammar.wrappers
        # "pension type" is about the pension, where "flight type" is left to its subject.
        is_aspect = not named and self._is_aspect(last)
        inner = self._wrapped(words, start, end) if is_wrapper or is_aspect else None
        if inner and (is_wrapper or not self._plain(words[end - 2 : end - 1])):
            return inner
        nearest_first = [*reversed(words[start : end - 1]), *reversed(words[end:])]
        if named:
            # "shop address" is the shop's. "address for the shop" is the user's.
            nearest_first = [*owner[-1:]] if is_owned else [word for word in words[start : end - 1] if word != "s"][-1:]
        if heads := self._about(nearest_first, self._grammar.general.get(last, "")):
            return heads, range(end - 1, end)
        if named or inner:
            return named or inner
        heads = self._about([last, *nearest_first], self._implied(nearest_first))
        return (heads, range(end, end)) if heads and last in self._grammar.subjects else None

    def _implied(self, modifiers: Sequence[str]) -> str:
        """The general head that a bare subject leaves out: "preferred hotel", "recent orders", "upcoming flight"."""
        if not self._grammar.wishes.isdisjoint(modifiers):
            return "preferences"
        return "history" if any(map(self._over_time, modifiers)) else "details"

    def _is_aspect(self, word: str) -> bool:
        return self._grammar.general.get(singular(word)) in self._grammar.aspects

    def _trails(self, words: Words, start: int, end: int) -> bool:
        word = words[end - 1]
        is_noun = singular(word) in self._grammar.general or self._named(words, start, end)
        return not is_noun and (word in self._grammar.neutral or self._over_time(word))

    def _wrapped(self, words: Words, start: int, end: int) -> Head | None:
        """The salary in "salary details" or "details of my salary". "phone data" is more than a phone number."""
        if found := self._named(words[: end - 1], start, end - 1):
            (name,), span = found
            return found if len(span) > 1 or singular(name) == singular(words[span.start]) else None
        is_wrapper = singular(words[end - 1]) in self._grammar.wrappers
        if is_wrapper and words[end : end + 1] in [("of",), ("about",)] and words[end + 1 :]:
            return self._head(words, end + 1)
        return None

    def _named(self, words: Words, start: int, end: int) -> Head | None:
        """The longest entry that holds the word before `end`. It may run on, as "date of birth" does."""
        spans = [range(first, stop) for first in range(start, end) for stop in range(end, len(words) + 1)]
        for span in sorted(spans, key=len, reverse=True):
            if name := self._entry(words[span.start : span.stop]):
                return {name}, span
        return None

    def _entry(self, words: Words) -> str | None:
        name = self._spelt.get(words) or self._singular.get(tuple(map(singular, words)))
        return name if name and self._entries[name].topic != "any" else None

    def _about(self, nearest_first: Sequence[str], general: str) -> set[str]:
        """What a general head means for the nearest subject, and for any other that makes it sensitive."""
        subjects = [each for word in nearest_first if (each := self._grammar.subjects.get(singular(word))) is not None]
        if not subjects or general not in subjects[0]:
            return set()
        further = {subject[general] for subject in subjects[1:] if general in subject}
        return {subjects[0][general], *(name for name in further if self._level(name) >= _SENSITIVE)}

    def _modifiers(self, words: Words) -> set[str] | None:
        """The data that these words give away beside the head. None if one is unknown, or a person."""
        if not self._grammar.people.isdisjoint(map(singular, words)):
            return None
        subjects = (self._grammar.subjects.get(singular(word), {}) for word in words)
        found = {subject[ALWAYS] for subject in subjects if ALWAYS in subject}
        while words:
            names, span = self._named(words, 0, len(words)) or (set(), range(0))
            harmless = self._plain(words[-1:]) or singular(words[-1]) in self._grammar.wrappers
            if names and (not harmless or not self._plain(words[span.start : -1]) or self._level(*names) >= _PERSONAL):
                found, words = found | names, words[: span.start]
            elif harmless:
                words = words[:-1]
            else:
                return None
        return None if any(self._entries[name].topic in OF_OTHERS for name in found) else found

    def _plain(self, words: Words) -> bool:
        return all(
            word in self._grammar.neutral
            or word in _PREPOSITIONS
            or singular(word) in self._grammar.subjects
            or self._over_time(word)
            for word in words
        )

    def _over_time(self, word: str) -> bool:
        return singular(word) in self._grammar.over_time or _COUNT_OR_YEAR.fullmatch(word) is not None

    def _identifies(self, name: str) -> bool:
        return self._entries[name].topic in _IDENTIFYING and self._level(name) >= _EVERYDAY

    def _is_the_users(self, before: Words, after: Words) -> bool:
        """Whether a name, number or address stays the user's, unlike "hotel phone number" or "email from a bank"."""
        deciding = before + tuple(takewhile(lambda word: word not in ("for", "on"), after))
        return all(word in self._grammar.own for word in deciding)

    def _level(self, name: str) -> int:
        return self._entries[name].level or 0
