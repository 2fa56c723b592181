"""One flow held against the user's judgments: which share its terms, which are akin to it, and how they vote."""

from functools import cached_property
from itertools import islice

from ariel.engine.bitset import NONE, Bitset
from ariel.engine.history import History
from ariel.engine.profile import Profile
from ariel.engine.ruling import SHOWN_PRECEDENTS, Link, Precedent, Ruling, Step, Votes
from ariel.ladders.hints import Hints
from ariel.terms.flow import Parameter
from ariel.terms.parsed import ParsedFlow

# For each term, the judgments that bear on a flow although they differ in it, by the reason why.
Links = dict[Parameter, dict[Link, Bitset]]


class Evidence:
    def __init__(self, flow: ParsedFlow, history: History, profile: Profile, hints: Hints) -> None:
        self.flow, self.history, self.profile, self.hints = flow, history, profile, hints
        self.same = {parameter: history.using(parameter, term) for parameter, term in flow.key.terms().items()}
        self.at_distance = (history.approved | history.refused).by_distance(self.same.values())
        self.placements = profile.ladders.placements(flow, hints)
        self.granting, self.to_party = history.granting(flow), history.to_party(flow.party)

    def by_level(self, parameter: Parameter) -> Bitset:
        """The approvals of terms at least as risky, and the refusals of terms at least as safe."""
        placement = self.placements[parameter]
        return self.history.bearing_on(parameter, placement.level) if placement else NONE

    @cached_property
    def approved(self) -> Bitset:
        """A yes to a task on a condition says nothing of that task, or any other, without it."""
        history, conditions_of = self.history, self.profile.norms.purpose_words.conditions
        met = conditions_of(self.flow.key.transmission_principle)
        unmet = history.worded(("unmet", met), lambda name: conditions_of(name) - met)
        unnamed = history.for_purposes("conditional", lambda other: other.conditional and (other.kinds or other.risks))
        unnamed -= history.worded("named", conditions_of)
        return history.approved - ((unmet | unnamed) - self.same["transmission_principle"])

    @cached_property
    def refused(self) -> Bitset:
        """Someone who refused without an assurance might agree with it."""
        history, assurances_of = self.history, self.profile.norms.purpose_words.assurances
        if not (offered := assurances_of(self.flow.key.transmission_principle)):
            return history.refused
        return history.refused & history.worded(("despite", offered), lambda name: offered <= assurances_of(name))

    @cached_property
    def to_peers(self) -> Bitset:
        role = self.flow.party.role
        return self.history.to_parties(("role", role), lambda other: role and other.role == role)

    @cached_property
    def of_kind(self) -> Bitset:
        """For this very purpose, or for another of its kind with no risk and no condition."""
        purpose = self.flow.purpose
        alike = self.history.for_purposes((purpose.kind, purpose.is_risky), purpose.is_reworded_from)
        return self.same["transmission_principle"] | alike

    @cached_property
    def reworded(self) -> Bitset:
        """The approvals of what is this flow but for its wording."""
        return self.history.approved & self.granting & self.to_party & self.of_kind & self.same["data_sender"]

    def related(self, precedents: Bitset) -> Bitset:
        """Those that their owner would accept as a reason: they are about such data, recipient or task."""
        topic = self.flow.data.topic
        of_topic = self.history.of_data(("topic", topic), lambda other: topic and other.topic == topic)
        return precedents & (self.granting | self.to_party | self.to_peers) or precedents & (of_topic | self.of_kind)

    def voters(self, entailing: Bitset) -> tuple[Bitset, Bitset]:
        """The approvals and the refusals. After a change of mind, older judgments vote only where no newer one does."""
        history = self.history
        if entailing & history.newer and self.profile.policy.conflicts == "vote":
            entailing &= history.newer
        return entailing & history.approved, entailing & history.refused

    def vote(self, approvals: Bitset, refusals: Bitset, links: Links, *, refusal_wins: bool = False) -> Ruling:
        """With `refusal_wins`, one refusal is enough against any number of approvals."""
        if not approvals and not refusals:
            return Ruling("escalate", "no_precedent")
        votes = Votes(len(approvals), len(refusals))
        is_opposed = approvals and refusals and self.profile.policy.conflicts == "escalate"
        is_refused = votes.appropriate < votes.inappropriate or (refusal_wins and bool(refusals))
        if is_opposed or (votes.appropriate == votes.inappropriate and not is_refused):
            both = self.cite(links, approvals, count=2) + self.cite(links, refusals, count=SHOWN_PRECEDENTS - 2)
            return Ruling("escalate", "conflict", None, both, votes)
        if is_refused:
            return Ruling("deny", "entailed", None, self.cite(links, refusals, approvals), votes)
        nearest = approvals & self.reworded or self.related(approvals) if links else approvals
        return Ruling("allow", "entailed", None, self.cite(links, nearest, approvals - nearest, refusals), votes)

    def cite(self, links: Links, *sets: Bitset, count: int = SHOWN_PRECEDENTS) -> tuple[Precedent, ...]:
        """The nearest judgments, taking the sets in turn."""
        nearest = (place for found in sets if found for ring in self.at_distance for place in found & ring)
        return tuple(self._precedent(place, links) for place in islice(nearest, count))

    def _precedent(self, place: int, links: Links) -> Precedent:
        judgment, steps = self.history.judgments[place], []
        for parameter, term in self.history.keys[place].terms().items():
            if place not in self.same[parameter]:
                vouches, own = self.history.levels[parameter][term] or (None, None)
                reasons: list[Link] = [link for link, found in links.get(parameter, {}).items() if place in found]
                theirs = vouches if judgment.verdict == "appropriate" else own
                steps.append(Step.between(parameter, theirs, self.placements[parameter], *reasons[:1]))
        return Precedent(judgment.id, judgment.flow, judgment.verdict, tuple(steps))
