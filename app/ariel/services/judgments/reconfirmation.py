"""Offers the flows to judge again after a change of mind."""

from collections import Counter
from itertools import islice

from ariel.ladders.timeline import RECONFIRMATIONS
from ariel.records.judgments import Reconfirmation
from ariel.services.decisions.voiding import rule_on
from ariel.services.runtime import Runtime
from ariel.store import decisions


def reconfirmation(runtime: Runtime, user_id: str) -> Reconfirmation:
    """Offers the older approvals that recent allows leant on most. Any judgment counts towards ending the pause."""
    loaded = runtime.load(user_id)
    profile = loaded.profile
    if not profile.reconfirming or (change := profile.policy.mind_change) is None:
        return Reconfirmation(False, 0, [])
    with runtime.database.read() as connection:
        cited = Counter(
            each.judgment_id for made in decisions.inferred(connection, user_id) for each in made.precedents
        )
    remaining = max(
        0, RECONFIRMATIONS - sum(judgment.position > change.noticed for judgment in profile.standing.values())
    )
    older = [
        each for each in profile.standing.values() if each.verdict == "appropriate" and each.position <= change.after
    ]
    older.sort(key=lambda judgment: (cited[judgment.id], judgment.position), reverse=True)
    offered = (each.flow for each in older if not rule_on(runtime, loaded, each.flow, each.role))
    return Reconfirmation(True, remaining, list(islice(offered, remaining)))
