"""Takes back a change to a user's answers or arrangements."""

from dataclasses import replace
from typing import Literal

from ariel.errors import Conflict
from ariel.records.changes import Change, Rewrite
from ariel.services.escalations.close import close_escalation
from ariel.services.escalations.settle import changing
from ariel.services.judgments.journal import arrangements, mark
from ariel.services.runtime import Runtime
from ariel.store import escalations, kept, memories, parties, rewrites, users
from ariel.store.database import Connection
from ariel.store.users import UserState


class AlreadyUsed(Conflict):
    """The agent has spent the one-time yes."""


Standing = Literal["holds", "used", "overtaken"]


def standing_of(runtime: Runtime, user_id: str, change: Change) -> Standing:
    """Only a change that holds can be undone, or be told of as if it were news."""
    with runtime.database.read() as connection:
        return _standing(connection, users.get(connection, user_id), change)


def undo(runtime: Runtime, user_id: str, change: Change) -> None:
    """Judgments come back in their old places, so that each refusal overrules what it did before.

    A one-time yes that the change ended stays ended. The questions that it closed become withdrawn ones: an agent
    that has yet to look must not find a yes there. An Undo is a change like any other, unless it only withdrew one.
    """
    once = change.answered_once
    own: list[Change] | None = None if once or runtime.journal is None else []
    with changing(replace(runtime, journal=own), user_id) as connection:
        state = users.get(connection, user_id, lock=True)
        if (standing := _standing(connection, state, change)) != "holds":
            raise AlreadyUsed("The agent has used this answer.") if standing == "used" else Conflict("It is too late.")
        way_back = _rewind(connection, state, change) if change.before.position != change.after.position else None
        _rearrange(connection, state, change)
        closed = [once] if once else escalations.settled_since(connection, user_id, change.before.at)
        for question in escalations.several(connection, closed).values():
            close_escalation(connection, runtime, question, "cancelled")
        escalations.renew(connection, user_id, change.lapsed_refusals)
        users.change(connection, user_id)
    if runtime.journal is not None and own:
        runtime.journal.extend(replace(each, way_back=way_back) for each in own)


def _standing(connection: Connection, state: UserState, change: Change) -> Standing:
    """A later change may lean on this one, as an exception does on a refusal."""
    user_id = state.user.id
    if change.answered_once:
        answers = escalations.one_time_answers(connection, user_id)
        parts = [each for each in answers if each.judgment.id == change.answered_once]
        return "used" if any(each.spent for each in parts) else "holds" if parts else "overtaken"
    today = mark(connection, user_id, arrangements(connection, user_id))
    is_overtaken = (
        state.rewritten_at > change.after.position
        or (change.after.norms is not None and state.norms != change.after.norms)
        or today.arrangements != change.after.arrangements
        # A refusal would come back in its old place, behind a later yes for one time.
        or not set(today.answered_once) <= set(change.after.answered_once)
        or rewrites.changed_after(connection, user_id, change.after.position)
    )
    return "overtaken" if is_overtaken else "holds"


def _rewind(connection: Connection, state: UserState, change: Change) -> Rewrite:
    position, revived = change.before.position, change.ended_positions
    rewrite = change.way_back or rewrites.rewinding(connection, state.user.id, position, revived)
    earlier = change.before.mind_change
    users.change(
        connection,
        state.user.id,
        mind_change_after=earlier and earlier.after,
        mind_change_noticed=earlier and earlier.noticed,
    )
    return rewrites.apply(connection, state, rewrite)


def _rearrange(connection: Connection, state: UserState, change: Change) -> None:
    user_id, new, old = state.user.id, change.arranged, change.removed
    for party in new.parties:
        parties.remove(connection, user_id, party.id)
    for party in old.parties:
        parties.add(connection, user_id, party)
    for each in new.kept:
        kept.remove(connection, user_id, each)
    for each in old.kept:
        kept.add(connection, user_id, each)
    pins = [*(pin for pin in state.pins if pin not in new.pins), *old.pins]
    users.set_pins(connection, user_id, sorted(pins, key=lambda pin: pin.id))
    users.change(connection, user_id, **dict(old.settings))
    memories.forget(connection, user_id, new.misread)
