"""Notes what a transaction does to a user's answers, whichever use case it belongs to."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from ariel.records import now
from ariel.records.changes import Change, Mark, Named, Several
from ariel.services.runtime import Runtime
from ariel.store import escalations, parties, rewrites, users
from ariel.store.database import Connection


@contextmanager
def noting(connection: Connection, runtime: Runtime, user_id: str) -> Iterator[None]:
    """Adds the change to the runtime's journal, if it has one and any answer has changed."""
    if runtime.journal is None:
        yield
        return
    before = mark(connection, user_id)
    ended_before = rewrites.ended(connection, user_id, before.position)
    earlier = escalations.one_time_answers(connection, user_id)
    once_before = {each.judgment.id for each in earlier}
    refusals = {each.judgment.id: each.until for each in earlier if each.is_refusal}
    yield
    verdicts = rewrites.ended(connection, user_id, before.position)
    # Refusals come first, since an overturned one is what the user most needs to see.
    ended = sorted(verdicts.keys() - ended_before.keys(), key=lambda at: (verdicts[at] == "appropriate", at))
    added = rewrites.added_after(connection, user_id, before.position)
    in_force = [each.judgment for each in escalations.one_time_answers(connection, user_id)]
    once = [Named(each.id, each.flow, each.verdict) for each in in_force if each.id not in once_before]
    once = [] if added.count else once  # A lasting answer may count for one time as well.
    if added.count or ended or once:
        change = Change(
            before,
            mark(connection, user_id),
            added,
            rewrites.named(connection, user_id, ended),
            Several(once[: rewrites.NAMED], len(once)),
            ended,
            {lapsed: refusals[lapsed] for lapsed in refusals.keys() - {each.id for each in in_force}},
        )
        runtime.journal.append(change)


def mark(connection: Connection, user_id: str) -> Mark:
    state = users.get(connection, user_id, lock=True)
    told = sha256(repr(parties.as_told(connection, user_id)).encode())
    return Mark(now(), state.history_revision, state.norms, state.mind_change, told.hexdigest())
