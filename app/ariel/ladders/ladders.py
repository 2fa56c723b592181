"""One user's ladders in use. An LLM's draft and a community are priors, and bear on a decision only from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ariel.ladders.community import Community
from ariel.ladders.facets import facets_of
from ariel.ladders.hints import Hints, Likeness
from ariel.ladders.ontology import (
    MEMBER_VARIANCE,
    PRIOR_VARIANCE,
    Attitude,
    Ladder,
    Ontology,
    Placement,
    advised,
    approval_chance,
    level_of,
    score_of,
    task_score,
)
from ariel.ladders.traits import Traits, traits_of
from ariel.terms.flow import PARAMETERS, Parameter
from ariel.terms.norms import Norms
from ariel.terms.parsed import ParsedFlow

Pins = Mapping[tuple[Parameter, str], int]  # Levels, by the term's name in the norms.
Placements = dict[Parameter, Placement | None]

_NO_ATTITUDE = Attitude(0.0, PRIOR_VARIANCE, {parameter: Ladder({}) for parameter in PARAMETERS})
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

    def place(self, subject: str, parameter: Parameter, term: str, traits: Traits | None = None) -> Placement | None:
        """By the user's own ladder, or else by the norms."""
        llm = self.ontology.llm
        if llm and self.as_in_the_paper and (level := llm.draft.levels[parameter].get(term)):
            return self._with_llm_level(None, parameter, level)
        ladder = self.attitude(subject).ladders[parameter]
        if rung := ladder.rungs.get(term):
            return Placement(rung.level, rung.score, rung.variance, "history")
        if self.as_in_the_paper:
            # Words give the least risk that a term has, which is no level to allow by where no guard follows.
            if not (meaning := self.norms.of[parameter].read(term)).known:
                return None
            traits = Traits(meaning.level, meaning.topic, term, True)
        traits = traits or traits_of(parameter, term, None, None, self.norms)
        if traits.level is None:
            return None
        score, variance = score_of(traits.level) + ladder.topics.get(traits.topic or "", 0), traits.variance
        if group := ladder.groups.get(traits.group):
            score, variance = score + group[0], group[1] + MEMBER_VARIANCE
        return Placement(level_of(score), score, variance, "norms" if traits.known else "words")

    def judged_levels(self, subject: str, parameter: Parameter, term: str, traits: Traits) -> tuple[int, int] | None:
        """The level that an approval of a term vouches for, and the one that a refusal counts from.

        An approval vouches at the norms' level, or refusals that push its term up the ladder would widen it.
        """
        if (placement := self.place(subject, parameter, term, traits)) is None:
            return None
        return placement.level if self.as_in_the_paper else traits.level or level_of(0), placement.level

    def placements(self, flow: ParsedFlow, hints: Hints) -> Placements:
        """Where a request's terms stand. A pin moves requests and never judgments, so no approval vouches for more."""
        subject, found = flow.key.data_subject, Placements()
        for parameter, term in flow.key.terms().items():
            traits = traits_of(parameter, term, flow.party, flow.purpose, self.norms)
            placement = self.place(subject, parameter, term, traits)
            if placement is None and not self.as_in_the_paper and (likeness := hints.likeness.get(parameter)):
                placement = self._by_likeness(subject, parameter, likeness)
            if level := hints.llm_levels.get(parameter):
                placement = self._with_llm_level(placement, parameter, level)
            found[parameter] = _pinned(placement, pin) if (pin := self.pins.get((parameter, term))) else placement
        return found

    def chance(self, flow: ParsedFlow, placements: Placements, hints: Hints, *, was_refused: bool = False) -> Chance:
        """`was_refused` is whether the user has refused this data to this party for some other purpose."""
        attitude = self.attitude(flow.key.data_subject)
        task = task_score(flow.need, hints.relevance) + (attitude.needs.get(flow.need, 0) if flow.need else 0)
        own = approval_chance(attitude, placements.values(), task)
        if (shared := self._chance_by_community(flow, hints)) is None:
            return Chance(own)
        # A community outweighs neither that nor a pin.
        is_pinned = any(each and each.by == "pin" for each in placements.values())
        return Chance(own) if (is_pinned or was_refused) and own < shared else Chance(shared, by_community=True)

    def _chance_by_community(self, flow: ParsedFlow, hints: Hints) -> float | None:
        """None unless the user's fit was made with this very community, and it knows something of the flow."""
        community, fitted = self.community, self.ontology.community
        if community is None or fitted is None or fitted.id != community.id:
            return None
        facets = facets_of(flow.key, flow.party, flow.purpose, flow.need, hints.relevance, self.norms)
        if not community.knows(facets):
            return None
        return community.chance(facets, fitted.leanings.get(facets.subject, {}), flow.purpose)

    def _with_llm_level(self, local: Placement | None, parameter: Parameter, level: int) -> Placement | None:
        if (llm := self.ontology.llm) is None:
            return local
        if self.as_in_the_paper:
            return Placement(level, score_of(level), PRIOR_VARIANCE, "llm")
        score = advised(local.score if local else 0, level, llm.leniency[parameter])
        return Placement(level_of(score), score, PRIOR_VARIANCE, "llm")

    def _by_likeness(self, subject: str, parameter: Parameter, likeness: Likeness) -> Placement | None:
        ladder = self.attitude(subject).ladders[parameter]
        scored = [(like, ladder.rungs[name].score) for name, like in likeness.to_own.items() if name in ladder.rungs]
        for name, like in likeness.to_norms.items():
            entry = self.norms.of[parameter].read(name)
            scored.append((like, score_of(entry.level) + ladder.topics.get(entry.topic or "", 0)))
        if not (related := [(like - _UNRELATED, score) for like, score in scored if like > _UNRELATED]):
            return None
        score = sum(weight * score for weight, score in related) / (_SHRINK + sum(weight for weight, _ in related))
        return Placement(level_of(score), score, PRIOR_VARIANCE, "resemblance")


def _pinned(own: Placement | None, level: int) -> Placement:
    if own is None:
        return Placement(level, score_of(level), PRIOR_VARIANCE, "pin")
    if level == own.level:
        return Placement(level, own.score, own.variance, "pin")
    # At a riskier level the doubt stays, or certainty could add confidence to an allow.
    return Placement(level, score_of(level), own.variance if level > own.level else 0, "pin")
