"""The paper's ontological relationship and entailment (its sections 4.3 and 4.4), and the vote."""

from functools import cache
from itertools import islice

from ariel.engine.flow import Parameter
from ariel.engine.history import History
from ariel.engine.judgment_set import NONE, JudgmentSet
from ariel.engine.kinship import Kinship
from ariel.engine.ontology import PRIOR_VARIANCE, Placement, level_of, score_of
from ariel.engine.pins import pinned, pins_on, raises_any
from ariel.engine.profile import Profile
from ariel.engine.request import Hints, Likeness
from ariel.engine.ruling import SHOWN_PRECEDENTS, Link, Outcome, Precedent, Step, Votes
from ariel.engine.scope import Scope
from ariel.engine.traits import traits_of

_UNRELATED = 0.3  # A likeness up to this says nothing.
_SHRINK = 0.1  # The pull towards the middle of the ladder.

_step = cache(Step)  # There are only a few hundred, and a decision cites a dozen.


class Comparison:
    """One flow held against the user's judgments about its subject."""

    def __init__(self, asked: Scope, history: History, profile: Profile, hints: Hints) -> None:
        self._paper = profile.policy.mode == "paper"
        self.asked, self.key, self.history, self.profile, self.hints = asked, asked.key, history, profile, hints
        self._terms = terms = self.key.terms()
        self.same = {parameter: history.using(parameter, term) for parameter, term in terms.items()}
        self.kin = Kinship(asked, history, profile.norms)
        self.rings = (history.approved | history.refused).by_distance(self.same.values())
        pins = pins_on(asked, profile.policy.pins, profile.norms)
        self.pinned = bool(pins) and raises_any(pins, profile.norms)
        self.placements = {parameter: self._place(parameter, term) for parameter, term in terms.items()}
        for parameter in {parameter for parameter, _ in pins}:
            self.placements[parameter] = pinned(self.placements[parameter], parameter, terms[parameter], pins)
        self._akin = {parameter: self._alike(parameter) for parameter in terms}

    def _place(self, parameter: Parameter, term: str) -> Placement | None:
        traits = traits_of(parameter, term, self.asked.party, self.asked.aim, self.profile.norms)
        placement = self.profile.place(self.key.data_subject, parameter, term, traits)
        if placement is None and (likeness := self.hints.likeness.get(parameter)):
            placement = self._place_by_likeness(parameter, likeness)
        if self.profile.llm and (level := self.hints.llm_levels.get(parameter)):
            placement = self.profile.with_llm_level(placement, parameter, level)
        return placement

    def _place_by_likeness(self, parameter: Parameter, likeness: Likeness) -> Placement | None:
        ladder = self.profile.attitude(self.key.data_subject).ladders[parameter]
        scored = [(like, ladder.rungs[name].score) for name, like in likeness.to_own.items() if name in ladder.rungs]
        for name, like in likeness.to_norms.items():
            entry = self.profile.norms.of[parameter].read(name)
            scored.append((like, score_of(entry.level) + ladder.topics.get(entry.topic or "", 0)))
        if not (related := [(like - _UNRELATED, score) for like, score in scored if like > _UNRELATED]):
            return None
        score = sum(weight * score for weight, score in related) / (_SHRINK + sum(weight for weight, _ in related))
        return Placement(level_of(score), score, PRIOR_VARIANCE, "resemblance")

    def entailing(self, among: JudgmentSet) -> tuple[JudgmentSet, JudgmentSet]:
        """The approvals of flows at least as risky on every ladder, and the refusals of flows at least as safe.

        A term that has no level compares only with itself and what is akin to it.
        """
        history = self.history
        for parameter in self.placements:
            among &= self._by_level(parameter) | self._akin[parameter] | self._by_need(parameter)
        if not self._paper:
            among -= self.kin.on_other_conditions
        # After a change of mind, the older judgments vote only where no newer one does.
        if among & history.newer and self.profile.policy.conflicts == "vote":
            among &= history.newer
        return among & history.approved, among & history.refused

    def _by_level(self, parameter: Parameter) -> JudgmentSet:
        placement = self.placements[parameter]
        found = self.history.bearing_on(parameter, placement.level) if placement else NONE
        # No harmless task is a better reason than another. How the user feels about each kind is in the confidence.
        if parameter == "transmission_principle" and not self._paper and not self.pinned:
            return found | self.kin.of_tasks
        return found

    def _alike(self, parameter: Parameter) -> JudgmentSet:
        """Only levels can vouch for what the user has pinned as risky, and mode paper knows nothing else."""
        if self._paper or parameter == "data_sender":
            return self.same[parameter]
        if parameter == "data_type":
            akin = self.kin.granting & self.history.approved
        else:
            akin = self.kin.to_party | self.kin.to_peers if parameter == "data_recipient" else self.kin.of_kind
        return self.same[parameter] | (akin & self.history.refused if self.pinned else akin)

    def _by_need(self, parameter: Parameter) -> JudgmentSet:
        """Who gave such data for one task is likely to give it for another that needs it, and the reverse."""
        if self._paper or parameter == "data_type":
            return NONE
        if parameter == "data_sender":
            # The table of needs knows nothing of senders, but the community has weighed this one.
            return self.history.refused if self.asked.custom == "inappropriate" else NONE
        if self.asked.need == "unrelated":
            return self.history.refused
        return self.history.approved if self.asked.need == "needed" and not self.pinned else NONE

    def winner(self, votes: Votes) -> Outcome:
        opposed = votes.appropriate and votes.inappropriate and self.profile.policy.conflicts == "escalate"
        if opposed or votes.appropriate == votes.inappropriate:
            return "escalate"
        return "allow" if votes.appropriate > votes.inappropriate else "deny"

    def cite(self, *sets: JudgmentSet, count: int = SHOWN_PRECEDENTS) -> tuple[Precedent, ...]:
        """The nearest judgments, taking the sets in turn."""
        nearest = (index for found in sets if found for ring in self.rings for index in found & ring)
        return tuple(self._precedent(index) for index in islice(nearest, count))

    def cite_both(self, approvals: JudgmentSet, refusals: JudgmentSet) -> tuple[Precedent, ...]:
        return self.cite(approvals, count=2) + self.cite(refusals, count=SHOWN_PRECEDENTS - 2)

    def _link(self, parameter: Parameter, index: int) -> Link:
        if index in self._akin[parameter]:
            return "alike"
        return (
            "need"
            if self.asked.need and index in self._by_need(parameter) and index not in self._by_level(parameter)
            else "level"
        )

    def _precedent(self, index: int) -> Precedent:
        judgment, key, steps = self.history.judgments[index], self.history.keys[index], []
        for parameter, ours in self.placements.items():
            if (term := getattr(key, parameter)) != self._terms[parameter]:
                vouches, own = self.history.levels[parameter][term] or (None, None)
                level, by = (ours.level, ours.by) if ours else (None, None)
                theirs = vouches if judgment.verdict == "appropriate" else own
                steps.append(_step(parameter, theirs, level, by, self._link(parameter, index)))
        return Precedent(judgment.id, judgment.flow, judgment.verdict, tuple(steps))
