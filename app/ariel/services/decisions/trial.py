"""A dry run for someone whom Ariel has not met."""

from collections.abc import Iterable

from ariel.records.accounts import Key
from ariel.services.accounts.users import DEFAULT_SETTINGS
from ariel.services.runtime import Runtime
from ariel.store import keys, users


def meet_in_a_trial(runtime: Runtime, caller: Key, user_ids: Iterable[str]) -> None:
    """Makes them users with no answers, or the report would leave out those who would be asked most."""
    with runtime.database.write() as connection:
        keys.require_active(connection, caller.id)
        for user_id in user_ids:
            users.create(connection, user_id, DEFAULT_SETTINGS)
