"""Creates and configures users."""

from collections.abc import Iterator
from contextlib import contextmanager

from ariel.engine.profile import Policy
from ariel.inputs.accounts import SettingsInput, UserInput
from ariel.records import Page, Paging
from ariel.records.accounts import User, UserSettings
from ariel.services.escalations.settle import changing
from ariel.services.runtime import Runtime
from ariel.store import users
from ariel.store.database import Connection


def put_user(runtime: Runtime, user_id: str, wanted: UserInput) -> tuple[User, bool]:
    """Returns the user, and whether they are new."""
    default = Policy()
    with runtime.database.write() as connection:
        created = users.create(connection, user_id, UserSettings(default.mode, default.conflicts))
        if changes := wanted.model_dump(exclude_unset=True):
            users.change(connection, user_id, **changes)
        return users.get(connection, user_id).user, created


def get_user(runtime: Runtime, user_id: str) -> User:
    with runtime.database.read() as connection:
        return users.get(connection, user_id).user


def list_users(runtime: Runtime, paging: Paging) -> Page[User]:
    with runtime.database.read() as connection:
        return users.listing(connection, paging)


def change_settings(runtime: Runtime, user_id: str, wanted: SettingsInput) -> UserSettings:
    with changing(runtime, user_id) as connection:
        before = users.get(connection, user_id, lock=True)
        users.change(connection, user_id, **wanted.model_dump(exclude_none=True))
        if before.history_revision and wanted.use_community not in (None, before.user.settings.use_community):
            users.change_history(connection, before)
        return users.get(connection, user_id).user.settings


@contextmanager
def reading(runtime: Runtime, user_id: str) -> Iterator[Connection]:
    """An unknown user is an error, not an empty list."""
    with runtime.database.read() as connection:
        users.get(connection, user_id)
        yield connection
