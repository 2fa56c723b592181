"""Takes back a change to a user's answers."""

from dataclasses import replace

from ariel.errors import Conflict
from ariel.records.changes import Change
from ariel.services.escalations.close import close_escalation
from ariel.services.escalations.settle import changing
from ariel.services.judgments.journal import mark
from ariel.services.runtime import Runtime
from ariel.store import escalations, rewrites, users
from ariel.store.database import Connection
from ariel.store.users import UserState


class AlreadyUsed(Conflict):
    """The agent has spent the one-time yes."""


def undo(runtime: Runtime, user_id: str, change: Change) -> None:
    """Judgments come back in their old places, so that each refusal overrules what it did before.

    A one-time yes that the change ended stays ended. The questions that it closed become withdrawn ones: an agent
    that has yet to look must not find a yes there.
    """
    with changing(replace(runtime, journal=None), user_id) as connection:
        state = users.get(connection, user_id, lock=True)
        if change.once.count:
            closed = [_unused_answer(connection, user_id, change.once.first[0].id)]
        else:
            _rewind(connection, state, change)
            closed = escalations.settled_since(connection, user_id, change.before.at)
        for question in escalations.several(connection, closed).values():
            close_escalation(connection, runtime, question, "cancelled")
        escalations.renew(connection, user_id, change.lapsed_refusals)
        users.change(connection, user_id)


def _unused_answer(connection: Connection, user_id: str, escalation_id: str) -> str:
    parts = [each for each in escalations.one_time_answers(connection, user_id) if each.judgment.id == escalation_id]
    if any(each.spent for each in parts):
        raise AlreadyUsed("The agent has used this answer.")
    if not parts:
        raise Conflict("This answer has run out or was replaced.")
    return escalation_id


def _rewind(connection: Connection, state: UserState, change: Change) -> None:
    """Only the latest change can be undone. A later one may lean on it, as an exception does on a refusal.

    So may a change of contacts, which carries over only the refusals that stand at the time.
    """
    user_id, before = state.user.id, change.before
    if (
        state.rewritten_at > before.position
        or state.norms != change.after.norms
        or mark(connection, user_id).contacts != change.after.contacts
        or rewrites.changed_after(connection, user_id, change.after.position)
    ):
        raise Conflict("The answers have changed since.")
    rewrites.rewind(connection, state, before.position, change.ended_positions)
    earlier = before.mind_change
    users.change(
        connection,
        user_id,
        mind_change_after=earlier and earlier.after,
        mind_change_noticed=earlier and earlier.noticed,
    )
