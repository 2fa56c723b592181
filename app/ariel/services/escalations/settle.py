"""Closes the pending questions that the engine can now decide, so that the user is not asked them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from ariel.engine.request import Request
from ariel.engine.ruling import Ruling
from ariel.errors import NotFound, Unavailable
from ariel.records import now
from ariel.records.escalations import Escalation, Settlement
from ariel.services.decisions.placement import as_an_action
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.escalations.close import close_escalation
from ariel.services.judgments.journal import noting
from ariel.services.runtime import Runtime
from ariel.store import escalations, users
from ariel.store.database import Connection, Rehearsal
from ariel.terms.flow import Asker


@contextmanager
def changing(runtime: Runtime, user_id: str) -> Iterator[Connection]:
    """The transaction for any change to what a user's decisions rest on. Their questions are settled after it."""
    with runtime.database.write() as connection, noting(connection, runtime, user_id):
        yield connection
    if not isinstance(runtime.database, Rehearsal):  # It has the user's lock, so the engine is run afterwards.
        settle(runtime, user_id)


def settle(runtime: Runtime, user_id: str) -> None:
    """Follows a change that is already committed, so a fault here only leaves questions open."""
    with suppress(NotFound, Unavailable):
        try_to_settle(runtime, user_id)


def try_to_settle(runtime: Runtime, user_id: str) -> bool:
    """Returns false if the user or the rules changed meanwhile, and nothing was closed."""
    with runtime.database.read() as connection:
        if not (questions := escalations.pending(connection, user_id)):
            return True
        state = users.get(connection, user_id)
        loaded = runtime.profiles.current(connection, state)
    # Old ladders may infer what the next ones will not, so inference waits for the build.
    found = settlements(runtime, loaded, questions, inferring=state.built_revision == state.history_revision)
    if not (settled := {each.id: each.status for each in found}):
        return True
    with runtime.database.write() as connection:
        if users.get(connection, user_id, lock=True).stamp != state.stamp:
            return False
        for question in escalations.pending(connection, user_id):
            if question.id in settled:
                close_escalation(connection, runtime, question, settled[question.id])
        users.change_escalations(connection, user_id)
    return True


def settlements(
    runtime: Runtime, loaded: UserSnapshot, questions: Iterable[Escalation], *, inferring: bool = True
) -> list[Settlement]:
    """The questions that the rules and this user's judgments decide. A preview passes the user as they would be."""
    found = []
    for question in questions:
        noes = loaded.refused_once(question.key_id)
        rulings = [
            ruling_on(
                runtime,
                loaded,
                Request(flow, question.recipient_role, question.ask, question.infer, once=noes),
                question.key_id,
                question.check.tool if question.check else None,
            )
            for flow in question.flows
        ]
        lasting = [each for each in rulings if each.reason != "answered_once"]
        outcomes = [each.outcome for each in lasting if inferring or each.reason != "entailed"]
        if "deny" in outcomes:
            found.append(Settlement.of(question, "denied"))
        elif outcomes.count("allow") == len(rulings):
            found.append(Settlement.of(question, "approved"))
    return found


def ruling_on(
    runtime: Runtime, loaded: UserSnapshot, request: Request, key_id: str | None, tool: str | None = None
) -> Ruling:
    """What this key would be told now. With none, what any key would that has no judgments of its own."""
    hints = runtime.placer.place(request.flow, loaded)
    if tool == request.flow.transmission_principle:
        hints = as_an_action(request.flow, hints, runtime.norms)
    return loaded.decide(request, Asker(now(), key_id), hints)
