"""Erases a user, with all that is stored about them, or one of their judgments."""

from collections.abc import Collection
from dataclasses import replace

from ariel import limits
from ariel.learning.fit import fit
from ariel.services.escalations.settle import changing
from ariel.services.judgments.refile import lock_history
from ariel.services.runtime import Runtime
from ariel.store import decisions, drafts, escalations, judgments, mappings, ontologies, rewrites, users
from ariel.store.database import Connection
from ariel.store.scrub import scrub, want_scrub

_REDACTED = "The explanation named an answer that has since been deleted."


def erase_user(runtime: Runtime, user_id: str) -> None:
    with runtime.database.write() as connection:
        users.erase(connection, user_id)
        want_scrub(connection)
    runtime.profiles.forget(user_id)
    scrub(runtime.database, limits.SCRUB_AT_ONCE_BYTES)


def erase_judgment(runtime: Runtime, user_id: str, judgment_id: str) -> None:
    """Deletes it, the ended judgments of its flow, and their words in whatever was made from them."""
    with changing(runtime, user_id) as connection:
        state = lock_history(connection, runtime.norms, user_id)
        judgments.get(connection, user_id, judgment_id)
        _redact(connection, user_id, rewrites.delete(connection, state, judgment_id))
        ontologies.start_afresh(connection, state, fit([], runtime.norms))
        drafts.discard(connection, user_id)
        mappings.clear(connection, user_id)
        want_scrub(connection)
    scrub(runtime.database, limits.SCRUB_AT_ONCE_BYTES)


def _redact(connection: Connection, user_id: str, judgment_ids: Collection[str]) -> None:
    """What an agent asked, and what it was told, stays in the log."""
    for made in decisions.citing(connection, user_id, judgment_ids):
        others = tuple(each for each in made.precedents if each.judgment_id not in judgment_ids)
        decisions.rewrite(connection, replace(made, precedents=others, explanation=_REDACTED))
        if made.escalation:
            escalations.set_explanation(connection, user_id, made.escalation.id, _REDACTED)


def finish_erasures(runtime: Runtime) -> bool:
    """Scrubs a database that was too large or too busy for it at the time."""
    scrub(runtime.database)
    return False
