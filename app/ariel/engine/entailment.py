"""The paper's ontological relationship and entailment (its sections 4.3 and 4.4), and the vote."""

from ariel.engine.flow import PARAMETERS, FlowKey
from ariel.engine.history import closest
from ariel.engine.profile import Profile
from ariel.engine.ruling import SHOWN_PRECEDENTS, Precedent, Ruling, Step, Votes


class Comparison:
    """One flow held against one profile."""

    def __init__(self, key: FlowKey, profile: Profile) -> None:
        self.key = key
        self.profile = profile
        self.history = profile.history
        self.rings = self.history.by_distance(key)
        self.levels = [profile.level(parameter, term) for parameter, term in zip(PARAMETERS, key, strict=False)]

    def entailing(self, within: int) -> tuple[int, int]:
        """The approvals of flows at least as risky on every ladder, and the refusals of flows at least as safe.

        A term that has no level compares only with itself.
        """
        approvals, refusals = within & self.history.approved, within & self.history.refused
        for parameter, term, level in zip(PARAMETERS, self.key, self.levels, strict=False):
            same = self.history.using(parameter, term)
            safer, riskier = self.history.around(parameter, level)
            approvals &= same | riskier
            refusals &= same | safer
        return approvals, refusals

    def vote(self, approvals: int, refusals: int) -> Ruling:
        votes = Votes(approvals.bit_count(), refusals.bit_count())
        if not approvals and not refusals:
            return Ruling("escalate", "no_precedent")
        tied = votes.appropriate == votes.inappropriate
        if tied or (approvals and refusals and self.profile.policy.conflicts == "escalate"):
            cited = self.cite(approvals, count=2) + self.cite(refusals, count=SHOWN_PRECEDENTS - 2)
            return Ruling("escalate", "conflict", None, cited, votes)
        if votes.appropriate > votes.inappropriate:
            return Ruling("allow", "entailed", None, self.cite(approvals, refusals), votes)
        return Ruling("deny", "entailed", None, self.cite(refusals, approvals), votes)

    def cite(self, *sets: int, count: int = SHOWN_PRECEDENTS) -> tuple[Precedent, ...]:
        return tuple(self._precedent(index) for index in closest(sets, self.rings, count))

    def _precedent(self, index: int) -> Precedent:
        judgment = self.history.judgments[index]
        compared = zip(PARAMETERS, self.history.keys[index], self.key, self.levels, strict=False)
        steps = tuple(
            Step(parameter, self.profile.level(parameter, theirs), level)
            for parameter, theirs, ours, level in compared
            if theirs != ours
        )
        return Precedent(judgment.id, judgment.flow, judgment.verdict, steps)
