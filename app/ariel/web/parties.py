"""People and places: a user's own parties, and saying who a question's recipient is."""

from fastapi import Response

from ariel.errors import NotFound
from ariel.inputs.parties import PartyInput
from ariel.records.parties import Recognised
from ariel.services.accounts import parties
from ariel.services.escalations.recipients import get_recipients
from ariel.terms.meaning import ANY
from ariel.web.visits import Id, Offset, Paged, Visit, go, page_router

router = page_router()


def _roles(visit: Visit) -> list[str]:
    return sorted(name for name, entry in visit.runtime.norms.roles.entries.items() if entry.topic != ANY)


@router.get("/parties")
def own_parties(visit: Visit, paging: Paged) -> Response:
    return visit.page("parties", parties=parties.list_parties(visit.runtime, visit.user, paging), roles=_roles(visit))


@router.post("/parties")
def add(visit: Visit) -> Response:
    also = [line.strip() for line in visit.field("also").splitlines() if line.strip()]
    parties.add_party(visit.runtime, visit.user, visit.read(PartyInput, also=also))
    return go("/parties", "saved")


@router.post("/parties/{id}/remove")
def remove(visit: Visit, id: Id) -> Response:
    parties.remove_party(visit.runtime, visit.user, id)
    return go("/parties", "party-removed")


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
def say_who(visit: Visit, id: Id, number: Offset = 0) -> Response:
    party = _recipient(visit, id, number)
    address = party.organisation if visit.field("everyone") and party.organisation else party.name
    said = visit.read(PartyInput, name=visit.field("name").strip() or address, also=[address])
    parties.add_party(visit.runtime, visit.user, said, extend=True)
    return go(f"/questions/{id}", "saved")
