"""What was learnt from many people's judgments, and what it says of one user's flow."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, product

from ariel.ladders.facets import Facet, Facets

FEWEST_PEOPLE = 10  # Nothing that fewer people judged is learnt.


@dataclass(frozen=True, eq=False)
class Community:
    id: str  # The digest of its file.
    # What it adds to the norms' log-odds, by data subject, for one facet or a pair.
    scores: Mapping[str, Mapping[tuple[Facet, ...], float]]

    def knows(self, flow: Facets) -> bool:
        """Whether enough people have judged such data, or such a recipient."""
        scores, (data, _, recipient, _) = self.scores.get(flow.subject, {}), flow.terms
        return (data.group,) in scores or (recipient.group,) in scores

    def informed(self, flow: Facets) -> Facets:
        """The flow with the priors of a usual person in place of the norms'."""
        scores = self.scores.get(flow.subject, {})
        pairs = (pair for one, other in combinations(flow.terms, 2) for pair in product(one.paired, other.paired))
        together = sum(scores.get(each, 0) for each in (*pairs, *([(flow.need,)] if flow.need else [])))
        priors = (term.prior + sum(scores.get((facet,), 0) for facet in term.single) for term in flow.terms)
        return flow.with_priors(priors)._replace(task=flow.task + together, trust=1.0)
