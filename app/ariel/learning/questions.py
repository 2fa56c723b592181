"""A new user's first questions: the candidates for each domain, and the choice among any candidates."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel.engine.decide import decide
from ariel.engine.entailment import Comparison
from ariel.engine.flow import PARAMETERS, Flow, Judgment
from ariel.engine.guards import objection
from ariel.engine.norms import Norms, words
from ariel.engine.ontology import PRIOR_VARIANCE, Placement, approval_chance, level_of
from ariel.engine.profile import Policy, Profile, Request
from ariel.engine.terms import fold

QUESTIONS = 10

Numbers = NDArray[np.float64]

_UNPLACED = Placement(level_of(0), 0, PRIOR_VARIANCE, "norms")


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


class Chooser:
    """Ranks candidates by what their answers would teach about the other candidates."""

    def __init__(self, candidates: Iterable[Flow], norms: Norms) -> None:
        distinct = {norms.key(flow): flow for flow in candidates}
        self._keys, self._flows = list(distinct), list(distinct.values())
        # Each matrix has a row for the flow asked about, and a column for the flow that the answer may bear on.
        terms = np.array(self._keys, dtype=object).reshape(-1, len(PARAMETERS) + 1)
        same = terms[:, None] == terms[None]
        self._same_subject = same[..., -1]
        self._same_term = same[..., :-1] & self._same_subject[..., None]
        self._unguarded = np.array([self._clears_guards(flow, norms) for flow in self._flows], dtype=bool)

    def _clears_guards(self, approved: Flow, norms: Norms) -> list[bool]:
        profile = Profile([Judgment("", approved, "appropriate", 0)], None, Policy(), norms)
        [(subject, history)] = profile.histories.items()
        return [
            key.data_subject == subject
            and not objection(Comparison(key, history, profile, Request(flow)), history.approved)
            for key, flow in zip(self._keys, self._flows, strict=True)
        ]

    def rank(self, profile: Profile) -> Iterator[Flow]:
        """The unjudged candidates, best first. Each is chosen as if those before it had been asked."""
        judged = {key for history in profile.histories.values() for key in history.keys}
        if not (left := [at for at, key in enumerate(self._keys) if key not in judged]):
            return
        chances, settles, covariance = self._beliefs(profile)
        undecided = np.array([decide(Request(flow), profile).outcome == "escalate" for flow in self._flows], float)
        doubt = chances * (1 - chances)
        while left:
            # An answer is a noisy reading of a flow's log-odds, and the noisier the more foregone it is.
            spread = covariance.diagonal() + 1 / np.maximum(doubt, 1e-9)
            worth = self._worth(settles @ undecided, covariance**2 @ doubt / spread).round(9)
            left.remove(best := max(left, key=worth.__getitem__))
            yield self._flows[best]
            undecided *= 1 - settles[best]
            covariance -= np.outer(covariance[best], covariance[best]) / spread[best]

    def _worth(self, reach: Numbers, information: Numbers) -> Numbers:
        return reach * information

    def _beliefs(self, profile: Profile) -> tuple[Numbers, Numbers, Numbers]:
        """Each flow's chance of approval, the chance that its answer settles another, and how their odds covary."""
        stances = [profile.stance(key.data_subject) for key in self._keys]
        placed = [
            [profile.place(key.data_subject, p, getattr(key, p)) or _UNPLACED for p in PARAMETERS] for key in self._keys
        ]
        chances = np.array([approval_chance(*each) for each in zip(stances, placed, strict=True)])
        levels = np.array([[placement.level for placement in row] for row in placed])
        riskier = (levels[:, None] >= levels[None]).all(axis=2) & self._same_subject
        settles = chances[:, None] * (riskier & self._unguarded) + (1 - chances[:, None]) * riskier.T
        np.fill_diagonal(settles, 1)
        variances = np.array([[placement.variance for placement in row] for row in placed])
        covariance = self._same_subject * np.array([stance.variance for stance in stances])
        return chances, settles, covariance + (self._same_term * variances).sum(axis=2)
