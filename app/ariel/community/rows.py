"""Reads a pool's judgments into facets, each distinct term once."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np

from ariel.community.pool import Column, Numbers, Pool, first_of_each, people_in, together
from ariel.engine.community import Errand, errand_of
from ariel.engine.facets import Facet, TermFacets, term_facets
from ariel.engine.flow import FlowKey
from ariel.engine.norms import Norms
from ariel.engine.ontology import task_score
from ariel.engine.purposes import read_by_words
from ariel.engine.scope import need_of
from ariel.learning.regression import Vector
from ariel.learning.resemblance import Resemblance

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
    errand: Column[Errand]
    prior: Vector


def read_rows(pool: Pool, norms: Norms, model: Resemblance | None) -> Rows:
    modelled = _most_used(pool.purpose, pool.person, but=norms.purposes.entries) if model else set()
    aims = [
        model.purposes.read(name) if model and name in modelled else read_by_words(name, norms)
        for name in pool.purpose.values
    ]
    purposes = zip(pool.purpose.values, aims, strict=True)
    read = [
        ([term_facets("data_type", name, None, None, norms) for name in pool.data.values], pool.data.at),
        ([term_facets("data_sender", name, None, None, norms) for name in pool.sender.values], pool.sender.at),
        ([each.facets for each in pool.recipient.values], pool.recipient.at),
        ([term_facets("transmission_principle", name, None, aim, norms) for name, aim in purposes], pool.purpose.at),
    ]

    role = pool.recipient.map(lambda each: each.peer)
    task = together(pool.subject.at, pool.data.at, role.at, pool.purpose.at)
    first = first_of_each(task)
    compared = _most_used(pool.data, pool.person)
    needs: list[Facet | None] = []
    errands, priors = [], []
    for subject, data, role_at, purpose in zip(
        *(column.at[first].tolist() for column in (pool.subject, pool.data, role, pool.purpose)), strict=True
    ):
        party, aim = role.values[role_at], aims[purpose]
        key = FlowKey(pool.data.values[data], "", "", pool.purpose.values[purpose], pool.subject.values[subject])
        need = need_of(key, party, aim, norms)
        is_read = model and key.transmission_principle in modelled and key.data_type in compared
        needs.append(("need", need) if need else None)
        errands.append(errand_of(key, party, aim))
        priors.append(task_score(need, model.relevance(key, aim) if model and is_read else None))

    prior = np.array(priors)[task] + sum(np.array([term.prior for term in terms])[at] for terms, at in read)
    return Rows([_slots(*each) for each in read], Column.of(needs, task), Column.of(errands, task), prior)


def _most_used(terms: Column[str], person: Numbers, but: Container[str] = ()) -> set[str]:
    ranked = (terms.values[at] for at in np.argsort(-people_in(terms.at, person), kind="stable"))
    return set([name for name in ranked if name not in but][:_READ_BY_THE_MODEL])


def _slots(terms: Sequence[TermFacets], at: Numbers) -> TermSlots:
    return TermSlots(
        Column.of((term.group for term in terms), at),
        Column.of((term.wording for term in terms), at),
        Column.of((term.topic for term in terms), at),
    )
