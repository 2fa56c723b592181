"""Keeps what a user says of their parties. It binds the next decision."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ariel import limits
from ariel.engine.norms import EVERYONE, Norms
from ariel.errors import Invalid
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


def list_parties(runtime: Runtime, user_id: str, paging: Paging) -> Page[PartyRecord]:
    with reading(runtime, user_id) as connection:
        return parties.listing(connection, user_id, paging)


def add_party(runtime: Runtime, user_id: str, wanted: PartyInput, *, extend: bool = False) -> PartyRecord:
    """It replaces a party of the same name, or with `extend` adds to it. Other parties lose the names that it has."""
    _check(runtime.norms, wanted)
    name = runtime.norms.parties.name
    party = PartyRecord(new_id(), wanted.name, wanted.also, wanted.role, now())
    with _changing_parties(runtime, user_id) as connection:
        others = []
        for other in parties.of_user(connection, user_id):
            if name(other.name) != name(party.name):
                others.append(other)
                continue
            parties.remove(connection, user_id, other.id)
            if extend:
                party = replace(party, also=[*other.also, *party.also], role=party.role or other.role)
        also = {name(typed): typed for typed in party.also if name(typed) != name(party.name)}
        if len(also) > limits.PARTY_NAMES:
            raise Invalid("also", f"a party can have at most {limits.PARTY_NAMES} other names")
        if len(others) >= limits.PARTIES:
            raise Invalid("name", f"a user can have at most {limits.PARTIES} parties")
        for other in others:
            _give_up(connection, runtime.norms, user_id, other, {name(party.name), *also})
        party = replace(party, also=list(also.values()))
        parties.add(connection, user_id, party)
    return party


def remove_party(runtime: Runtime, user_id: str, party_id: str) -> None:
    with _changing_parties(runtime, user_id) as connection:
        parties.remove(connection, user_id, party_id)


@contextmanager
def _changing_parties(runtime: Runtime, user_id: str) -> Iterator[Connection]:
    # No journal: an undo would drop the refusals that were carried over, and not bring the party back.
    with changing(replace(runtime, journal=None), user_id) as connection:
        state = users.get(connection, user_id, lock=True)
        before = runtime.profiles.current(connection, state)
        yield connection
        users.change_history(connection, state)
        if carried := carried_over(before, parties.as_told(connection, user_id)):
            record_several(connection, runtime, user_id, carried, "direct")


def _check(norms: Norms, wanted: PartyInput) -> None:
    for field, typed in [("name", wanted.name), *(("also", each) for each in wanted.also)]:
        members = norms.parties.members(typed)
        if members[1:] or members[0].name == EVERYONE:
            raise Invalid(field, "must name one person, organisation or address at a time")
    if wanted.role and norms.parties.role(wanted.role) == EVERYONE:
        raise Invalid("role", "must be a kind of recipient, such as colleague or dentist")


def _give_up(connection: Connection, norms: Norms, user_id: str, party: PartyRecord, taken: set[str]) -> None:
    names = [party.name, *party.also]
    if (left := [typed for typed in names if norms.parties.name(typed) not in taken]) != names:
        parties.remove(connection, user_id, party.id)
        if left:
            parties.add(connection, user_id, replace(party, name=left[0], also=left[1:]))
