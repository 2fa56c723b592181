"""Reads and checks the lexicon, with an operator's own file laid over it."""

import hashlib
import tomllib
from dataclasses import replace
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Literal, get_args

from pydantic import ValidationError

from ariel.errors import Invalid
from ariel.inputs import Input, first_problem
from ariel.norms.companies import DirectoryFile, directory_of
from ariel.norms.fields import Level, Name
from ariel.norms.needs import NeedsTables, load_needs
from ariel.norms.phrases import Phrases, load_grammar
from ariel.norms.purpose_words import PurposeWording, load_wording
from ariel.terms.meaning import Concerns, Family, Meaning, Risk, merged
from ariel.terms.norms import Norms
from ariel.terms.parties import Parties
from ariel.terms.phrases import OF_OTHERS
from ariel.terms.purpose_words import PurposeWords
from ariel.terms.purposes import Kind as PurposeKind
from ariel.terms.roles import RoleOrder
from ariel.terms.vocabulary import Vocabulary

Kind = Literal["data_type", "role", "purpose"]

_BUILT_IN = Path(__file__).parent / "lexicon"
_CUE_LEVEL = 5
_FIT = "2"  # It is in the digest, so changing it has every stored ontology rebuilt.


class Entry(Input):
    level: Level
    aliases: list[Name] = []
    part_of: list[Name] = []
    may_be: list[Name] = []
    family: Family | None = None
    risk: Risk | None = None
    kind: PurposeKind | None = None


class Category(Input):
    """The data types that a general name such as "health information" stands for."""

    families: list[Family] = []
    topics: list[str] = []
    members: list[Name] = []
    refusals_only: bool = False


class Lexicon(NeedsTables, DirectoryFile):
    """One file. Entries are grouped by topic."""

    data_type: dict[str, dict[Name, Entry]] = {}
    role: dict[str, dict[Name, Entry]] = {}
    purpose: dict[str, dict[Name, Entry]] = {}
    kinds_of_role: dict[Name, list[Name]] = {}
    categories: dict[Name, Category] = {}
    phrases: Phrases = Phrases()
    levels: dict[Kind, dict[Level, str]] = {}
    cues: dict[Kind, dict[Family | Risk, list[Name]]] = {}
    qualifiers: dict[Kind, list[Name]] = {}
    purpose_words: PurposeWording = PurposeWording()


@cache
def load_norms(own_file: Path | None = None) -> Norms:
    built_in = [_read(path) for path in sorted(_BUILT_IN.rglob("*.toml"))]
    return _norms(built_in, _read(own_file) if own_file else Lexicon())


def no_norms() -> Norms:
    return _norms([], Lexicon())


def _read(path: Path) -> Lexicon:
    try:
        return Lexicon.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except ValidationError as error:
        raise Invalid(str(path), str(first_problem(error))) from None
    except (OSError, ValueError) as error:
        raise Invalid(str(path), f"cannot be read as TOML in UTF-8: {error}") from None


def _norms(built_in: list[Lexicon], own: Lexicon) -> Norms:
    digest = hashlib.sha256(
        "".join([_FIT, *(each.model_dump_json() for each in (*built_in, own))]).encode()
    ).hexdigest()
    data_types, roles, purposes = (_vocabulary(kind, built_in, own) for kind in get_args(Kind))
    order = _role_order([*built_in, own], roles)
    needs = load_needs(built_in, own, data_types, roles, order)
    purpose_words = _purpose_words([*built_in, own], purposes, roles)
    parties = Parties(roles, order, directory_of(built_in, own, roles), own.phone_region)
    return Norms(data_types, roles, purposes, digest[:16], parties, needs, purpose_words)


def _purpose_words(lexicons: list[Lexicon], purposes: Vocabulary, roles: Vocabulary) -> PurposeWords:
    entries = {name: entry for each in lexicons for table in each.purpose.values() for name, entry in table.items()}
    wording = load_wording([lexicon.purpose_words for lexicon in lexicons], roles)
    kinds = {name: entry.kind for name, entry in entries.items() if entry.kind}
    return PurposeWords(purposes, kinds, _cues("purpose", lexicons), wording)


def _cues(kind: Kind, lexicons: list[Lexicon]) -> dict[str, Concerns]:
    cues: dict[str, Concerns] = {}
    for lexicon in lexicons:
        for concern, phrases in lexicon.cues.get(kind, {}).items():
            cues |= {phrase: {**cues.get(phrase, {}), concern: _CUE_LEVEL} for phrase in phrases}
    return cues


def _role_order(lexicons: list[Lexicon], roles: Vocabulary) -> RoleOrder:
    for lexicon in lexicons:
        for wide, narrower in lexicon.kinds_of_role.items():
            if unknown := [role for role in (wide, *narrower) if role not in roles.entries]:
                raise Invalid(f"kinds_of_role “{wide}”", f"names “{unknown[0]}”, which is not the name of a role")
    return RoleOrder(lexicon.kinds_of_role for lexicon in lexicons)


def _vocabulary(kind: Kind, built_in: list[Lexicon], own: Lexicon) -> Vocabulary:
    """The operator's entries replace those of the same name, and their aliases win."""
    (entries, aliases), (own_entries, own_aliases) = _gather(kind, built_in), _gather(kind, [own])
    if taken := sorted(own_aliases.keys() & entries.keys() - own_entries.keys()):
        raise Invalid(f"{kind} “{own_aliases[taken[0]]}”", f"has the alias “{taken[0]}”, which is an entry of its own")
    lexicons = [*built_in, own]
    readings = _readings(kind, entries | own_entries)
    if kind == "data_type":
        categories = {name: each for lexicon in lexicons for name, each in lexicon.categories.items()}
        readings = _with_categories(
            _with_wider_names(readings, aliases | own_aliases), categories, entries | own_entries
        )
    return Vocabulary(
        readings,
        aliases | own_aliases,
        _cues(kind, lexicons),
        [word for lexicon in lexicons for word in lexicon.qualifiers.get(kind, [])],
        {level: text for lexicon in lexicons for level, text in lexicon.levels.get(kind, {}).items()},
        lists=kind == "data_type",
        grammar=load_grammar([each.phrases for each in lexicons], readings) if kind == "data_type" else None,
    )


def _gather(kind: Kind, lexicons: list[Lexicon]) -> tuple[dict[str, tuple[str, Entry]], dict[str, str]]:
    entries: dict[str, tuple[str, Entry]] = {}
    aliases: dict[str, str] = {}
    for lexicon in lexicons:
        for topic, table in getattr(lexicon, kind).items():
            for name, entry in table.items():
                if (entry.risk and kind != "purpose") or (entry.family and kind == "purpose"):
                    raise Invalid(f"{kind} “{name}”", f"cannot have a {'family' if kind == 'purpose' else 'risk'}")
                if entry.kind and kind != "purpose":
                    raise Invalid(f"{kind} “{name}”", "cannot have a kind")
                entries[name] = topic, entry
                for alias in dict.fromkeys([name, *entry.aliases]):
                    if alias in aliases:
                        raise Invalid(f"{kind} “{name}”", f"uses “{alias}”, which already names “{aliases[alias]}”")
                    aliases[alias] = name
    return entries, aliases


def _readings(kind: Kind, entries: dict[str, tuple[str, Entry]]) -> dict[str, Meaning]:
    narrower: dict[str, list[str]] = {name: [] for name in entries}
    for name, (_, entry) in entries.items():
        for whole in entry.part_of:
            if whole not in entries:
                raise Invalid(f"{kind} “{name}”", f"is part of “{whole}”, which is not the name of an entry")
            if entries[whole][1].level < entry.level:
                raise Invalid(f"{kind} “{name}”", f"has a higher level than “{whole}”, which it is part of")
            narrower[whole].append(name)
    try:
        order = list(TopologicalSorter(narrower).static_order())
    except CycleError as error:
        raise Invalid(f"{kind} “{error.args[1][0]}”", "is part of itself") from None
    readings: dict[str, Meaning] = {}
    for name in order:
        topic, entry = entries[name]
        inner, itself = [readings[part] for part in narrower[name]], frozenset([name])
        parts = itself.union(*(part.parts for part in inner))
        own: Concerns = {concern: entry.level for concern in (entry.family, entry.risk) if concern}
        concerns = merged([own, *(part.concerns for part in inner)])
        readings[name] = Meaning(entry.level, True, topic, itself, parts, parts, concerns=concerns, covers=concerns)
    for name, (_, entry) in entries.items():
        for other in entry.may_be:
            if other not in entries:
                raise Invalid(f"{kind} “{name}”", f"may be “{other}”, which is not the name of an entry")
            readings[name] = replace(readings[name], touches=readings[name].touches | readings[other].parts)
    return readings


def _with_wider_names(readings: dict[str, Meaning], aliases: dict[str, str]) -> dict[str, Meaning]:
    """A refusal of "email address" may have meant "work email address". A one-word alias is too loose to say so."""
    heads = {alias: name for alias, name in aliases.items() if " " in alias or alias == name}
    wider: dict[str, set[str]] = {name: set() for name in readings}
    for alias, name in aliases.items():
        said = alias.split()
        wider[name] |= {heads[end] for start in range(1, len(said)) if (end := " ".join(said[start:])) in heads}
    return {
        name: replace(reading, touches=reading.touches.union(*(wider[part] for part in reading.parts)))
        for name, reading in readings.items()
    }


def _with_categories(
    readings: dict[str, Meaning], categories: dict[str, Category], entries: dict[str, tuple[str, Entry]]
) -> dict[str, Meaning]:
    widened = dict(readings)
    for name, category in categories.items():
        if missing := [each for each in (name, *category.members) if each not in entries]:
            raise Invalid(f"category “{name}”", f"names “{missing[0]}”, which is not the name of a data type")
        whole = readings[name]
        includes = frozenset(
            other
            for other, (topic, entry) in entries.items()
            if entry.family in category.families or topic in category.topics or other in category.members
        )
        # A yes to the category is no yes to a member that is riskier than the category looks.
        grants = frozenset(
            other
            for other in includes
            if not category.refusals_only
            and readings[other].topic not in OF_OTHERS
            and entries[other][1].level <= entries[name][1].level
            and readings[other].concerns.keys() <= whole.concerns.keys()
        )
        widened[name] = replace(whole, touches=whole.touches | includes, includes=includes, grants=grants)
    return widened
