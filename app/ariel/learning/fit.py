"""Fits one user's ladders by ridge logistic regression.

A term's score is its norm's, plus what the user adds to its topic, to its group and to the term itself.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from ariel.engine.evidence import JudgmentReader, is_evidence
from ariel.engine.flow import PARAMETERS, FlowKey, Judgment, Parameter
from ariel.engine.mind_change import MindChange, as_of
from ariel.engine.needs import Need
from ariel.engine.norms import Norms
from ariel.engine.ontology import (
    MEMBER_VARIANCE,
    Attitude,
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
from ariel.engine.party import NO_PARTIES, OwnParties
from ariel.engine.scope import need_of
from ariel.engine.timeline import before_tightening, last_approval, standing
from ariel.engine.traits import Traits, traits_of
from ariel.learning.resemblance import Resemblance

Vector = NDArray[np.float64]
Advise = Callable[[Parameter, str, float], float]

_BIAS_VARIANCE = 2.0
_TOPIC_VARIANCE = 1.0
_NEED_VARIANCE = 0.5
_OLDER_WEIGHT = 0.25
_READ_BY_THE_MODEL = (
    500  # Of a history's latest judgments. Older ones are read by their words, to bound a build's time.
)
# Exact to the digits that are kept, except for a history so long that the last of them would take too long.
_PRECISION: Any = {"ftol": 1e-14, "gtol": 1e-7, "maxiter": 60}


@dataclass(frozen=True)
class _Given:
    """All that a fit takes beside the judgments."""

    reader: JudgmentReader
    relevance: Mapping[FlowKey, float | None]
    draft: Draft | None
    mind_change: MindChange | None
    unread: bool


def fit(
    judgments: Sequence[Judgment],
    norms: Norms,
    draft: Draft | None = None,
    mind_change: MindChange | None = None,
    parties: OwnParties = NO_PARTIES,
    model: Resemblance | None = None,
) -> Ontology:
    latest = [norms.key(each.flow) for each in nlargest(_READ_BY_THE_MODEL, judgments, key=lambda each: each.position)]
    new = [key for key in latest if not norms.purposes.read(key.transmission_principle).known]
    purposes, relevance = {}, {}
    if model:
        for key in new:
            aim = purposes[key.transmission_principle] = model.purposes.read(key.transmission_principle)
            relevance[key] = model.relevance(key, aim)
    given = _Given(JudgmentReader(norms, parties, purposes), relevance, draft, mind_change, bool(new) and model is None)
    ontology = replace(_fit(judgments, given), purposes=purposes)
    if (earlier := before_tightening(judgments)) is None:
        return ontology
    then = replace(given, mind_change=as_of(mind_change, last_approval(judgments)))
    return replace(ontology, baseline=_fit(earlier, then))


def _fit(judgments: Sequence[Judgment], given: _Given) -> Ontology:
    norms = given.reader.norms
    history = standing(judgments, norms)
    evidence = {key: judgment for key, judgment in history.items() if is_evidence(key, norms)}
    return Ontology(
        attitudes=_attitudes(evidence, given, lambda parameter, term, score: score),
        descriptions={parameter: dict(norms.of[parameter].descriptions) for parameter in PARAMETERS},
        approvals=sum(judgment.verdict == "appropriate" for judgment in history.values()),
        position=max((judgment.position for judgment in history.values()), default=-1),
        llm=_llm_fit(evidence, given, given.draft) if given.draft else None,
        unread=given.unread,
    )


def _llm_fit(history: dict[FlowKey, Judgment], given: _Given, draft: Draft) -> LlmFit:
    leniency, norms = {}, given.reader.norms
    for parameter, levels in draft.levels.items():
        gaps = [score_of(level) - score_of(norms.of[parameter].read(term).level) for term, level in levels.items()]
        leniency[parameter] = round(max(0, fmean(gaps or [0])), 3)

    def advise(parameter: Parameter, term: str, score: float) -> float:
        level = draft.levels[parameter].get(term)
        return advised(score, level, leniency[parameter]) if level else score

    return LlmFit(draft, leniency, _attitudes(history, given, advise))


class _Columns:
    """Each subject has columns of its own, so that one regression is a separate fit for each."""

    def __init__(self) -> None:
        self.at: dict[tuple[str, ...], int] = {}
        self.variances: list[float] = []

    def get(self, variance: float, *name: str) -> int:
        if name not in self.at:
            self.at[name] = len(self.variances)
            self.variances.append(variance)
        return self.at[name]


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
    norms, parties, columns = given.reader.norms, given.reader.parties(history), _Columns()
    terms: dict[tuple[str, Parameter, str], _Term] = {}
    needs: dict[tuple[str, Need], int] = {}
    cells, ends, priors, counts = [], [0], [], []
    for key, judgment in history.items():
        subject, party, aim = (
            key.data_subject,
            parties[key.data_recipient],
            given.reader.aim(key.transmission_principle),
        )
        cells.append(columns.get(_BIAS_VARIANCE, subject))
        # Judgments from before a change of mind count less, and have a bias of their own.
        older = given.mind_change is not None and judgment.position <= given.mind_change.after
        cells += [columns.get(_BIAS_VARIANCE, subject, "older")] if older else []
        counts.append(_OLDER_WEIGHT if older else 1.0)
        if need := need_of(key, party, aim, norms):
            cells.append(needs.setdefault((subject, need), columns.get(_NEED_VARIANCE, subject, "need", need)))
        prior = task_score(need, given.relevance.get(key))
        for parameter, name in key.terms().items():
            if (term := terms.get((subject, parameter, name))) is None:
                traits = traits_of(parameter, name, party, aim, norms)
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
    design = csr_array((np.ones(len(cells)), cells, ends), shape=(len(history), len(columns.variances)))
    weights, doubts = _regress(design, np.array(priors), approved, np.array(counts), np.array(columns.variances))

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


def _regress(
    design: csr_array, priors: Vector, approved: Vector, counts: Vector, variances: Vector
) -> tuple[list[float], list[float]]:
    """Returns the weights, and the variance that each has left."""
    across = design.T.tocsr()
    # Scaling the columns to like curvature cuts the steps that a long history takes.
    units = 1 / np.sqrt(across @ counts / 4 + 1 / variances)

    def loss(scaled: Vector) -> tuple[float, Vector]:
        weights = scaled * units
        odds = priors + design @ weights
        misfit = (counts * (np.logaddexp(0, odds) - approved * odds)).sum() + (weights**2 / variances).sum() / 2
        return misfit, (across @ (counts * (expit(odds) - approved)) + weights / variances) * units

    found = minimize(loss, np.zeros(len(variances)), jac=True, method="L-BFGS-B", options=_PRECISION)
    weights = found.x * units
    chances = expit(priors + design @ weights)
    doubts = 1 / (across @ (counts * chances * (1 - chances)) + 1 / variances)
    return weights.round(3).tolist(), doubts.round(3).tolist()
