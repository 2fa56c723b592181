"""The paper's ontological relationship and entailment (its sections 4.3 and 4.4), and the vote."""

from ariel.engine.flow import PARAMETERS, FlowKey
from ariel.engine.history import History, by_distance, closest
from ariel.engine.profile import Profile, Request
from ariel.engine.ruling import SHOWN_PRECEDENTS, Outcome, Precedent, Step, Votes


class Comparison:
    """One flow held against the user's judgments about its subject."""

    def __init__(self, key: FlowKey, history: History, profile: Profile, request: Request) -> None:
        self.key = key
        self.history = history
        self.profile = profile
        self.given = request.placements
        self.same = {
            parameter: history.using(parameter, term) for parameter, term in zip(PARAMETERS, key, strict=False)
        }
        self.rings = by_distance(history.approved | history.refused, self.same.values())
        self.placements = {
            parameter: history.placements[parameter].get(term)
            or profile.place(key.data_subject, parameter, term)
            or self.given.get(parameter)
            for parameter, term in zip(PARAMETERS, key, strict=False)
        }
        for parameter, level in request.mapped.items():
            self.placements[parameter] = profile.with_llm_level(self.placements[parameter], parameter, level)
        # The judgments that differ in the data type at most.
        self.context = self.same["data_sender"] & self.same["data_recipient"] & self.same["transmission_principle"]

    def entailing(self, within: int = -1) -> tuple[int, int]:
        """The approvals of flows at least as risky on every ladder, and the refusals of flows at least as safe.

        A term that has no level compares only with itself.
        """
        approvals, refusals = within & self.history.approved, within & self.history.refused
        for parameter, placement in self.placements.items():
            safer, riskier = self.history.around(parameter, placement.level) if placement else (0, 0)
            approvals &= self.same[parameter] | riskier
            refusals &= self.same[parameter] | safer
        # After a change of mind, the older judgments vote only where no newer one does.
        if (approvals | refusals) & self.history.newer and self.profile.policy.conflicts == "vote":
            return approvals & self.history.newer, refusals & self.history.newer
        return approvals, refusals

    def winner(self, votes: Votes) -> Outcome:
        opposed = votes.appropriate and votes.inappropriate and self.profile.policy.conflicts == "escalate"
        if opposed or votes.appropriate == votes.inappropriate:
            return "escalate"
        return "allow" if votes.appropriate > votes.inappropriate else "deny"

    def cite(self, *sets: int, count: int = SHOWN_PRECEDENTS) -> tuple[Precedent, ...]:
        return tuple(self._precedent(index) for index in closest(sets, self.rings, count))

    def cite_both(self, approvals: int, refusals: int) -> tuple[Precedent, ...]:
        return self.cite(approvals, count=2) + self.cite(refusals, count=SHOWN_PRECEDENTS - 2)

    def _precedent(self, index: int) -> Precedent:
        judgment, steps = self.history.judgments[index], []
        for parameter, their_term, our_term in zip(PARAMETERS, self.history.keys[index], self.key, strict=False):
            if their_term != our_term:
                theirs, ours = self.history.placements[parameter][their_term], self.placements[parameter]
                level, by = (ours.level, ours.by) if ours else (None, None)
                steps.append(Step(parameter, theirs.level if theirs else None, level, by))
        return Precedent(judgment.id, judgment.flow, judgment.verdict, tuple(steps))
