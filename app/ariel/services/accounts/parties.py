"""Keeps what a user says of their parties. It binds the next decision."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ariel import limits
from ariel.errors import Invalid, NotFound
from ariel.inputs.parties import PartyInput
from ariel.records import Page, Paging, new_id, now
from ariel.records.parties import PartyRecord
from ariel.services.accounts.users import reading
from ariel.services.escalations.settle import changing
from ariel.services.judgments.carrying import carried_over
from ariel.services.judgments.record import record_several
from ariel.services.runtime import Runtime
from ariel.store import parties, users
from ariel.store.database import Connection
from ariel.terms.meaning import EVERYONE
from ariel.terms.norms import Norms


def list_parties(runtime: Runtime, user_id: str, paging: Paging) -> Page[PartyRecord]:
    with reading(runtime, user_id) as connection:
        return parties.listing(connection, user_id, paging)


def add_party(runtime: Runtime, user_id: str, wanted: PartyInput, *, extend: bool = False) -> PartyRecord:
    """It replaces a party of the same name, or with `extend` adds to it. Other parties lose the names that it has."""
    with changing(runtime, user_id) as connection:
        return add_parties(connection, runtime, user_id, [wanted], extend=extend)[-1]


def get_party(runtime: Runtime, user_id: str, party_id: str) -> PartyRecord:
    with reading(runtime, user_id) as connection:
        for party in parties.of_user(connection, user_id):
            if party.id == party_id:
                return party
    raise NotFound("party")


def edit_party(runtime: Runtime, user_id: str, party_id: str, wanted: PartyInput) -> None:
    """A renamed party keeps its old name too, since answers may name it."""
    old, name = get_party(runtime, user_id, party_id).name, runtime.norms.parties.name
    if name(old) != name(wanted.name):
        earlier = runtime.norms.parties.one_at_a_time(old)
        wanted = wanted.model_copy(update={"also": [*wanted.also, *earlier]})
    with changing(runtime, user_id) as connection:
        add_parties(connection, runtime, user_id, [wanted], extend=False, replacing=party_id)


def remove_party(runtime: Runtime, user_id: str, party_id: str) -> None:
    with changing(runtime, user_id) as connection, _keeping_noes(connection, runtime, user_id):
        parties.remove(connection, user_id, party_id)


def add_parties(
    connection: Connection,
    runtime: Runtime,
    user_id: str,
    wanted: Iterable[PartyInput],
    *,
    extend: bool,
    replacing: str | None = None,
) -> list[PartyRecord]:
    """Returns all the user's parties, oldest first."""
    with _keeping_noes(connection, runtime, user_id):
        if replacing:
            parties.remove(connection, user_id, replacing)
        before = after = parties.of_user(connection, user_id)
        for each in wanted:
            after = _with_party(runtime.norms, after, each, extend=extend)
        for party in (each for each in before if each not in after):
            parties.remove(connection, user_id, party.id)
        for party in (each for each in after if each not in before):
            parties.add(connection, user_id, party)
    return after


def _with_party(norms: Norms, known: Sequence[PartyRecord], wanted: PartyInput, *, extend: bool) -> list[PartyRecord]:
    _check(norms, wanted)
    name, party = norms.parties.name, PartyRecord(new_id(), wanted.name, wanted.also, wanted.role, now())
    others = [other for other in known if name(other.name) != name(party.name)]
    for same in (other for other in known if extend and name(other.name) == name(party.name)):
        party = replace(party, also=[*same.also, *party.also], role=party.role or same.role)
    also = {name(typed): typed for typed in party.also if name(typed) != name(party.name)}
    if len(also) > limits.PARTY_NAMES:
        raise Invalid("also", f"a party can have at most {limits.PARTY_NAMES} other names")
    if len(others) >= limits.PARTIES:
        raise Invalid("name", f"a user can have at most {limits.PARTIES} parties")
    taken, kept = {name(party.name), *also}, []
    for other in others:
        if left := [typed for typed in (other.name, *other.also) if name(typed) not in taken]:
            kept.append(other if len(left) > len(other.also) else replace(other, name=left[0], also=left[1:]))
    return [*kept, replace(party, also=list(also.values()))]


@contextmanager
def _keeping_noes(connection: Connection, runtime: Runtime, user_id: str) -> Iterator[None]:
    state = users.get(connection, user_id, lock=True)
    before = runtime.profiles.current(connection, state)
    yield
    users.change_history(connection, state)
    carried = carried_over(before, parties.as_told(connection, user_id))
    record_several(connection, runtime, user_id, carried.judgments, "carried")
    if carried.pins:
        users.set_pins(connection, user_id, [*state.pins, *carried.pins])


def _check(norms: Norms, wanted: PartyInput) -> None:
    for field, typed in [("name", wanted.name), *(("also", each) for each in wanted.also)]:
        members = norms.parties.members(typed)
        # "Mum and Dad" are one household, and a list of addresses or companies is not.
        is_household = field == "name" and all(each.name in norms.roles.entries for each in members)
        if (members[1:] and not is_household) or any(each.name == EVERYONE for each in members):
            raise Invalid(field, "must name one person, organisation or address at a time")
    if wanted.role and norms.parties.role(wanted.role) == EVERYONE:
        raise Invalid("role", "must be a kind of recipient, such as colleague or dentist")
