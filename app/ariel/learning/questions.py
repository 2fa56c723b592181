"""A new user's first questions: the candidates for each domain, and the choice among any candidates."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel.engine.profile import Profile
from ariel.ladders.belief import features_of
from ariel.ladders.facets import facets_of
from ariel.terms.flow import Flow
from ariel.terms.folding import fold, words

QUESTIONS = 10

Numbers = NDArray[np.float64]


class Domain(NamedTuple):
    aliases: list[str]
    flows: tuple[Flow, ...]


@cache
def domains() -> dict[str, Domain]:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: Domain(each["aliases"], tuple(Flow(data, "user", "agent", to, why) for data, to, why in each["flows"]))
        for name, each in listed.items()
    }


@cache
def everyday_flows() -> tuple[Flow, ...]:
    """Pairings of data, recipient and purpose that really occur."""
    return tuple(flow for domain in domains().values() for flow in domain.flows)


def domain_of(text: str | None) -> str:
    """The domain that the text names, or else general. A name beats an alias, and then the earlier word wins."""
    said = f" {' '.join(words(fold(text or '')))} "
    found = [
        (alias != name, at, name)
        for name, domain in domains().items()
        for alias in (name, *domain.aliases)
        if name != "general" and (at := said.find(f" {' '.join(words(alias))} ")) >= 0
    ]
    return min(found)[-1] if found else "general"


def rank(candidates: Iterable[Flow], profile: Profile) -> Iterator[Flow]:
    """The unjudged candidates, by how much of the fit's doubt about all of them an answer would remove.

    Each is chosen as if those before it had been asked. Ties go to the earlier candidate.
    """
    distinct = {profile.norms.key(flow): flow for flow in candidates}
    keys = list(distinct)
    if not (left := [at for at, key in enumerate(keys) if key not in profile.standing]):
        return
    chances, covariance = _beliefs(distinct.values(), profile)
    doubt = np.maximum(chances * (1 - chances), 1e-9)
    while left:
        # An answer is a noisy reading of a flow's log-odds, and the noisier the more foregone it is.
        spread = covariance.diagonal() + 1 / doubt
        removed = (covariance**2 @ doubt / spread).round(9)
        left.remove(best := max(left, key=removed.__getitem__))
        yield distinct[keys[best]]
        covariance -= np.outer(covariance[best], covariance[best]) / spread[best]


def _beliefs(flows: Iterable[Flow], profile: Profile) -> tuple[Numbers, Numbers]:
    """Each flow's chance of approval, and how their log-odds covary through the features that they share."""
    chances, rows = [], []
    for flow in flows:
        parsed = profile.parse(flow)[0]
        facets = facets_of(parsed.key, parsed.party, parsed.purpose, parsed.need, None, profile.norms)
        belief = profile.ladders.attitude(facets.subject).belief
        chances.append(belief.chance(facets))
        rows.append({(facets.subject, f.name): f.value * belief.weight(f)[1] ** 0.5 for f in features_of(facets)})
    names = dict.fromkeys(name for row in rows for name in row)
    deviations = np.array([[row.get(name, 0) for name in names] for row in rows])
    return np.array(chances), deviations @ deviations.T
