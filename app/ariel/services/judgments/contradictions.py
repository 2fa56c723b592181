"""Lists a user's contradictions, and settles or keeps them. An id is the approval's followed by the refusal's."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Literal

from ariel.advice.contradictions import Pair, contradictions
from ariel.errors import Invalid, NotFound
from ariel.inputs.judgments import Resolution
from ariel.records import Page, Paging
from ariel.records.judgments import Contradiction
from ariel.services.escalations.settle import changing
from ariel.services.judgments.record import record_one
from ariel.services.judgments.refile import lock_history
from ariel.services.runtime import Runtime
from ariel.store import judgments, kept, users
from ariel.store.database import Connection
from ariel.store.users import UserState

Status = Literal["open", "kept"]

_HALF = 32


def list_contradictions(runtime: Runtime, user_id: str, paging: Paging, status: Status = "open") -> Page[Contradiction]:
    if paging.cursor and not re.fullmatch("[0-9a-f]{64}", paging.cursor):
        raise Invalid("cursor", "must be the `next` of an earlier page of this list")
    with runtime.database.read() as connection:
        found = _pairs(connection, runtime, users.get(connection, user_id), paging.cursor or "g", status)
        pairs = list(islice((each for each in found if each[0] != paging.cursor), paging.limit + 1))
        items = []
        for pair_id, pair in pairs[: paging.limit]:
            approved, refused = (judgments.get(connection, user_id, each.id) for each in (pair.approved, pair.refused))
            items.append(Contradiction(pair_id, pair.kind, pair.parameter, approved, refused, pair.refusal_wins))
    return Page(items, items[-1].id if pairs[paging.limit :] else None)


def resolve_contradiction(runtime: Runtime, user_id: str, contradiction_id: str, resolution: Resolution) -> None:
    with changing(runtime, user_id) as connection:
        lock_history(connection, runtime.norms, user_id)
        status: Status = "kept" if resolution == "reopen" else "open"
        found = next(_pairs(connection, runtime, users.get(connection, user_id), contradiction_id, status), None)
        if found is None or found[0] != contradiction_id:
            raise NotFound("contradiction")
        pair, judge = found[1], partial(record_one, connection, runtime, user_id, source="direct")
        if resolution == "keep":
            kept.add(connection, user_id, contradiction_id)
        elif resolution == "reopen":
            kept.remove(connection, user_id, contradiction_id)
        elif resolution == "exception":
            kept.add(
                connection,
                user_id,
                judge(pair.approved.flow, "appropriate", role=pair.approved.role).id + pair.refused.id,
            )
        elif resolution == "refuse_both":
            judge(pair.approved.flow, "inappropriate", role=pair.approved.role)
        elif pair.kind == "overruled":
            raise Invalid("resolution", "would turn a wide refusal into a wide approval; make an exception instead")
        else:
            judge(pair.refused.flow, "appropriate", role=pair.refused.role)


def _pairs(
    connection: Connection, runtime: Runtime, state: UserState, up_to: str, status: Status
) -> Iterator[tuple[str, Pair]]:
    accepted = kept.ids(connection, state.user.id)
    for pair in contradictions(runtime.profiles.current(connection, state).profile, up_to[:_HALF]):
        pair_id = pair.approved.id + pair.refused.id
        if pair_id <= up_to and (pair_id in accepted) == (status == "kept"):
            yield pair_id, pair
