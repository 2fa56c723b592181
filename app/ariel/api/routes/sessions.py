"""Routes for signing people in to the pages, and out again."""

from typing import Annotated

from fastapi import Path

from ariel.api.auth import Admin, Id, OwnUser, Paged, Service, keyed_router
from ariel.inputs import UserId
from ariel.records import Page
from ariel.records.accounts import Session, SignInLink
from ariel.services.accounts import sessions

router = keyed_router("sessions")


@router.post("/v1/users/{user}/links", status_code=201)
def make_link(user: Annotated[UserId, Path()], caller: Admin, runtime: Service) -> SignInLink:
    """Whoever opens it is signed in as the user, so never give it to an agent."""
    return sessions.make_link(runtime, caller, user)


@router.get("/v1/users/{user}/sessions")
def list_sessions(user: OwnUser, runtime: Service, paging: Paged) -> Page[Session]:
    return sessions.list_sessions(runtime, user, paging)


@router.delete("/v1/users/{user}/sessions/{id}", status_code=204)
def end_session(user: OwnUser, id: Id, runtime: Service) -> None:
    sessions.end_session(runtime, user, id)
