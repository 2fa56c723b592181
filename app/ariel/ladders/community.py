"""What was learnt from many people's judgments, and what it says of one user's flow."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

from ariel.ladders.facets import Facet, Facets, Label
from ariel.ladders.ontology import MEMBER_VARIANCE, PRIOR_VARIANCE, Leaning, chance_of
from ariel.terms.purposes import Purpose

FEWEST_PEOPLE = 10  # Nothing that fewer people judged is learnt.

# How far one person departs from the community, as variances of log-odds.
OWN_BIAS_VARIANCE = 4.0
_OWN_VARIANCES = {"data": 0.7, "sender": 0.4, "recipient": 0.7, "purpose": 1.4}
_OWN_DETAIL_VARIANCE = 0.25  # For a wording, a topic or a need.
# Of the factors by which they follow its log-odds more or less than a usual person: all of them, and one term's.
_AGREEMENT_VARIANCE, _TERM_AGREEMENT_VARIANCE = 0.25, 0.4
_SHARPNESS = 1.12  # Two ridges have shrunk these log-odds, where a user's own fit has one.
_DOUBT_WITHOUT_A_TASK = 3  # People vary far more over a bare condition, such as "if it is confidential".


class Departure(NamedTuple):
    """One way in which a user may depart from the community on a flow. Their weight for it multiplies `value`."""

    variance: float
    value: float | None = None  # None for a plain offset.
    among: Label | None = None  # Someone who feels strongly about some of these is likely to about the others.


@dataclass(frozen=True, eq=False)
class Community:
    id: str  # The digest of its file.
    # What it adds to the norms' log-odds, by data subject, for one facet or a pair.
    scores: Mapping[str, Mapping[tuple[Facet, ...], float]]

    def knows(self, flow: Facets) -> bool:
        """Whether enough people have judged such data, or such a recipient."""
        scores, (data, _, recipient, _) = self.scores.get(flow.subject, {}), flow.terms
        return (data.group,) in scores or (recipient.group,) in scores

    def odds(self, flow: Facets) -> float:
        """The log-odds that a usual person approves the flow."""
        scores = self.scores.get(flow.subject, {})
        pairs = (pair for one, other in combinations(flow.terms, 2) for pair in product(one.paired, other.paired))
        return flow.prior + sum(scores.get(each, 0) for each in (*zip(flow.single), *pairs))

    def departures(self, flow: Facets) -> dict[str, Departure]:
        """The parts of a user's leaning that bear on the flow. What the community lacks is wholly theirs to show."""
        scores = self.scores.get(flow.subject, {})
        found = {"bias": Departure(OWN_BIAS_VARIANCE), "agreement": Departure(_AGREEMENT_VARIANCE, self.odds(flow))}
        found |= {": ".join(facet): Departure(_OWN_DETAIL_VARIANCE) for facet in flow.single}
        for term in flow.terms:
            label = term.group[0]
            usual = term.prior + sum(scores.get((facet,), 0) for facet in term.single)
            found[f"agreement: {label}"] = Departure(_TERM_AGREEMENT_VARIANCE, usual)
            known = Departure(_OWN_VARIANCES[label], among=label)
            found[": ".join(term.group)] = known if (term.group,) in scores else Departure(PRIOR_VARIANCE)
            if term.wording and (term.wording,) not in scores:
                found[": ".join(term.wording)] = Departure(MEMBER_VARIANCE)
        return found

    def chance(self, flow: Facets, leaning: Leaning, purpose: Purpose) -> float:
        """That a user with this leaning approves the flow."""
        odds, variance = self.odds(flow), 0.0
        for name, departure in self.departures(flow).items():
            weight, doubt = leaning.get(name, (0, departure.variance))
            if departure.value is None:
                odds, variance = odds + weight, variance + doubt
            else:
                odds += weight * departure.value
        return chance_of(_SHARPNESS * odds, variance if purpose.kinds else _DOUBT_WITHOUT_A_TASK * variance)
