"""A flow as the community sees it: each term by its group and by its wording, so that a new shop or phrase is known."""

from typing import Literal, NamedTuple

from ariel.ladders.ontology import score_of, task_score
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


class TermFacets(NamedTuple):
    group: Facet  # Its role, kind, risk or head, or else its own name.
    wording: Facet | None  # Where that is not its group's name.
    topic: Facet | None
    prior: float  # The norms' score.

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
    prior: float  # The log-odds by the norms alone.

    @property
    def single(self) -> list[Facet]:
        return [*(facet for term in self.terms for facet in term.single), *([self.need] if self.need else [])]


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
    )


def facets_of(
    key: FlowKey, party: Party, purpose: Purpose, need: Need | None, relevance: float | None, norms: Norms
) -> Facets:
    terms = tuple(term_facets(parameter, term, party, purpose, norms) for parameter, term in key.terms().items())
    prior = task_score(need, relevance) + sum(term.prior for term in terms)
    return Facets(key.data_subject, terms, ("need", need) if need else None, prior)
