"""Creates, configures and erases users."""

from ariel.engine.profile import Policy
from ariel.inputs import SettingsInput, UserInput
from ariel.records import User, UserSettings
from ariel.services.runtime import Runtime
from ariel.store import users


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


def change_settings(runtime: Runtime, user_id: str, wanted: SettingsInput) -> UserSettings:
    with runtime.database.write() as connection:
        users.change(connection, user_id, **wanted.model_dump(exclude_none=True))
        return users.get(connection, user_id).user.settings


def erase_user(runtime: Runtime, user_id: str) -> None:
    with runtime.database.write() as connection:
        users.erase(connection, user_id)
    runtime.profiles.forget(user_id)
