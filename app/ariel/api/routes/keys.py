"""Routes for keys."""

from ariel.api.auth import Id, Paged, Person, Service, keyed_router
from ariel.inputs.accounts import KeyInput
from ariel.records import Page
from ariel.records.accounts import Key, NewKey, Role
from ariel.services.accounts import keys

router = keyed_router("keys")


@router.post("/v1/keys", status_code=201)
def create_key(body: KeyInput, caller: Person, runtime: Service) -> NewKey:
    """A key that a user makes is an agent key bound to that user."""
    return keys.create_key(runtime, caller, body)


@router.get("/v1/keys")
def list_keys(caller: Person, runtime: Service, paging: Paged, role: Role | None = None) -> Page[Key]:
    """Every key that is not revoked for an admin; their own agent keys for a user, or their `user` keys by `role`."""
    return keys.list_keys(runtime, caller, paging, role)


@router.delete("/v1/keys/{id}", status_code=204)
def revoke_key(id: Id, caller: Person, runtime: Service) -> None:
    """Also cancels the key's pending escalations."""
    keys.revoke_key(runtime, caller, id)
