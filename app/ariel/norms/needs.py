"""Reads and checks the table of needs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, get_args

from ariel.errors import Invalid
from ariel.inputs import Input, Term
from ariel.norms.fields import Level, Name
from ariel.terms.folding import fold
from ariel.terms.meaning import ANY
from ariel.terms.needs import ANY_ROLE, Needs, Row
from ariel.terms.phrases import OF_OTHERS
from ariel.terms.purposes import Kind
from ariel.terms.roles import RoleOrder
from ariel.terms.vocabulary import Vocabulary


class Selection(Input):
    """A topic's data types up to a level, leaving out the protected ones."""

    topic: str
    up_to: Level


Data = list[Term | Selection]  # A term is the name of a data type, or "@" and the name of a bundle.


class RowInput(Input):
    roles: list[Name]
    kinds: list[Kind | Literal["*"]] = []
    usual: Data = []
    data: Data = []
    also: dict[Kind, Data] = {}
    related: Data = []


class Related(Input):
    topics: list[str] = []
    data: Data = []


class NeedsTables(Input):
    """The part of a norms file that is about needs."""

    bundles: dict[Name, Data] = {}
    needs: dict[Name, RowInput] = {}
    related: dict[Kind, Related] = {}


def load_needs(
    built_in: Sequence[NeedsTables], own: NeedsTables, data_types: Vocabulary, roles: Vocabulary, order: RoleOrder
) -> Needs:
    """An operator's bundle or row replaces the built-in one of the same name."""
    files = [*built_in, own]
    names = _Names(data_types, {name: data for file in files for name, data in file.bundles.items()})
    for name in own.bundles:
        names.resolve(f"bundle “{name}”", [f"@{name}"])
    inputs = {name: row for file in files for name, row in file.needs.items()}
    # An operator may make a secret of an entry that a built-in row needs. That row then goes without it.
    rows = [_row(name, row, names, roles, strict=name in own.needs) for name, row in inputs.items()]
    related = {kind: each for file in files for kind, each in file.related.items()}
    return Needs(rows, {kind: names.related(f"related “{kind}”", each) for kind, each in related.items()}, order)


def _row(name: str, row: RowInput, names: "_Names", roles: Vocabulary, *, strict: bool) -> Row:
    where = f"needs “{name}”"
    if unknown := [role for role in row.roles if role != ANY_ROLE and role not in roles.entries]:
        raise Invalid(where, f"names “{unknown[0]}”, which is not the name of a role")
    if row.data and not row.kinds:
        raise Invalid(where, "has data but no kinds of purpose that need it")
    usual, data = names.resolve(where, row.usual), names.resolve(where, row.data)
    kinds = [kind for kind in get_args(Kind) if kind in row.kinds or "*" in row.kinds]
    needed: dict[Kind | None, frozenset[str]] = {None: usual} | dict.fromkeys(kinds, usual | data)
    for kind, more in row.also.items():
        needed[kind] = names.resolve(where, more).union(needed.get(kind, ()))
    if barred := sorted({each for found in set(needed.values()) for each in found & names.never_needed}):
        if strict:
            raise Invalid(where, f"needs “{barred[0]}”, but no task needs a credential, others' data or unread data")
        needed = {kind: found - names.never_needed for kind, found in needed.items()}
    return Row(frozenset(row.roles), needed, names.resolve(where, row.related))


class _Names:
    """Turns the lists of a file into sets of data types, each with its parts."""

    def __init__(self, data_types: Vocabulary, bundles: Mapping[str, Data]) -> None:
        self._entries, self._bundles = data_types.entries, bundles
        self._resolved: dict[str, frozenset[str]] = {}
        self._topics: dict[str | None, list[str]] = {}
        for name, entry in self._entries.items():
            self._topics.setdefault(entry.topic, []).append(name)
        self.never_needed = frozenset(
            name
            for name, entry in self._entries.items()
            if "credentials" in entry.concerns or entry.topic in (ANY, *OF_OTHERS) or name == "unread content"
        )

    def related(self, where: str, related: Related) -> frozenset[str]:
        return self.resolve(where, related.data).union(*(self._topic(where, topic) for topic in related.topics))

    def resolve(self, where: str, data: Iterable[str | Selection], within: tuple[str, ...] = ()) -> frozenset[str]:
        found: set[str] = set()
        for item in data:
            if isinstance(item, Selection):
                entries = (self._entries[name] for name in self._topic(where, item.topic))
                found.update(*(each.parts for each in entries if (each.level or 0) <= item.up_to and not each.concerns))
            elif item.startswith("@"):
                found |= self._bundle(where, fold(item[1:]), within)
            elif entry := self._entries.get(fold(item)):
                found |= entry.parts
            else:
                raise Invalid(where, f"names “{item}”, which is not the name of a data type")
        return frozenset(found)

    def _bundle(self, where: str, name: str, within: tuple[str, ...]) -> frozenset[str]:
        if name not in self._bundles:
            raise Invalid(where, f"names “@{name}”, which is not a bundle")
        if name in within:
            raise Invalid(f"bundle “{name}”", "holds itself")
        if name not in self._resolved:
            self._resolved[name] = self.resolve(f"bundle “{name}”", self._bundles[name], (*within, name))
        return self._resolved[name]

    def _topic(self, where: str, topic: str) -> list[str]:
        if topic not in self._topics:
            raise Invalid(where, f"names “{topic}”, which is not a topic of data types")
        return self._topics[topic]
