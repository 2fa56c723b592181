"""Creates and configures users."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ariel.engine.profile import Policy
from ariel.inputs.accounts import SettingsInput, UserInput
from ariel.records import Page, Paging
from ariel.records.accounts import User, UserSettings
from ariel.services.escalations.settle import changing
from ariel.services.runtime import Runtime
from ariel.store import users
from ariel.store.database import Connection

DEFAULT_SETTINGS = UserSettings(Policy().mode, Policy().conflicts)
DECIDING = ("mode", "conflicts", "use_community")  # The settings that bear on a user's own decisions.


def put_user(runtime: Runtime, user_id: str, wanted: UserInput) -> tuple[User, bool]:
    """Returns the user, and whether they are new."""
    with runtime.database.write() as connection:
        created = users.create(connection, user_id, DEFAULT_SETTINGS)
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
        set_settings(connection, user_id, wanted.model_dump(exclude_none=True))
        return users.get(connection, user_id).user.settings


def set_settings(connection: Connection, user_id: str, values: Mapping[str, object]) -> None:
    before = users.get(connection, user_id, lock=True)
    users.change(connection, user_id, **values)
    if before.history_revision and values.get("use_community") not in (None, before.user.settings.use_community):
        users.change_history(connection, before)


@contextmanager
def reading(runtime: Runtime, user_id: str) -> Iterator[Connection]:
    """An unknown user is an error, not an empty list."""
    with runtime.database.read() as connection:
        users.get(connection, user_id)
        yield connection
