"""What was learnt from many people's judgments, and what it says of one user's flow."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

from ariel.engine.facets import Facet, Facets
from ariel.engine.flow import FlowKey
from ariel.engine.ontology import MEMBER_VARIANCE, PRIOR_VARIANCE, Leaning, chance_of
from ariel.engine.party import Party
from ariel.engine.purposes import Purpose
from ariel.engine.scope import is_risky

FEWEST_PEOPLE = 10  # Nothing that fewer people judged is learnt.

# How far one person departs from the community, as variances of log-odds.
OWN_BIAS_VARIANCE = 4.0
AGREEMENT_VARIANCE = 0.25  # Of the factor by which they follow its log-odds, more or less than a usual person.
_OWN_VARIANCES = {"data": 0.7, "sender": 0.7, "recipient": 0.7, "purpose": 1.4}
_OWN_DETAIL_VARIANCE = 0.25  # For a wording, a topic or a need.
_MODESTY = 0.87  # Where the purpose is no task, such as a bare condition, this fit claims too much.
BIAS, OLDER, AGREEMENT = "bias", "older", "agreement"


class Errand(NamedTuple):
    """This very data, for a role and a kind of purpose. A party or a purpose that has none goes by its name."""

    subject: str
    data: str
    recipient: str
    purpose: str


@dataclass(frozen=True, eq=False)
class Community:
    id: str  # The digest of its file.
    # What it adds to the norms' log-odds, by data subject, for one facet or a pair.
    scores: Mapping[str, Mapping[tuple[Facet, ...], float]]
    errands: frozenset[Errand]  # Those that most people approved.

    def knows(self, flow: Facets) -> bool:
        """Whether enough people have judged such data, or such a recipient."""
        scores, (data, _, recipient, _) = self.scores.get(flow.subject, {}), flow.terms
        return (data.group,) in scores or (recipient.group,) in scores

    def odds(self, flow: Facets) -> float:
        """The log-odds that a usual person approves the flow."""
        scores = self.scores.get(flow.subject, {})
        pairs = (pair for one, other in combinations(flow.terms, 2) for pair in product(one.paired, other.paired))
        return flow.prior + sum(scores.get(each, 0) for each in (*zip(flow.single), *pairs))

    def mostly_refuses(self, flow: Facets) -> bool:
        """Only where enough people have judged such data to such a recipient."""
        data, _, recipient, _ = flow.terms
        return (data.group, recipient.group) in self.scores.get(flow.subject, {}) and self.odds(flow) < 0

    def own_variances(self, flow: Facets) -> dict[str, float]:
        """The parts of a user's leaning that bear on the flow. What the community lacks is wholly theirs to show."""
        scores = self.scores.get(flow.subject, {})
        variances = {f"{label}: {name}": _OWN_VARIANCES.get(label, _OWN_DETAIL_VARIANCE) for label, name in flow.single}
        for term in flow.terms:
            for facet, unknown in ((term.group, PRIOR_VARIANCE), (term.wording, MEMBER_VARIANCE)):
                if facet and (facet,) not in scores:
                    variances[": ".join(facet)] = unknown
        return variances | {BIAS: OWN_BIAS_VARIANCE}

    def chance(self, flow: Facets, leaning: Leaning, aim: Purpose) -> float:
        """That a user with this leaning approves the flow."""
        usual = self.odds(flow)
        own = [leaning.get(name, (0, variance)) for name, variance in self.own_variances(flow).items()]
        odds = usual * (1 + leaning.get(AGREEMENT, (0, 0))[0]) + sum(weight for weight, _ in own)
        return chance_of(odds if aim.kinds else _MODESTY * odds, sum(variance for _, variance in own))


def errand_of(key: FlowKey, party: Party, aim: Purpose) -> Errand | None:
    """Only for a purpose that was read and has no risk. A name that is one user's own says nothing of another's."""
    if not aim.read or is_risky(aim) or (party.role is None and (party.is_own or party.host)):
        return None
    purpose = aim.kind if aim.kind and not aim.conditional else key.transmission_principle
    return Errand(key.data_subject, key.data_type, party.role or party.name, purpose)
