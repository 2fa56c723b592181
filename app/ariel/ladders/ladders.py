"""One user's ladders in use. An LLM's draft and a community are priors, and bear on a decision only from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ariel.ladders.community import Community
from ariel.ladders.facets import Facets, facets_of, term_facets
from ariel.ladders.hints import Hints, Likeness
from ariel.ladders.levels import STEP, advised, level_of, score_of
from ariel.ladders.ontology import Attitude, Ladder, Ontology, Placement
from ariel.ladders.traits import traits_of
from ariel.terms.flow import PARAMETERS, Parameter
from ariel.terms.norms import Norms
from ariel.terms.parsed import ParsedFlow
from ariel.terms.party import Party
from ariel.terms.purposes import Purpose

Pins = Mapping[tuple[Parameter, str], int]  # Levels, by the term's name in the norms.
Placements = dict[Parameter, Placement | None]

_NO_ATTITUDE = Attitude({parameter: Ladder({}) for parameter in PARAMETERS})
_UNRELATED = 0.3  # A likeness up to this says nothing.
_SHRINK = 0.1  # The pull towards the middle of the ladder.


class Chance(NamedTuple):
    """That the user approves a flow."""

    value: float
    by_community: bool = False


@dataclass(frozen=True)
class Ladders:
    ontology: Ontology
    norms: Norms
    pins: Pins
    community: Community | None
    as_in_the_paper: bool  # An LLM's level is taken as it is, and only a term's own name places it.

    def attitude(self, subject: str) -> Attitude:
        return (self.ontology.llm or self.ontology).attitudes.get(subject, _NO_ATTITUDE)

    def place(
        self, subject: str, parameter: Parameter, term: str, party: Party | None = None, purpose: Purpose | None = None
    ) -> Placement | None:
        """By the user's own ladder, or else by the norms."""
        llm, attitude = self.ontology.llm, self.attitude(subject)
        if self.as_in_the_paper:
            if llm and (level := llm.draft.levels[parameter].get(term)):
                return Placement(level, score_of(level), "llm")
            party = purpose = None
        traits = traits_of(parameter, term, party, purpose, self.norms)
        prior = score_of(traits.level)
        if rung := attitude.ladders[parameter].rungs.get(term):
            return Placement(rung.level, llm.advise(parameter, term, prior) if llm else prior, "history")
        # Words give the least risk that a term has, which is no level to allow by where no guard follows.
        if traits.level is None or (self.as_in_the_paper and not self.norms.of[parameter].read(term).known):
            return None
        offset, _ = attitude.belief.offset(parameter, term_facets(parameter, term, party, purpose, self.norms))
        return Placement(level_of(prior + offset), prior, "norms" if traits.known else "words")

    def judged_levels(
        self, subject: str, parameter: Parameter, term: str, party: Party | None, purpose: Purpose | None
    ) -> tuple[int, int] | None:
        """The level that an approval of a term vouches for, and the one that a refusal counts from.

        An approval vouches at the norms' level, or refusals that push its term up the ladder would widen it.
        """
        if (placement := self.place(subject, parameter, term, party, purpose)) is None:
            return None
        by_norms = traits_of(parameter, term, party, purpose, self.norms).level or level_of(0)
        return placement.level if self.as_in_the_paper else by_norms, placement.level

    def placements(self, flow: ParsedFlow, hints: Hints) -> Placements:
        """Where a request's terms stand. A pin moves requests and never judgments, so no approval vouches for more."""
        subject, found = flow.key.data_subject, Placements()
        for parameter, term in flow.key.terms().items():
            placement = self.place(subject, parameter, term, flow.party, flow.purpose)
            if placement is None and not self.as_in_the_paper and (likeness := hints.likeness.get(parameter)):
                placement = self._by_likeness(subject, parameter, likeness)
            if level := hints.llm_levels.get(parameter):
                placement = self._with_llm_level(placement, parameter, level)
            found[parameter] = _pinned(placement, pin) if (pin := self.pins.get((parameter, term))) else placement
        return found

    def chance(self, flow: ParsedFlow, placements: Placements, hints: Hints, *, was_refused: bool = False) -> Chance:
        """`was_refused` is whether the user has refused this data to this party for some other purpose."""
        facets = facets_of(flow.key, flow.party, flow.purpose, flow.need, hints.relevance, self.norms)
        placed = facets.with_priors(each.prior if each else 0 for each in placements.values())
        pins = [each.pinned_by for each in placements.values() if each and each.by == "pin"]
        own = self.attitude(facets.subject).belief.chance(placed, sum(pins))
        if (shared := self._chance_by_community(facets)) is None:
            return Chance(own)
        # A community outweighs neither that nor a pin.
        return Chance(own) if (pins or was_refused) and own < shared else Chance(shared, by_community=True)

    def _chance_by_community(self, flow: Facets) -> float | None:
        """None unless the user's fit was made with this very community, and it knows something of the flow."""
        community, fitted = self.community, self.ontology.community
        if community is None or fitted is None or fitted.id != community.id or not community.knows(flow):
            return None
        belief = fitted.beliefs.get(flow.subject)
        return belief.chance(community.informed(flow)) if belief else None

    def _with_llm_level(self, local: Placement | None, parameter: Parameter, level: int) -> Placement | None:
        if (llm := self.ontology.llm) is None:
            return local
        if self.as_in_the_paper:
            return Placement(level, score_of(level), "llm")
        score = advised(local.prior if local else 0, level, llm.leniency[parameter])
        return Placement(level_of(score), score, "llm")

    def _by_likeness(self, subject: str, parameter: Parameter, likeness: Likeness) -> Placement | None:
        rungs = self.attitude(subject).ladders[parameter].rungs
        scored = [(like, rungs[name].score) for name, like in likeness.to_own.items() if name in rungs]
        for name, like in likeness.to_norms.items():
            scored.append((like, score_of(self.norms.of[parameter].read(name).level)))
        if not (related := [(like - _UNRELATED, score) for like, score in scored if like > _UNRELATED]):
            return None
        score = sum(weight * score for weight, score in related) / (_SHRINK + sum(weight for weight, _ in related))
        return Placement(level_of(score), score, "resemblance")


def _pinned(own: Placement | None, level: int) -> Placement:
    if own is None:
        return Placement(level, 0, "pin", score_of(level))
    return Placement(level, own.prior, "pin", (own.level - level) * STEP)
