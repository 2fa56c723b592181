"""Erases a user, with all that is stored about them, or one of their judgments."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from ariel import limits
from ariel.learning.fit import fit
from ariel.records.decisions import Decision
from ariel.services.escalations.settle import changing
from ariel.services.judgments.refile import lock_history
from ariel.services.runtime import Runtime
from ariel.store import decisions, drafts, escalations, judgments, mappings, ontologies, rewrites, users
from ariel.store.database import Connection
from ariel.store.scrub import scrub, want_scrub
from ariel.store.users import UserState

_REDACTED = "The explanation named an answer that has since been deleted."


def erase_user(runtime: Runtime, user_id: str) -> None:
    with runtime.database.write() as connection:
        users.erase(connection, user_id)
        want_scrub(connection)
    runtime.profiles.forget(user_id)
    scrub(runtime.database, limits.SCRUB_AT_ONCE_BYTES)


def erase_judgment(runtime: Runtime, user_id: str, judgment_id: str) -> None:
    """Deletes it, the ended judgments of its flow, and their words in whatever was made from them."""
    with changing(replace(runtime, journal=None), user_id) as connection:
        state = lock_history(connection, runtime.norms, user_id)
        judgments.get(connection, user_id, judgment_id)
        deleted = rewrites.delete(connection, state, judgment_id)
        _erase_traces(connection, runtime, state, decisions.citing(connection, user_id, deleted), deleted)
    scrub(runtime.database, limits.SCRUB_AT_ONCE_BYTES)


def erase_leftovers(runtime: Runtime, user_id: str) -> None:
    """Deletes the expired judgments, and the words of those and of undone ones in whatever was made from them."""
    with changing(replace(runtime, journal=None), user_id) as connection:
        state = lock_history(connection, runtime.norms, user_id)
        rewrites.delete_expired(connection, state)
        kept, log = rewrites.ids(connection, user_id), decisions.newest_first(connection, user_id, None, None, None)
        citing = [made for made in log if any(each.judgment_id not in kept for each in made.precedents)]
        gone = {each.judgment_id for made in citing for each in made.precedents} - kept
        _erase_traces(connection, runtime, state, citing, gone)
    scrub(runtime.database, limits.SCRUB_AT_ONCE_BYTES)


def _erase_traces(
    connection: Connection, runtime: Runtime, state: UserState, citing: Iterable[Decision], deleted: Collection[str]
) -> None:
    """What an agent asked, and what it was told, stays in the log."""
    user_id = state.user.id
    for made in citing:
        others = tuple(each for each in made.precedents if each.judgment_id not in deleted)
        decisions.rewrite(connection, replace(made, precedents=others, explanation=_REDACTED))
        if made.escalation:
            escalations.set_explanation(connection, user_id, made.escalation.id, _REDACTED)
    ontologies.start_afresh(connection, state, fit([], runtime.norms))
    drafts.discard(connection, user_id)
    mappings.clear(connection, user_id)
    want_scrub(connection)


def finish_erasures(runtime: Runtime) -> bool:
    """Scrubs a database that was too large or too busy for it at the time."""
    scrub(runtime.database)
    return False
