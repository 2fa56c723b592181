"""Routes for ontologies and pins."""

from typing import Annotated

from fastapi import Path

from ariel.api.auth import Id, OwnUser, Paged, Service, keyed_router
from ariel.inputs import Term
from ariel.inputs.ontologies import PinInput
from ariel.records import Page
from ariel.records.ontologies import OntologyVersion, OntologyView, Pin
from ariel.services.ontologies import pins, read

router = keyed_router("ontologies")


@router.get("/v1/users/{user}/ontology")
def get_ontology(user: OwnUser, runtime: Service, data_subject: Term | None = None) -> OntologyView:
    """The ladders in force. `up_to_date` says whether the worker has caught up with the history."""
    return read.get_ontology(runtime, user, None, data_subject)


@router.get("/v1/users/{user}/ontology/versions")
def list_ontology_versions(user: OwnUser, runtime: Service, paging: Paged) -> Page[OntologyVersion]:
    return read.list_ontologies(runtime, user, paging)


@router.get("/v1/users/{user}/ontology/versions/{version}")
def get_ontology_version(
    user: OwnUser, version: Annotated[int, Path(ge=1, lt=2**31)], runtime: Service, data_subject: Term | None = None
) -> OntologyView:
    return read.get_ontology(runtime, user, version, data_subject)


@router.get("/v1/users/{user}/pins")
def list_pins(user: OwnUser, runtime: Service) -> Page[Pin]:
    return pins.list_pins(runtime, user)


@router.post("/v1/users/{user}/pins", status_code=201)
def add_pin(user: OwnUser, body: PinInput, runtime: Service) -> Pin:
    """Holds a term at a level, from the next decision on. It replaces any pin of the same term."""
    return pins.add_pin(runtime, user, body)


@router.delete("/v1/users/{user}/pins/{id}", status_code=204)
def remove_pin(user: OwnUser, id: Id, runtime: Service) -> None:
    pins.remove_pin(runtime, user, id)
