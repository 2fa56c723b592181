"""Offers the flows to judge again after a change of mind."""

from collections import Counter

from ariel.engine.mind_change import RECONFIRMATIONS
from ariel.records.judgments import Reconfirmation
from ariel.services.escalations.preview import load
from ariel.services.runtime import Runtime
from ariel.store import decisions


def reconfirmation(runtime: Runtime, user_id: str) -> Reconfirmation:
    """Offers the older approvals that recent allows leant on most. Any judgment counts towards ending the pause."""
    profile = load(runtime, user_id).profile
    if not profile.reconfirming or (turn := profile.policy.mind_change) is None:
        return Reconfirmation(False, 0, [])
    with runtime.database.read() as connection:
        cited = Counter(
            each.judgment_id for made in decisions.inferred(connection, user_id) for each in made.precedents
        )
    remaining = max(0, RECONFIRMATIONS - sum(judgment.position > turn.noticed for judgment in profile.judgments))
    older = [each for each in profile.judgments if each.verdict == "appropriate" and each.position <= turn.after]
    older.sort(key=lambda judgment: (cited[judgment.id], judgment.position), reverse=True)
    return Reconfirmation(True, remaining, [judgment.flow for judgment in older[:remaining]])
