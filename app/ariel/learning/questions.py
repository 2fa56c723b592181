"""A new user's first questions: the candidates for each domain, and the choice among any candidates."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel.engine.profile import Profile
from ariel.ladders.ontology import PRIOR_VARIANCE, approval_chance
from ariel.terms.flow import PARAMETERS, Flow, FlowKey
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
    chances, covariance = _beliefs(keys, profile)
    doubt = np.maximum(chances * (1 - chances), 1e-9)
    while left:
        # An answer is a noisy reading of a flow's log-odds, and the noisier the more foregone it is.
        spread = covariance.diagonal() + 1 / doubt
        removed = (covariance**2 @ doubt / spread).round(9)
        left.remove(best := max(left, key=removed.__getitem__))
        yield distinct[keys[best]]
        covariance -= np.outer(covariance[best], covariance[best]) / spread[best]


def _beliefs(keys: list[FlowKey], profile: Profile) -> tuple[Numbers, Numbers]:
    """Each flow's chance of approval, and how their log-odds covary through the bias and the terms that they share."""
    attitudes = [profile.ladders.attitude(key.data_subject) for key in keys]
    placed = [[profile.ladders.place(key.data_subject, p, getattr(key, p)) for p in PARAMETERS] for key in keys]
    chances, variances = [], []
    for attitude, placements in zip(attitudes, placed, strict=True):
        chances.append(approval_chance(attitude, placements))
        # In the order of a key, where the subject stands for the bias.
        variances.append([*(each.variance if each else PRIOR_VARIANCE for each in placements), attitude.variance])
    terms = np.array(keys, dtype=object)
    same = terms[:, None] == terms[None]
    return np.array(chances), same[..., -1] * (same * np.array(variances)).sum(axis=2)
