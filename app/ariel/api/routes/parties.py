"""Routes for a user's own parties, and for the parties of a question."""

from ariel.api.auth import Id, OwnUser, Paged, Person, Service, keyed_router
from ariel.inputs.parties import PartyInput
from ariel.records import Page
from ariel.records.parties import PartyRecord, Recipients
from ariel.services.accounts import parties
from ariel.services.escalations.recipients import get_recipients

router = keyed_router("parties")


@router.post("/v1/users/{user}/parties", status_code=201)
def add_party(user: OwnUser, body: PartyInput, runtime: Service) -> PartyRecord:
    """Says who someone is. It replaces a party of the same name, and other parties lose the names that it has."""
    return parties.add_party(runtime, user, body)


@router.get("/v1/users/{user}/parties")
def list_parties(user: OwnUser, runtime: Service, paging: Paged) -> Page[PartyRecord]:
    return parties.list_parties(runtime, user, paging)


@router.delete("/v1/users/{user}/parties/{id}", status_code=204)
def remove_party(user: OwnUser, id: Id, runtime: Service) -> None:
    """Judgments stay, and each covers what its own recipient does without the party."""
    parties.remove_party(runtime, user, id)


@router.get("/v1/escalations/{id}/recipients")
def list_recipients(id: Id, caller: Person, runtime: Service) -> Recipients:
    """Whom Ariel takes a question's recipients to be, how it knows, and the scopes that a lasting answer can have."""
    return get_recipients(runtime, caller, id)
