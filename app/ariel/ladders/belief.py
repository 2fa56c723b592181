"""How likely one user is to approve a flow: a logistic regression whose weights each carry their own doubt.

The log-odds start from a prior, which is the norms' or a community's. The user's history then says how far that prior
holds for them, and what they add to it.
"""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from ariel.ladders.facets import Facet, Facets, TermFacets
from ariel.terms.flow import PARAMETERS, Parameter

# Variances of log-odds before any judgment. docs/evaluation.md says how they were chosen.
BIAS_VARIANCE = 4.0
_TRUST_VARIANCE = 0.5
_GROUP_VARIANCE = 1.0
_DETAIL_VARIANCE = 0.15  # Of a wording, a topic, a need or a kind of harmless task.
_CLAUSE_VARIANCE = 0.7
_SHARPNESS = 1.2  # The weights are the likeliest ones, which lie nearer to 0 than their average does.


class Feature(NamedTuple):
    """One way in which a user may depart from the prior. Their weight for it multiplies `value`."""

    name: str
    variance: float
    ladder: Parameter | None = None  # The one whose spread multiplies the variance.
    value: float = 1.0


@dataclass(frozen=True, slots=True)
class Belief:
    weights: dict[str, tuple[float, float]] = field(default_factory=dict)  # Each with its variance, by feature.
    # One person cares only who is told, and another gives one answer to everything. 1 is a usual spread.
    spreads: dict[Parameter, float] = field(default_factory=dict)

    def weight(self, feature: Feature) -> tuple[float, float]:
        return self.weights.get(feature.name) or (0, self.prior_variance(feature))

    def prior_variance(self, feature: Feature) -> float:
        return feature.variance * (self.spreads.get(feature.ladder, 1) if feature.ladder else 1)

    def offset(self, parameter: Parameter, term: TermFacets) -> tuple[float, float]:
        """How much safer than its prior this user finds a term, and the variance of that."""
        weights, variances = zip(*map(self.weight, _offsets(parameter, term)), strict=True)
        return sum(weights), sum(variances)

    def chance(self, flow: Facets, shift: float = 0) -> float:
        """The less is known of the log-odds, the nearer to one half (the probit approximation of their average)."""
        odds, variance = flow.trusted_prior + shift, 0.0
        for feature in features_of(flow):
            weight, doubt = self.weight(feature)
            odds += weight * feature.value
            variance += doubt * feature.value**2
        return 0.5 + math.tanh(_SHARPNESS * odds / math.sqrt(1 + math.pi * variance / 8) / 2) / 2


def features_of(flow: Facets) -> list[Feature]:
    of_terms = map(term_features, PARAMETERS, flow.terms)
    return [*shared_features(flow.task, flow.need), *(feature for own in of_terms for feature in own)]


def shared_features(task: float, need: Facet | None) -> list[Feature]:
    of_need = [_of_facet(need, _DETAIL_VARIANCE)] if need else []
    return [Feature("bias", BIAS_VARIANCE), Feature("trust: task", _TRUST_VARIANCE, value=task), *of_need]


def term_features(parameter: Parameter, term: TermFacets) -> list[Feature]:
    return [Feature(f"trust: {parameter}", _TRUST_VARIANCE, value=term.prior), *_offsets(parameter, term)]


def _offsets(parameter: Parameter, term: TermFacets) -> list[Feature]:
    # People differ far less over harmless tasks than over risks and conditions.
    group = _of_facet(term.group, _DETAIL_VARIANCE if term.is_task else _GROUP_VARIANCE, parameter)
    details = (_of_facet(facet, _DETAIL_VARIANCE, parameter) for facet in (term.wording, term.topic) if facet)
    return [group, *details, *(Feature(f"clause: {each}", _CLAUSE_VARIANCE, parameter) for each in term.clauses)]


def _of_facet(facet: Facet, variance: float, ladder: Parameter | None = None) -> Feature:
    return Feature(": ".join(facet), variance, ladder)
