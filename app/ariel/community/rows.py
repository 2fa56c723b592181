"""Reads a pool's judgments into facets, each distinct term once."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ariel.community.columns import Column, Numbers, combined, people_in
from ariel.community.pool import Pool
from ariel.ladders.facets import Facet, TermFacets, task_score, term_facets
from ariel.learning.regression import Vector
from ariel.learning.resemblance import Resemblance
from ariel.terms.flow import FlowKey
from ariel.terms.needs import Need
from ariel.terms.norms import Norms
from ariel.terms.parsed import need_of
from ariel.terms.party import Party
from ariel.terms.purposes import Purpose

Slot = Column[Facet]

# Of the wordings that the lexicon lacks, the model reads those that most people used. The rest are read by their words.
_READ_BY_THE_MODEL = 1000


class TermSlots(NamedTuple):
    group: Slot
    wording: Slot
    topic: Slot


class Rows(NamedTuple):
    terms: list[TermSlots]  # In the order of the parameters.
    need: Slot
    prior: Vector


def rows_of(pool: Pool, norms: Norms, model: Resemblance | None) -> Rows:
    modelled = _most_used(pool.purpose, pool.person, but=norms.purposes.entries) if model else set()
    meanings, purposes = {}, []
    for name in pool.purpose.values:
        meanings[name] = model.purposes.read(name) if model and name in modelled else norms.purpose_words.read(name)
        purposes.append(term_facets("transmission_principle", name, None, meanings[name], norms))
    read = [
        ([term_facets("data_type", name, None, None, norms) for name in pool.data.values], pool.data.at),
        ([term_facets("data_sender", name, None, None, norms) for name in pool.sender.values], pool.sender.at),
        ([each.facets for each in pool.recipient.values], pool.recipient.at),
        (purposes, pool.purpose.at),
    ]
    need = _needs(pool, meanings, norms)
    prior = np.array([task_score(each, None) for each in (*need.values, None)])[need.at]
    prior += sum(np.array([term.prior for term in terms])[at] for terms, at in read)
    if model:
        prior += _by_relevance(pool, {name: meanings[name] for name in modelled}, model)
    slot: Slot = Column([("need", each) for each in need.values], need.at)
    return Rows([_slots(*each) for each in read], slot, prior)


def _needs(pool: Pool, meanings: Mapping[str, Purpose], norms: Norms) -> Column[Need]:
    def need(subject: str, data: str, party: Party, purpose: str) -> Need | None:
        return need_of(FlowKey(data, "", "", purpose, subject), party, meanings[purpose], norms)

    read = pool.purpose.map(lambda name: name if meanings[name].read else None)
    return combined(need, pool.subject, pool.data, pool.recipient.map(lambda each: each.peer), read)


def _by_relevance(pool: Pool, modelled: Mapping[str, Purpose], model: Resemblance) -> Vector:
    """What the likeness of its data and its purpose adds to each judgment's log-odds."""

    def score(subject: str, data: str, purpose: str) -> float:
        return task_score(None, model.relevance(FlowKey(data, "", "", purpose, subject), modelled[purpose]))

    compared = _most_used(pool.data, pool.person)
    data = pool.data.map(lambda name: name if name in compared else None)
    scores = combined(score, pool.subject, data, pool.purpose.map(lambda name: name if name in modelled else None))
    found: Vector = np.array([*scores.values, 0.0])[scores.at]
    return found


def _most_used(terms: Column[str], person: Numbers, but: Container[str] = ()) -> set[str]:
    ranked = (terms.values[at] for at in np.argsort(-people_in(terms.at, person), kind="stable"))
    return set([name for name in ranked if name not in but][:_READ_BY_THE_MODEL])


def _slots(terms: Sequence[TermFacets], at: Numbers) -> TermSlots:
    return TermSlots(
        Column.of((term.group for term in terms), at),
        Column.of((term.wording for term in terms), at),
        Column.of((term.topic for term in terms), at),
    )
