"""Routes for ontologies and pins."""

from typing import Annotated

from fastapi import Path

from ariel.api.callers import Id, OwnUser, Paged, Service, keyed_router
from ariel.inputs import PinInput, Term
from ariel.records import OntologyVersion, OntologyView, Page, Pin
from ariel.services import pin, show_ladders

router = keyed_router("ontologies")


@router.get("/v1/users/{user}/ontology")
def get_ontology(user: OwnUser, runtime: Service, data_subject: Term | None = None) -> OntologyView:
    """The ladders in force. `up_to_date` says whether the worker has caught up with the history."""
    return show_ladders.get_ontology(runtime, user, None, data_subject)


@router.get("/v1/users/{user}/ontology/versions")
def list_ontology_versions(user: OwnUser, runtime: Service, paging: Paged) -> Page[OntologyVersion]:
    return show_ladders.list_ontologies(runtime, user, paging)


@router.get("/v1/users/{user}/ontology/versions/{version}")
def get_ontology_version(
    user: OwnUser, version: Annotated[int, Path(ge=1, lt=2**31)], runtime: Service, data_subject: Term | None = None
) -> OntologyView:
    return show_ladders.get_ontology(runtime, user, version, data_subject)


@router.get("/v1/users/{user}/pins")
def list_pins(user: OwnUser, runtime: Service) -> Page[Pin]:
    return pin.list_pins(runtime, user)


@router.post("/v1/users/{user}/pins", status_code=201)
def add_pin(user: OwnUser, body: PinInput, runtime: Service) -> Pin:
    """Holds a term at a level, from the next decision on. It replaces any pin of the same term."""
    return pin.add_pin(runtime, user, body)


@router.delete("/v1/users/{user}/pins/{id}", status_code=204)
def remove_pin(user: OwnUser, id: Id, runtime: Service) -> None:
    pin.remove_pin(runtime, user, id)
