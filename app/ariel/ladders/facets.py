"""A flow as a fit sees it: each term by its group and by its wording, so that a new shop or phrase is known."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ariel.ladders.levels import score_of
from ariel.ladders.traits import traits_of
from ariel.terms.flow import FlowKey, Parameter
from ariel.terms.needs import Need
from ariel.terms.norms import Norms
from ariel.terms.party import Party
from ariel.terms.purposes import Purpose

Label = Literal[
    "data", "data wording", "data topic",
    "sender", "sender wording", "sender topic",
    "recipient", "recipient wording", "recipient topic",
    "purpose", "purpose wording", "purpose topic",
    "need",
]  # fmt: skip
Facet = tuple[Label, str]

LABELS: dict[Parameter, tuple[Label, Label, Label]] = {
    "data_type": ("data", "data wording", "data topic"),
    "data_sender": ("sender", "sender wording", "sender topic"),
    "data_recipient": ("recipient", "recipient wording", "recipient topic"),
    "transmission_principle": ("purpose", "purpose wording", "purpose topic"),
}

_NORMS_TRUST = 0.25
_NEED_SCORES: dict[Need | None, float] = {"needed": 0.6, "related": 0.3, "unrelated": -0.3, None: 0.0}
_USUAL_RELEVANCE, _RELEVANCE_WEIGHT = 0.22, 5.0


class TermFacets(NamedTuple):
    group: Facet  # Its role, kind, risk or head, or else its own name.
    wording: Facet | None  # Where that is not its group's name.
    topic: Facet | None
    prior: float  # Its score before the user has judged anything.
    is_task: bool = False  # It is a harmless one.
    clauses: tuple[str, ...] = ()  # Of a purpose with conditions.

    @property
    def single(self) -> list[Facet]:
        return [facet for facet in (self.group, self.wording, self.topic) if facet]

    @property
    def paired(self) -> tuple[Facet, ...]:
        """Those that have a score with each such facet of another term."""
        return (self.group, self.wording) if self.wording else (self.group,)


class Facets(NamedTuple):
    subject: str
    terms: tuple[TermFacets, ...]  # In the order of the parameters.
    need: Facet | None
    task: float  # What the terms add to the prior together, such as by the data's fit to its task.
    trust: float  # How much of the terms' priors holds for a user who has shown nothing.

    @property
    def trusted_prior(self) -> float:
        return self.task + self.trust * sum(term.prior for term in self.terms)

    def with_priors(self, priors: Iterable[float]) -> "Facets":
        return self._replace(terms=tuple(t._replace(prior=prior) for t, prior in zip(self.terms, priors, strict=True)))


def term_facets(
    parameter: Parameter, term: str, party: Party | None, purpose: Purpose | None, norms: Norms
) -> TermFacets:
    traits, (group, wording, topic) = traits_of(parameter, term, party, purpose, norms), LABELS[parameter]
    if parameter == "data_recipient" and party and party.role_source == "directory" and not party.is_own:
        term = party.identity  # A company is one under all its names and addresses.
    return TermFacets(
        (group, traits.group),
        (wording, term) if term != traits.group else None,
        (topic, traits.topic) if traits.topic else None,
        score_of(traits.level),
        traits.is_task,
        norms.purpose_words.parts(term) if parameter == "transmission_principle" else (),
    )


def facets_of(
    key: FlowKey,
    party: Party,
    purpose: Purpose,
    need: Need | None,
    relevance: float | None,
    norms: Norms,
    known: dict[tuple[Parameter, str], TermFacets] | None = None,
) -> Facets:
    """`known` keeps the terms that were read, for a history that repeats them."""
    known, named = {} if known is None else known, key.terms().items()
    for each in named:
        if each not in known:
            known[each] = term_facets(*each, party, purpose, norms)
    terms = tuple(known[each] for each in named)
    return Facets(key.data_subject, terms, ("need", need) if need else None, task_score(need, relevance), _NORMS_TRUST)


def task_score(need: Need | None, relevance: float | None) -> float:
    """What the fit of the data to its task adds to anyone's log-odds."""
    return _NEED_SCORES[need] + (0 if relevance is None else _RELEVANCE_WEIGHT * (relevance - _USUAL_RELEVANCE))
