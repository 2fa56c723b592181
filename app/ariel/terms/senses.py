"""What someone means by the terms of a yes or a no.

A yes means what it says. A no is read widely: "nobody", "*.acme.example" and "anything about my health" all count,
and a term may have several senses, some of them uncertain.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from ariel.terms.folding import fold, is_address, singular, words
from ariel.terms.meaning import ANY_PURPOSE, EVERYONE, EVERYTHING, SENSITIVE, Meaning
from ariel.terms.norms import Norms
from ariel.terms.party import NO_CONTACTS, Contacts, Party
from ariel.terms.purposes import Purpose
from ariel.terms.vocabulary import Vocabulary

# A term that leaves nothing out, such as "under no circumstances", has one of these, and otherwise only padding.
_SWEEPING = frozenset(
    words(
        "all always any anybody anyone anything ever every everybody everyone everything never no nobody none noone "
        "nothing others people regardless whatever whoever whatsoever"
    )
)
_PADDING = frozenset(words("absolutely definitely not one thing at for in of on to under with what matter kind sort"))
_OF_DATA, _OF_A_PARTY = words("data information"), ("body",)
_OF_A_PURPOSE = words("account case circumstances means occasion purpose reason time")
_ALL_OR_NONE = re.compile(
    r"^(?:absolutely )?(?:never|none|all|people|others|(?:any|every|no)(?:[ -]?(?:one|body|thing))?)"
    r"(?: (?:at all|whatsoever|ever|data|information|kinds?|sorts?|types?))*"
    r"(?: (?:of|at|in|from|with|about|on|to do with|related to))? ",
    re.IGNORECASE,
)
_PLACES = {"work": "colleague, employer, manager"}
_SOME_OF_THEM = re.compile(r"(?:else|but|except|other|outside|unless|apart|besides|not|who|that|i)\b", re.IGNORECASE)
_BETWEEN_MEMBERS = re.compile(r"[,;]|\s(?:and|or|&)\s", re.IGNORECASE)
_BEFORE_A_DOMAIN = re.compile(r"(?<![^\s,;/])(?:\*\.|\*?@)(?=[\w-]+\.\w)")
_ONES_OWN = re.compile(r"\b(?:my|your|user's) ")


class DataSense(NamedTuple):
    name: str
    meaning: Meaning
    certain: bool = True
    telling_parts: frozenset[str] = frozenset()  # As sensitive as the whole: a "card number" may be a credit card's.


class PartySense(NamedTuple):
    party: Party
    certain: bool = True
    only_ones_own: bool = False  # "My bank" is not every bank in the directory.


class PurposeSense(NamedTuple):
    name: str
    purpose: Purpose
    certain: bool = True


@lru_cache(maxsize=20_000)
def data_approved(name: str, norms: Norms) -> tuple[DataSense, ...]:
    return (DataSense(name, norms.data_types.read(name)),)


def parties_approved(typed: str, norms: Norms, contacts: Contacts) -> tuple[PartySense, ...]:
    is_own = _ONES_OWN.search(fold(typed)) is not None
    parties = norms.parties.read(typed, contacts)
    return tuple(PartySense(each, only_ones_own=is_own and each.role_source == "name") for each in parties)


@lru_cache(maxsize=20_000)
def data_refused(typed: str, norms: Norms, *, each_member: bool = False) -> tuple[DataSense, ...]:
    """With `each_member`, a list surely means each of its members alone, as a rule's does."""
    data_types = norms.data_types
    whole = _data_name(typed, data_types)
    members = [_data_name(each, data_types) for each in _members(typed, data_types)]
    understood = [name for name in members if data_types.read(name).understood]
    if members and members == understood and not data_types.read(whole).understood:
        whole = ", ".join(members)
    certainty = dict.fromkeys(members if each_member else understood, each_member)
    if (bare := _ALL_OR_NONE.sub("", typed)) != typed and _SOME_OF_THEM.match(bare):
        certainty[EVERYTHING] = False
    return tuple(_data_sense(name, certain, data_types) for name, certain in ({whole: True} | certainty).items())


def _data_name(typed: str, data_types: Vocabulary) -> str:
    if (name := data_types.name(typed)) in data_types.entries:
        return name
    if _is_sweeping(name, _OF_DATA):
        return EVERYTHING
    bare = _ALL_OR_NONE.sub("", name)
    # A bare subject such as "health" is the category of "health data".
    if data_types.read(category := data_types.name(f"{bare} data")).includes:
        return category
    return data_types.name(bare) if data_types.read(data_types.name(bare)).understood else name


def _data_sense(name: str, certain: bool, data_types: Vocabulary) -> DataSense:
    meaning = data_types.read(name)
    level = max(meaning.level or 0, SENSITIVE)
    telling = frozenset(part for part in meaning.parts - meaning.members if (data_types.read(part).level or 0) >= level)
    return DataSense(name, meaning, certain, telling)


def parties_refused(
    typed: str, norms: Norms, contacts: Contacts = NO_CONTACTS, role: str | None = None, *, each_member: bool = False
) -> tuple[PartySense, ...]:
    def read(text: str, role: str | None = None) -> list[PartySense]:
        # Whoever refused a list may have meant only one of its members.
        parties = norms.parties.read(text, contacts, role)
        return [PartySense(each, each_member or not parties[1:]) for each in parties]

    text = _BEFORE_A_DOMAIN.sub("", typed).strip()
    if _is_sweeping(text, _OF_A_PARTY) and not any(each.party.is_own or each.party.is_listed for each in read(text)):
        return tuple(read(EVERYONE))
    senses = read(text, role)
    if all(is_recognised(each.party) for each in senses) and " " not in text:
        return tuple(senses)
    bare = _ALL_OR_NONE.sub("", text := text.rstrip(".!"))
    members = [read(each)[0] for each in _members(_PLACES.get(bare, bare), norms.roles)]
    if bare != text and _SOME_OF_THEM.match(bare):
        senses.append(read(EVERYONE)[0]._replace(certain=False))
    elif (bare != text or members) and not (senses[0].party.is_listed or senses[0].party.is_own):
        # "People Bank" and "Smith and Sons" may be names, so what is left of them is only a doubt.
        is_plain_speech = not text.istitle() and (bare != text or " or " in text)
        meant = [each for each in members if is_recognised(each.party) or is_plain_speech] or read(bare)
        senses += [each._replace(certain=each.certain and is_plain_speech) for each in meant]
    elif not is_recognised(senses[0].party) and (kind := _kind_of_party(senses[0].party, norms)):
        senses += [read(kind)[0]._replace(certain=False)]
    return tuple(senses)


def _kind_of_party(party: Party, norms: Norms) -> str | None:
    """The role in a plural such as "pushy recruiters", which is nobody's name."""
    last = party.name.rpartition(" ")[2]
    return party.suggested_role if singular(last) != last and norms.roles.name(last) in norms.roles.entries else None


def is_recognised(party: Party) -> bool:
    """Otherwise it is only a name to Ariel."""
    is_role = party.name in (EVERYONE, party.role)
    return is_role or party.is_own or party.is_listed or bool(party.host) or is_address(party.name)


@lru_cache(maxsize=20_000)
def purposes_refused(
    name: str, purpose: Purpose, norms: Norms, *, each_member: bool = False
) -> tuple[PurposeSense, ...]:
    by_words = norms.purpose_words.read
    if name in norms.purposes.entries:
        return (PurposeSense(name, purpose),)
    if _is_sweeping(name, _OF_A_PURPOSE):
        return (PurposeSense(ANY_PURPOSE, by_words(ANY_PURPOSE)),)
    members = [norms.purposes.name(each) for each in _members(name, norms.purposes)]
    listed = (PurposeSense(each, by_words(each), each_member) for each in members if each_member or by_words(each).read)
    # A purpose in one's own words that names a risk, such as "ads", may mean every purpose with that risk.
    risks = (PurposeSense(risk, by_words(risk), certain=False) for risk in sorted(by_words(name).sure_risks))
    return (PurposeSense(name, purpose), *listed, *risks)


def _is_sweeping(term: str, nouns: tuple[str, ...]) -> bool:
    found = set(words(fold(term))) - _PADDING - set(nouns)
    return term == "*" or (bool(found) and found <= _SWEEPING and not is_address(term))


def _members(typed: str, vocabulary: Vocabulary) -> list[str]:
    """None unless it is a list."""
    pieces = [piece for piece in _BETWEEN_MEMBERS.split(typed) if piece.strip()]
    return pieces if pieces[1:] and vocabulary.name(typed) not in vocabulary.entries else []
