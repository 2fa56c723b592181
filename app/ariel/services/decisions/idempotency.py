"""Makes a retry harmless: it gets the stored decisions, or is decided afresh with the one-time answers that it used."""

from collections.abc import Mapping, Sequence

from ariel import limits
from ariel.errors import Invalid
from ariel.records import now
from ariel.records.decisions import Decision
from ariel.services.decisions.call import Call
from ariel.store import decisions
from ariel.store.database import Connection
from ariel.store.idempotency import Attempt


def unexpired(call: Call, found: Sequence[Attempt]) -> list[Attempt]:
    earlier = [attempt for attempt in found if attempt.expires_at > now()]
    if earlier and earlier[0].fingerprint != call.fingerprint:
        raise Invalid("Idempotency-Key", "was already used with another body")
    return earlier


def replay(connection: Connection, earlier: Sequence[Attempt], revisions: Mapping[str, str]) -> list[Decision]:
    """The earlier attempt's decisions, or none if they no longer stand."""
    if {attempt.user_id: attempt.revision for attempt in earlier} != revisions:
        return []
    stored = [made for each in earlier for made in decisions.several(connection, each.user_id, each.decision_ids)]
    # Expiry changes no revision, and an agent must not be sent back to a dead escalation.
    if any(made.escalation and made.escalation.expires_at <= now() for made in stored):
        return []
    return sorted(stored, key=lambda made: made.id)


def attempts(
    call: Call,
    made: Sequence[Decision],
    revisions: Mapping[str, str],
    spent: Mapping[str, Sequence[str]],
    earlier: Sequence[Attempt],
) -> list[Attempt]:
    """The record of this call, which takes the place of the earlier one. `revisions` are the users' after it."""
    if not call.idempotency_key:
        return []
    token, fingerprint = call.token, call.fingerprint
    held = {attempt.user_id: attempt.spent_ids for attempt in earlier}
    expires_at = earlier[0].expires_at if earlier else now() + limits.RETRY_WINDOW
    record = []
    for part, (user_id, revision) in enumerate(revisions.items()):
        decision_ids = [decision.id for decision in made if decision.user_id == user_id]
        spent_ids = [*held.get(user_id, ()), *spent.get(user_id, ())]
        record.append(Attempt(token, part, user_id, fingerprint, revision, decision_ids, spent_ids, expires_at))
    return record
