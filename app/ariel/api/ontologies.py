"""Routes for ontologies."""

from typing import Annotated

from fastapi import Path

from ariel.api.callers import OwnUser, Paged, Service, keyed_router
from ariel.inputs import Term
from ariel.records import OntologyVersion, OntologyView, Page
from ariel.services import show_ladders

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
