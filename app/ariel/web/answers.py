"""My answers: a user's judgments, their contradictions, and their files."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

from fastapi import Response

from ariel.advice.explain import explain_rule
from ariel.engine.ruling import RuleMatch
from ariel.errors import Invalid
from ariel.inputs import FlowInput
from ariel.inputs.escalations import AnswerInput
from ariel.inputs.judgments import ResolutionInput, SearchInput
from ariel.records.judgments import JudgmentRecord
from ariel.services.accounts.keys import agent_names
from ariel.services.decisions.aftermath import overruled
from ariel.services.decisions.voiding import find_rule, rule_on
from ariel.services.judgments import import_export, record
from ariel.services.judgments.contradictions import Status, list_contradictions, resolve_contradiction
from ariel.services.judgments.search import browse_judgments, get_judgment
from ariel.terms.flow import LASTING, Flow, Limit
from ariel.web.changing import change
from ariel.web.searches import query, seal, unseal
from ariel.web.visits import PAGE_ITEMS, Id, Offset, Paged, Visit, download, go, or_again, page_router

router = page_router()


@router.get("/answers")
def answers(visit: Visit, q: str = "", start: Offset = 0) -> Response:
    text = unseal(visit, q).get("text", "")
    start, found = browse_judgments(visit.runtime, visit.user, text, start, PAGE_ITEMS)
    return visit.page(
        "answers",
        answers=found,
        text=text,
        revision=visit.revision,
        start=start,
        here=query(q=q, start=start),
        newer=query(q=q, start=max(start - PAGE_ITEMS, 0)),
        older=query(q=q, start=start + PAGE_ITEMS),
        rules=_rules_on(visit, found.items),
        overruled=overruled(visit.runtime, visit.runtime.load(visit.user), found.items),
        agents=agent_names(visit.runtime, {each.key_id for each in found.items if each.key_id}, visit.user),
    )


@router.post("/answers")
def search(visit: Visit) -> Response:
    text = visit.read(SearchInput).text if visit.field("text").strip() else None
    return go("/answers" + query(q=seal(visit, {"text": text})))


def _place(visit: Visit) -> str:
    """The search and the page that a form was sent from, as a query to come back to."""
    given = visit.request.query_params
    return query(q=given.get("q"), start=given.get("start"))


def _rules_on(visit: Visit, judged: Iterable[JudgmentRecord]) -> dict[str, RuleMatch | None]:
    """By the id of each judgment."""
    loaded = visit.runtime.load(visit.user)
    return {each.id: rule_on(visit.runtime, loaded, each.flow, each.recipient_role) for each in judged}


@router.post("/answers/add")
@or_again(answers)
def add(visit: Visit) -> Response:
    return _judge(visit, visit.read(FlowInput).value())


@router.post("/answers/{id}/change")
def reverse(visit: Visit, id: Id) -> Response:
    if (earlier := get_judgment(visit.runtime, visit.user, id)).status != "standing":
        return go("/answers" + _place(visit), "changed-since")
    return _judge(visit, earlier.flow, earlier.recipient_role, earlier.limit)


def _judge(visit: Visit, flow: Flow, role: str | None = None, limit: Limit = LASTING) -> Response:
    given = visit.read(AnswerInput, keep=visit.form.getlist("keep"))
    if given.judgment == "appropriate" and (rule := find_rule(visit.runtime, visit.user, flow, role)):
        raise Invalid("Your answer", explain_rule(rule))
    action = partial(
        record.add_judgment,
        user_id=visit.user,
        flow=flow,
        verdict=given.judgment,
        keep=given.keep,
        role=role,
        limit=limit,
    )
    return change(visit, action, "/answers" + _place(visit), "saved", offer_to_keep=True)


@router.post("/answers/{id}/forget")
def forget(visit: Visit, id: Id) -> Response:
    if get_judgment(visit.runtime, visit.user, id).status != "standing":
        return go("/answers" + _place(visit), "changed-since")
    action = partial(record.revoke_judgment, user_id=visit.user, judgment_id=id)
    return change(visit, action, "/answers" + _place(visit), "forgotten")


@router.get("/answers/export/{format}")
def export(visit: Visit, format: Literal["csv", "json"]) -> Response:
    return download(f"ariel-answers.{format}", import_export.export_judgments(visit.runtime, visit.user, format))


@router.get("/contradictions")
def contradictions(visit: Visit, paging: Paged, status: Status = "open") -> Response:
    pairs = list_contradictions(visit.runtime, visit.user, paging, status)
    rules = _rules_on(visit, (each for pair in pairs.items for each in (pair.approved, pair.refused)))
    return visit.page("contradictions", pairs=pairs, rules=rules, status=status, revision=visit.revision)


@router.post("/contradictions/{id}")
def resolve(visit: Visit, id: Id) -> Response:
    resolution = visit.read(ResolutionInput).resolution
    action = partial(resolve_contradiction, user_id=visit.user, contradiction_id=id, resolution=resolution)
    return change(visit, action, "/contradictions", {"keep": "kept", "reopen": "reopened"}.get(resolution, "saved"))
