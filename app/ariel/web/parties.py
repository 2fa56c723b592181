"""People and places: a user's own parties, and saying who a question's recipient is."""

from functools import partial

from fastapi import Response

from ariel.errors import NotFound
from ariel.inputs import Text
from ariel.inputs.parties import PartyInput
from ariel.records import Paging
from ariel.records.parties import Recognised
from ariel.services.accounts import parties
from ariel.services.escalations.recipients import get_recipients
from ariel.terms.meaning import ANY
from ariel.web.changing import change
from ariel.web.visits import PAGE_ITEMS, Id, Offset, Visit, or_again, page_router

router = page_router()


def _roles(visit: Visit) -> list[str]:
    return sorted(name for name, entry in visit.runtime.norms.roles.entries.items() if entry.topic != ANY)


@router.get("/parties")
def own_parties(visit: Visit, cursor: Text | None = None) -> Response:
    listed = parties.list_parties(visit.runtime, visit.user, Paging(cursor, PAGE_ITEMS))
    return visit.page("parties", parties=listed, roles=_roles(visit), revision=visit.revision)


@router.post("/parties")
@or_again(own_parties)
def add(visit: Visit) -> Response:
    """A name that is already in use gains the addresses, and loses none."""
    action = partial(parties.add_party, user_id=visit.user, wanted=_posted(visit), extend=True)
    return change(visit, action, "/parties", "party-saved")


@router.get("/parties/{id}")
def own_party(visit: Visit, id: Id) -> Response:
    party = parties.get_party(visit.runtime, visit.user, id)
    return visit.page("party", party=party, roles=_roles(visit), revision=visit.revision)


@router.post("/parties/{id}")
@or_again(own_party)
def edit(visit: Visit, id: Id) -> Response:
    action = partial(parties.edit_party, user_id=visit.user, party_id=id, wanted=_posted(visit))
    return change(visit, action, "/parties", "party-saved")


@router.post("/parties/{id}/remove")
def remove(visit: Visit, id: Id) -> Response:
    return change(visit, partial(parties.remove_party, user_id=visit.user, party_id=id), "/parties", "party-removed")


def _posted(visit: Visit) -> PartyInput:
    return visit.read(PartyInput, also=[line.strip() for line in visit.field("also").splitlines() if line.strip()])


def _recipient(visit: Visit, id: str, number: int) -> Recognised:
    """By its place in the question, since a name must not be in an address."""
    found = get_recipients(visit.runtime, visit.caller, id).parties
    if number >= len(found):
        raise NotFound("recipient")
    return found[number]


@router.get("/questions/{id}/who")
def who(visit: Visit, id: Id, number: Offset = 0) -> Response:
    return visit.page("who", id=id, number=number, party=_recipient(visit, id, number), roles=_roles(visit))


@router.post("/questions/{id}/who")
@or_again(who)
def say_who(visit: Visit, id: Id, number: Offset = 0) -> Response:
    party = _recipient(visit, id, number)
    address = party.organisation if visit.field("everyone") and party.organisation else party.name
    said = visit.read(PartyInput, name=visit.field("name").strip() or address, also=[address])
    action = partial(parties.add_party, user_id=visit.user, wanted=said, extend=True)
    return change(visit, action, f"/questions/{id}", "party-saved")
