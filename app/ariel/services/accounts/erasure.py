"""Erases a user, with all that is stored about them."""

from ariel.services.runtime import Runtime
from ariel.store import users


def erase_user(runtime: Runtime, user_id: str) -> None:
    with runtime.database.write() as connection:
        users.erase(connection, user_id)
    runtime.profiles.forget(user_id)
