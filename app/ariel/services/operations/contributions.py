"""Reads the judgments of the users who have chosen to contribute to the community."""

from collections.abc import Iterator

from ariel.community.pool import Contribution
from ariel.errors import NotFound
from ariel.ladders.timeline import standing
from ariel.services.runtime import Runtime
from ariel.store import judgments, parties, users


def contributions(runtime: Runtime) -> Iterator[Contribution]:
    """One user at a time, with no transaction open between two."""
    with runtime.database.read() as connection:
        user_ids = users.contributors(connection)
    for user_id in user_ids:
        yield from _of_one(runtime, user_id)


def _of_one(runtime: Runtime, user_id: str) -> Iterator[Contribution]:
    """Nothing if they have withdrawn, or been erased, since the list was made."""
    norms = runtime.norms
    with runtime.database.read() as connection:
        try:
            if not users.get(connection, user_id).user.settings.contribute:
                return
        except NotFound:
            return
        history = judgments.standing(connection, user_id)
        own = norms.parties.contacts(parties.as_told(connection, user_id))
    for each in standing(history, norms).values():
        party = norms.parties.read(each.flow.data_recipient, own, each.role)[0]
        yield Contribution(user_id, each.flow, each.verdict, party.role if party.role_source == "user" else each.role)
