"""Routes for users and their settings."""

from typing import Annotated

from fastapi import Path, Response

from ariel.api.auth import Admin, OwnUser, Paged, Service, keyed_router
from ariel.inputs import UserId
from ariel.inputs.accounts import SettingsInput, UserInput
from ariel.records import Page
from ariel.records.accounts import User, UserSettings
from ariel.services.accounts import erasure, users

router = keyed_router("users")


@router.get("/v1/users")
def list_users(_: Admin, runtime: Service, paging: Paged) -> Page[User]:
    """In the order of their ids."""
    return users.list_users(runtime, paging)


@router.put("/v1/users/{user}", responses={201: {"model": User, "description": "Created"}})
def put_user(
    user: Annotated[UserId, Path()], _: Admin, runtime: Service, response: Response, body: UserInput | None = None
) -> User:
    """Creates or updates a user."""
    stored, created = users.put_user(runtime, user, body or UserInput())
    response.status_code = 201 if created else 200
    return stored


@router.get("/v1/users/{user}")
def get_user(user: OwnUser, runtime: Service) -> User:
    return users.get_user(runtime, user)


@router.delete("/v1/users/{user}", status_code=204)
def erase_user(user: OwnUser, runtime: Service) -> None:
    """Erases the user and all that is theirs."""
    erasure.erase_user(runtime, user)


@router.get("/v1/users/{user}/settings")
def get_settings(user: OwnUser, runtime: Service) -> UserSettings:
    return users.get_user(runtime, user).settings


@router.patch("/v1/users/{user}/settings")
def change_settings(user: OwnUser, body: SettingsInput, runtime: Service) -> UserSettings:
    return users.change_settings(runtime, user, body)
