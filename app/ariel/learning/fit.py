"""Fits one user's ladders by ridge logistic regression.

A term's score is its norm's, plus what the user adds to its topic, to its group and to the term itself.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from statistics import fmean
from typing import NamedTuple

import numpy as np
import scipy

from ariel.ladders.community import Community
from ariel.ladders.evidence import JudgmentReader, declared_roles, is_evidence
from ariel.ladders.facets import facets_of
from ariel.ladders.ontology import (
    MEMBER_VARIANCE,
    Attitude,
    CommunityFit,
    Draft,
    Ladder,
    LlmFit,
    Ontology,
    Rung,
    advised,
    level_of,
    score_of,
    task_score,
)
from ariel.ladders.timeline import MindChange, as_of, before_tightening, last_approval, standing
from ariel.ladders.traits import Traits, traits_of
from ariel.learning.leanings import OLDER_WEIGHT, Seen, fit_leanings
from ariel.learning.regression import Columns, regress
from ariel.learning.resemblance import Resemblance
from ariel.terms.flow import PARAMETERS, FlowKey, Judgment, Parameter
from ariel.terms.needs import Need
from ariel.terms.norms import Norms
from ariel.terms.parsed import need_of
from ariel.terms.party import NO_CONTACTS, Contacts

Advise = Callable[[Parameter, str, float], float]

_BIAS_VARIANCE = 2.0
_TOPIC_VARIANCE = 1.0
_NEED_VARIANCE = 0.5
_READ_BY_THE_MODEL = (
    500  # Of a history's latest judgments. Older ones are read by their words, to bound a build's time.
)


@dataclass(frozen=True)
class _Given:
    """All that a fit takes beside the judgments."""

    reader: JudgmentReader
    relevance: Mapping[FlowKey, float | None]
    draft: Draft | None
    mind_change: MindChange | None
    unread: bool
    community: Community | None

    def is_older(self, judgment: Judgment) -> bool:
        return self.mind_change is not None and judgment.position <= self.mind_change.after


def fit(
    judgments: Sequence[Judgment],
    norms: Norms,
    draft: Draft | None = None,
    mind_change: MindChange | None = None,
    parties: Contacts = NO_CONTACTS,
    model: Resemblance | None = None,
    community: Community | None = None,
) -> Ontology:
    latest = [norms.key(each.flow) for each in nlargest(_READ_BY_THE_MODEL, judgments, key=lambda each: each.position)]
    new = [key for key in latest if not norms.purposes.read(key.transmission_principle).known]
    purposes, relevance = {}, {}
    if model:
        for key in new:
            purpose = purposes[key.transmission_principle] = model.purposes.read(key.transmission_principle)
            relevance[key] = model.relevance(key, purpose)
    unread = bool(new) and model is None
    reader = JudgmentReader(norms, parties, purposes, declared_roles(judgments, norms))
    given = _Given(reader, relevance, draft, mind_change, unread, community)
    ontology = replace(_fit(judgments, given), purposes=purposes)
    if (earlier := before_tightening(judgments)) is None:
        return ontology
    then = replace(given, mind_change=as_of(mind_change, last_approval(judgments)))
    return replace(ontology, baseline=_fit(earlier, then))


def _fit(judgments: Sequence[Judgment], given: _Given) -> Ontology:
    norms = given.reader.norms
    history = standing(judgments, norms)
    evidence = {key: judgment for key, judgment in history.items() if is_evidence(key.data_type, norms)}
    return Ontology(
        attitudes=_attitudes(evidence, given, lambda parameter, term, score: score),
        descriptions={parameter: dict(norms.of[parameter].descriptions) for parameter in PARAMETERS},
        approvals=sum(judgment.verdict == "appropriate" for judgment in history.values()),
        position=max((judgment.position for judgment in history.values()), default=-1),
        llm=_llm_fit(evidence, given, given.draft) if given.draft else None,
        unread=given.unread,
        community=_community_fit(evidence, given, given.community) if given.community else None,
    )


def _community_fit(history: dict[FlowKey, Judgment], given: _Given, community: Community) -> CommunityFit:
    norms, parties, seen = given.reader.norms, given.reader.parties(history), []
    for key, judgment in history.items():
        if key.data_subject in community.scores:
            party, purpose = parties[key.data_recipient], given.reader.purpose(key.transmission_principle)
            flow = facets_of(key, party, purpose, need_of(key, party, purpose, norms), given.relevance.get(key), norms)
            seen.append(Seen(flow, judgment.verdict == "appropriate", given.is_older(judgment)))
    return CommunityFit(community.id, fit_leanings(seen, community))


def _llm_fit(history: dict[FlowKey, Judgment], given: _Given, draft: Draft) -> LlmFit:
    leniency, norms = {}, given.reader.norms
    for parameter, levels in draft.levels.items():
        gaps = [score_of(level) - score_of(norms.of[parameter].read(term).level) for term, level in levels.items()]
        leniency[parameter] = round(max(0, fmean(gaps or [0])), 3)

    def advise(parameter: Parameter, term: str, score: float) -> float:
        level = draft.levels[parameter].get(term)
        return advised(score, level, leniency[parameter]) if level else score

    return LlmFit(draft, leniency, _attitudes(history, given, advise))


class _Term(NamedTuple):
    typed: str
    prior: float
    traits: Traits
    group: int  # This and the next two are columns.
    member: int | None
    topic: int | None

    @property
    def columns(self) -> list[int]:
        return [column for column in (self.group, self.member, self.topic) if column is not None]


def _attitudes(history: dict[FlowKey, Judgment], given: _Given, advise: Advise) -> dict[str, Attitude]:
    if not history:
        return {}
    norms, parties, columns = given.reader.norms, given.reader.parties(history), Columns()
    terms: dict[tuple[str, Parameter, str], _Term] = {}
    needs: dict[tuple[str, Need], int] = {}
    cells, ends, priors, counts = [], [0], [], []
    for key, judgment in history.items():
        subject, party, purpose = (
            key.data_subject,
            parties[key.data_recipient],
            given.reader.purpose(key.transmission_principle),
        )
        cells.append(columns.get(_BIAS_VARIANCE, subject))
        # Judgments from before a change of mind count less, and have a bias of their own.
        older = given.is_older(judgment)
        cells += [columns.get(_BIAS_VARIANCE, subject, "older")] if older else []
        counts.append(OLDER_WEIGHT if older else 1.0)
        if need := need_of(key, party, purpose, norms):
            cells.append(needs.setdefault((subject, need), columns.get(_NEED_VARIANCE, subject, "need", need)))
        prior = task_score(need, given.relevance.get(key))
        for parameter, name in key.terms().items():
            if (term := terms.get((subject, parameter, name))) is None:
                traits = traits_of(parameter, name, party, purpose, norms)
                term = terms[subject, parameter, name] = _Term(
                    getattr(judgment.flow, parameter),
                    advise(parameter, name, score_of(traits.level)),
                    traits,
                    columns.get(traits.variance, subject, parameter, "group", traits.group),
                    columns.get(MEMBER_VARIANCE, subject, parameter, "member", name) if name != traits.group else None,
                    columns.get(_TOPIC_VARIANCE, subject, parameter, "topic", traits.topic) if traits.topic else None,
                )
            prior += term.prior
            cells += term.columns
        ends.append(len(cells))
        priors.append(prior)

    approved = np.array([judgment.verdict == "appropriate" for judgment in history.values()], dtype=float)
    design = scipy.sparse.csr_array((np.ones(len(cells)), cells, ends), shape=(len(history), len(columns.variances)))
    weights, doubts = regress(design, np.array(priors), approved, np.array(counts), np.array(columns.variances))

    attitudes: dict[str, Attitude] = {}
    for (subject, parameter, name), term in terms.items():
        if subject not in attitudes:
            at = columns.at[subject,]
            attitudes[subject] = Attitude(weights[at], doubts[at], {each: Ladder({}) for each in PARAMETERS})
        ladder, score = (
            attitudes[subject].ladders[parameter],
            round(term.prior + sum(weights[at] for at in term.columns), 3),
        )
        variance = doubts[term.group] + (0 if term.member is None else doubts[term.member])
        ladder.rungs[name] = Rung(term.typed, level_of(score), score, round(variance, 3))
        if term.traits.known:
            ladder.groups[term.traits.group] = weights[term.group], doubts[term.group]
        if term.topic is not None and term.traits.topic:
            ladder.topics[term.traits.topic] = weights[term.topic]
    for (subject, need), at in needs.items():
        attitudes[subject].needs[need] = weights[at]
    return attitudes
