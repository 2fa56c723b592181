"""Fits one user's ontology. A term's score is its prior, plus what the user adds to its topic, group and wording."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from heapq import nlargest
from statistics import fmean

from ariel.ladders.community import Community
from ariel.ladders.evidence import JudgmentReader, declared_roles, is_evidence
from ariel.ladders.facets import Facets, TermFacets, facets_of
from ariel.ladders.levels import level_of, score_of
from ariel.ladders.ontology import Attitude, CommunityFit, Draft, Ladder, LlmFit, Ontology, Rung
from ariel.ladders.timeline import MindChange, as_of, before_tightening, last_approval, standing
from ariel.learning.beliefs import Seen, fit_beliefs
from ariel.learning.resemblance import Resemblance
from ariel.terms.flow import PARAMETERS, FlowKey, Judgment, Parameter
from ariel.terms.norms import Norms
from ariel.terms.parsed import need_of
from ariel.terms.party import NO_CONTACTS, Contacts

# Of a history's latest judgments. Older ones are read by their words, to bound a build's time.
_READ_BY_THE_MODEL = 500


@dataclass(frozen=True)
class _Given:
    """All that a fit takes beside the judgments."""

    reader: JudgmentReader
    relevance: Mapping[FlowKey, float | None]
    draft: Draft | None
    mind_change: MindChange | None
    unread: bool
    community: Community | None
    facets: dict[FlowKey, Facets] = field(default_factory=dict)  # Kept for the fit of the earlier history.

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
    seen = _seen({key: judgment for key, judgment in history.items() if is_evidence(key.data_type, norms)}, given)
    return Ontology(
        attitudes=_attitudes(seen, history),
        descriptions={parameter: dict(norms.of[parameter].descriptions) for parameter in PARAMETERS},
        approvals=sum(judgment.verdict == "appropriate" for judgment in history.values()),
        position=max((judgment.position for judgment in history.values()), default=-1),
        llm=_llm_fit(seen, history, given.draft, norms) if given.draft else None,
        unread=given.unread,
        community=_community_fit(seen, given.community) if given.community else None,
    )


def _seen(history: Mapping[FlowKey, Judgment], given: _Given) -> dict[FlowKey, Seen]:
    norms, parties, seen = given.reader.norms, given.reader.parties(history), {}
    terms: dict[tuple[Parameter, str], TermFacets] = {}
    for key, judgment in history.items():
        if key not in given.facets:
            party, purpose = parties[key.data_recipient], given.reader.purpose(key.transmission_principle)
            need, relevance = need_of(key, party, purpose, norms), given.relevance.get(key)
            given.facets[key] = facets_of(key, party, purpose, need, relevance, norms, terms)
        seen[key] = Seen(
            given.facets[key], judgment.verdict == "appropriate", judgment.position, given.is_older(judgment)
        )
    return seen


def _community_fit(seen: Mapping[FlowKey, Seen], community: Community) -> CommunityFit:
    known = (each for each in seen.values() if each.flow.subject in community.scores)
    return CommunityFit(community.id, fit_beliefs([it._replace(flow=community.informed(it.flow)) for it in known]))


def _llm_fit(seen: Mapping[FlowKey, Seen], history: Mapping[FlowKey, Judgment], draft: Draft, norms: Norms) -> LlmFit:
    leniency = {}
    for parameter, levels in draft.levels.items():
        gaps = [score_of(level) - score_of(norms.of[parameter].read(term).level) for term, level in levels.items()]
        leniency[parameter] = round(max(0, fmean(gaps or [0])), 3)
    llm, advised = LlmFit(draft, leniency, {}), {}
    for key, each in seen.items():
        terms = zip(key.terms().items(), each.flow.terms, strict=True)
        priors = (llm.advise(parameter, name, term.prior) for (parameter, name), term in terms)
        advised[key] = each._replace(flow=each.flow.with_priors(priors))
    return replace(llm, attitudes=_attitudes(advised, history))


def _attitudes(seen: Mapping[FlowKey, Seen], history: Mapping[FlowKey, Judgment]) -> dict[str, Attitude]:
    beliefs = fit_beliefs(list(seen.values()))
    attitudes = {subject: Attitude({p: Ladder({}) for p in PARAMETERS}, each) for subject, each in beliefs.items()}
    for key, each in seen.items():
        belief, ladders = beliefs[key.data_subject], attitudes[key.data_subject].ladders
        for (parameter, name), term in zip(key.terms().items(), each.flow.terms, strict=True):
            if name not in (rungs := ladders[parameter].rungs):
                offset, doubt = belief.offset(parameter, term)
                score = round(term.prior + offset, 3)
                rungs[name] = Rung(getattr(history[key].flow, parameter), level_of(score), score, round(doubt, 3))
    return attitudes
