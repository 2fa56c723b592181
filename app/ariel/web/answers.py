"""My answers: a user's judgments, their contradictions, and their files."""

from collections.abc import Iterable
from typing import Literal

from fastapi import Response

from ariel.advice.explain import explain_rule
from ariel.engine.ruling import RuleMatch
from ariel.errors import Invalid
from ariel.inputs import FlowInput
from ariel.inputs.escalations import AnswerInput
from ariel.inputs.judgments import ResolutionInput, SearchInput, VerdictInput
from ariel.records.judgments import Judged, JudgmentRecord
from ariel.services.accounts.keys import agent_names
from ariel.services.decisions.aftermath import overruled
from ariel.services.decisions.voiding import find_rule, rule_on
from ariel.services.escalations.preview import load, preview_judgment
from ariel.services.judgments import import_export, record
from ariel.services.judgments.contradictions import Status, list_contradictions, resolve_contradiction
from ariel.services.judgments.overturning import compare
from ariel.services.judgments.search import browse_judgments, get_judgment
from ariel.terms.flow import LASTING, Flow, Limit
from ariel.web.searches import query, seal, unseal
from ariel.web.visits import PAGE_ITEMS, Id, Offset, Paged, Visit, download, go, page_router

router = page_router()


@router.get("/answers")
def answers(visit: Visit, q: str = "", start: Offset = 0) -> Response:
    text = unseal(visit, q).get("text", "")
    start, found = browse_judgments(visit.runtime, visit.user, text, start, PAGE_ITEMS)
    return visit.page(
        "answers",
        answers=found,
        text=text,
        start=start,
        here=query(q=q, start=start),
        newer=query(q=q, start=max(start - PAGE_ITEMS, 0)),
        older=query(q=q, start=start + PAGE_ITEMS),
        rules=_rules_on(visit, found.items),
        overruled=overruled(visit.runtime, load(visit.runtime, visit.user), found.items),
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
    loaded = load(visit.runtime, visit.user)
    return {each.id: rule_on(visit.runtime, loaded, each.flow, each.recipient_role) for each in judged}


@router.post("/answers/add")
def add(visit: Visit) -> Response:
    flow = visit.offered_flow() if visit.field("overturn") else visit.read(FlowInput).value()
    return _before_overturning(visit, Judged(flow, "appropriate"), "/answers/add") or _judge(visit, flow)


@router.post("/answers/{id}/change")
def change(visit: Visit, id: Id) -> Response:
    earlier = get_judgment(visit.runtime, visit.user, id)
    approval = Judged(earlier.flow, "appropriate", earlier.recipient_role, earlier.limit)
    warning = _before_overturning(visit, approval, f"/answers/{earlier.id}/change{_place(visit)}", seen=earlier.flow)
    return warning or _judge(visit, earlier.flow, earlier.recipient_role, earlier.limit)


def _before_overturning(visit: Visit, approval: Judged, action: str, seen: Flow | None = None) -> Response | None:
    """A yes that would win over refusals shows them first, except the one that the person has `seen` and changes."""
    if visit.field("judgment") != "appropriate" or visit.field("overturn"):
        return None
    clashes = compare(load(visit.runtime, visit.user), [approval]).overturned
    refusals = [clash.earlier for clash in clashes if clash.earlier.flow != seen]
    back = "/answers" + _place(visit)
    return visit.page("overturn", flow=approval.flow, refusals=refusals, action=action, back=back) if refusals else None


def _judge(visit: Visit, flow: Flow, role: str | None = None, limit: Limit = LASTING) -> Response:
    """A refusal that would end earlier approvals shows them first, unless it has a limit."""
    verdict = visit.read(VerdictInput).judgment
    if verdict == "appropriate" and (rule := find_rule(visit.runtime, visit.user, flow, role)):
        raise Invalid("Your answer", explain_rule(rule))
    if (
        limit == LASTING
        and verdict == "inappropriate"
        and (effect := preview_judgment(visit.runtime, visit.user, flow, verdict)).ends
    ):
        action, back = "/answers/refuse" + _place(visit), "/answers" + _place(visit)
        return visit.page("always", flow=flow, verdict=verdict, effect=effect, action=action, back=back)
    record.add_judgment(visit.runtime, visit.user, flow, verdict, role=role, limit=limit)
    return go("/answers" + _place(visit), "saved")


@router.post("/answers/refuse")
def refuse(visit: Visit) -> Response:
    given = visit.read(AnswerInput, remember=True, keep=visit.form.getlist("keep"))
    record.add_judgment(visit.runtime, visit.user, visit.offered_flow(), "inappropriate", keep=given.keep)
    return go("/answers" + _place(visit), "saved")


@router.post("/answers/{id}/forget")
def forget(visit: Visit, id: Id) -> Response:
    record.revoke_judgment(visit.runtime, visit.user, id)
    return go("/answers" + _place(visit), "forgotten")


@router.get("/answers/export/{format}")
def export(visit: Visit, format: Literal["csv", "json"]) -> Response:
    return download(f"ariel-answers.{format}", import_export.export_judgments(visit.runtime, visit.user, format))


@router.get("/contradictions")
def contradictions(visit: Visit, paging: Paged, status: Status = "open") -> Response:
    pairs = list_contradictions(visit.runtime, visit.user, paging, status)
    rules = _rules_on(visit, (each for pair in pairs.items for each in (pair.approved, pair.refused)))
    return visit.page("contradictions", pairs=pairs, rules=rules, status=status)


@router.post("/contradictions/{id}")
def resolve(visit: Visit, id: Id) -> Response:
    resolution = visit.read(ResolutionInput).resolution
    resolve_contradiction(visit.runtime, visit.user, id, resolution)
    return go("/contradictions", {"keep": "kept", "reopen": "reopened"}.get(resolution, "saved"))
