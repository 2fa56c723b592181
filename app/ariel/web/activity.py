"""The log of decisions, and correcting one."""

from typing import Literal
from urllib.parse import urlencode

from fastapi import Response

from ariel import limits
from ariel.engine.ruling import Outcome, Reason
from ariel.inputs import Text
from ariel.records import Paging
from ariel.records.decisions import Decision
from ariel.services.accounts.keys import list_keys
from ariel.services.decisions.audit_log import get_decision, list_decisions
from ariel.services.decisions.voiding import find_rule
from ariel.services.judgments.reviews import correct_decision
from ariel.web.visits import Id, Paged, Visit, go, page_router

router = page_router()


@router.get("/activity")
def activity(
    visit: Visit,
    paging: Paged,
    outcome: Outcome | Literal[""] = "",
    why: Reason | Literal[""] = "",
    agent: Text = "",
    run: Literal["real", "dry", ""] = "",
) -> Response:
    dry_run = run == "dry" if run else None
    decisions = list_decisions(
        visit.runtime, visit.user, outcome or None, why or None, agent or None, paging, dry_run=dry_run
    )
    keys = list_keys(visit.runtime, visit.caller, Paging(limit=limits.PAGE_ITEMS)).items
    # A platform's own agents have no key of this user's, so they are known from the log alone.
    agents = {key.id: key.name for key in keys if key.role == "agent"} | {d.key_id: d.agent for d in decisions.items}
    chosen = {"outcome": outcome, "why": why, "agent": agent, "run": run}
    entries: dict[str, list[Decision]] = {}
    for made in decisions.items:
        entries.setdefault(made.check.id if made.check else made.id, []).append(made)
    return visit.page(
        "activity", decisions=decisions, entries=entries.values(), agents=agents, chosen=chosen, query=urlencode(chosen)
    )


@router.get("/activity/{id}")
def decision(visit: Visit, id: Id) -> Response:
    made = get_decision(visit.runtime, visit.caller, id)
    return visit.page(
        "decision", decision=made, rule=find_rule(visit.runtime, visit.user, made.flow, made.recipient_role)
    )


@router.post("/activity/{id}/wrong")
def correct(visit: Visit, id: Id) -> Response:
    correct_decision(visit.runtime, visit.caller, id)
    return go("/answers", "corrected")
