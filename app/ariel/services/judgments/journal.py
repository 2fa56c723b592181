"""Notes what a transaction does to a user's answers and arrangements, whichever use case it belongs to."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from ariel.records import now
from ariel.records.changes import Arrangements, Change, Mark
from ariel.services.runtime import Runtime
from ariel.store import escalations, kept, memories, parties, rewrites, users
from ariel.store.database import Connection


@contextmanager
def noting(connection: Connection, runtime: Runtime, user_id: str) -> Iterator[None]:
    """Adds the change to the runtime's journal, if it has one and anything has changed."""
    if runtime.journal is None:
        yield
        return
    users.get(connection, user_id, lock=True)
    arranged_before = arrangements(connection, user_id)
    before = mark(connection, user_id, arranged_before)
    ended_before = rewrites.ended(connection, user_id, before.position)
    earlier = escalations.one_time_answers(connection, user_id)
    refusals = {each.judgment.id: each.until for each in earlier if each.is_refusal}
    yield
    arranged = arrangements(connection, user_id)
    after = mark(connection, user_id, arranged)
    # A lasting answer may count for one time as well.
    once = [
        each for each in after.answered_once if each not in before.answered_once and after.position == before.position
    ]
    if after.position != before.position or once or arranged != arranged_before:
        change = Change(
            before,
            after,
            sorted(rewrites.ended(connection, user_id, before.position) - ended_before),
            {lapsed: refusals[lapsed] for lapsed in refusals.keys() - set(after.answered_once)},
            once[0] if once else None,
            arranged_before - arranged,
            arranged - arranged_before,
        )
        runtime.journal.append(change)


def mark(connection: Connection, user_id: str, arranged: Arrangements) -> Mark:
    state = users.get(connection, user_id)
    told = sha256(repr(arranged).encode())
    once = [each.judgment.id for each in escalations.one_time_answers(connection, user_id)]
    return Mark(now(), state.history_revision, state.norms, state.mind_change, told.hexdigest(), once)


def arrangements(connection: Connection, user_id: str) -> Arrangements:
    state = users.get(connection, user_id)
    return Arrangements(
        parties.of_user(connection, user_id),
        list(state.pins),
        list(vars(state.user.settings).items()),
        sorted(kept.ids(connection, user_id)),
        memories.lasting(connection, user_id),
    )
