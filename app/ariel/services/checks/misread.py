"""The sentences that a user has said are not what they seem. Only their digests are kept, so none can be listed."""

from ariel.services.runtime import Runtime
from ariel.store import memories, users


def count_misread(runtime: Runtime, user_id: str) -> int:
    with runtime.database.read() as connection:
        return len(memories.lasting(connection, user_id))


def forget_misread(runtime: Runtime, user_id: str) -> None:
    with runtime.database.write() as connection:
        users.get(connection, user_id, lock=True)
        memories.forget(connection, user_id, memories.lasting(connection, user_id))
