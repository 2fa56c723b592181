"""Lists a user's contradictions, and settles or keeps them. An id is the approval's followed by the refusal's."""

import re
from collections.abc import Iterator
from itertools import islice

from ariel.engine.contradictions import Pair, contradictions
from ariel.errors import Invalid, NotFound
from ariel.inputs.judgments import Resolution
from ariel.records import Page, Paging
from ariel.records.judgments import Contradiction
from ariel.services.escalations.settle import settle
from ariel.services.judgments.record import prepare, record
from ariel.services.judgments.refile import lock_history
from ariel.services.runtime import Runtime
from ariel.store import judgments, kept, users
from ariel.store.database import Connection
from ariel.store.users import UserState

_HALF = 32


def list_contradictions(runtime: Runtime, user_id: str, paging: Paging) -> Page[Contradiction]:
    if paging.cursor and not re.fullmatch("[0-9a-f]{64}", paging.cursor):
        raise Invalid("cursor", "must be the `next` of an earlier page of this list")
    with runtime.database.read() as connection:
        found = _open(connection, runtime, users.get(connection, user_id), paging.cursor or "g")
        pairs = list(islice((each for each in found if each[0] != paging.cursor), paging.limit + 1))
        items = [
            Contradiction(
                pair_id, kind, parameter, *(judgments.get(connection, user_id, each.id) for each in (approved, refused))
            )
            for pair_id, (kind, parameter, approved, refused) in pairs[: paging.limit]
        ]
    return Page(items, items[-1].id if pairs[paging.limit :] else None)


def resolve_contradiction(runtime: Runtime, user_id: str, contradiction_id: str, resolution: Resolution) -> None:
    with runtime.database.write() as connection:
        lock_history(connection, runtime.norms, user_id)
        found = next(_open(connection, runtime, users.get(connection, user_id), contradiction_id), None)
        if found is None or found[0] != contradiction_id:
            raise NotFound("contradiction")
        if resolution == "keep":
            kept.add(connection, user_id, contradiction_id)
            return
        _, _, approved, refused = found[1]
        changed, like = (refused, approved) if resolution == "allow_both" else (approved, refused)
        record(connection, runtime, user_id, prepare(runtime.norms, [(changed.flow, like.verdict)], "direct"))
    settle(runtime, user_id)


def _open(connection: Connection, runtime: Runtime, state: UserState, up_to: str) -> Iterator[tuple[str, Pair]]:
    accepted = kept.ids(connection, state.user.id)
    for pair in contradictions(runtime.profiles.current(connection, state).profile, up_to[:_HALF]):
        if (pair_id := pair.approved.id + pair.refused.id) <= up_to and pair_id not in accepted:
            yield pair_id, pair
