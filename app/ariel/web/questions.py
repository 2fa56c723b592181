"""One question, and the ways to answer it."""

from functools import partial
from typing import Annotated, Literal

from fastapi import Query, Response

from ariel.advice.answer_scopes import category_of
from ariel.errors import Conflict, Invalid
from ariel.inputs.escalations import AnswerInput
from ariel.records.escalations import Escalation
from ariel.services.changes.effect import Action, effect_of
from ariel.services.escalations.answer import answer
from ariel.services.escalations.preview import nearest_judgments
from ariel.services.escalations.read import flows_at, get_escalation, is_inferred, is_open
from ariel.services.escalations.recipients import recipients_of
from ariel.terms.flow import Verdict
from ariel.web.calls import things_in
from ariel.web.changing import change, fingerprint, make
from ariel.web.lasting import Chosen
from ariel.web.searches import query
from ariel.web.visits import Id, Visit, go, or_again, page_router

router = page_router()

_VERDICTS: dict[str, Verdict] = {"allow": "appropriate", "refuse": "inappropriate"}
_MISREAD = (
    "From now on this agent may send that sentence as everyday text, even to someone whom you have refused such "
    "information. Anything else in this message goes too, this once."
)


@router.get("/questions/{id}")
def question(visit: Visit, id: Id) -> Response:
    asked = get_escalation(visit.runtime, visit.caller, id)
    return visit.page(
        "question",
        question=asked,
        recipients=recipients_of(visit.runtime, visit.user, [asked]),
        nearest=nearest_judgments(visit.runtime, visit.user, [asked.flow])[0],
        inferred=is_inferred(asked),
        is_open=is_open(asked),
    )


@router.post("/questions/{id}")
def answer_once(visit: Visit, id: Id) -> Response:
    verdict = visit.read(AnswerInput).judgment
    action = partial(answer, caller=visit.caller, escalation_id=id, verdict=verdict, remember=False)
    return _if_open(visit, id, action, "allowed-once" if verdict == "appropriate" else "refused-once")


@router.post("/questions/{id}/misread")
def misread(visit: Visit, id: Id) -> Response:
    given = partial(answer, caller=visit.caller, escalation_id=id, verdict="appropriate", remember=False)
    return _if_open(visit, id, partial(given, misread=[visit.field("data_type")]), "misread", _MISREAD)


@router.post("/questions/{id}/some")
@or_again(question)
def refuse_some(visit: Visit, id: Id) -> Response:
    asked, chosen = get_escalation(visit.runtime, visit.caller, id), _chosen(visit)
    if not chosen.refuse and not chosen.refuse_to:
        raise Invalid("refuse", "tick at least one")  # Or this would allow it all.
    if visit.field("lasting") == "yes":
        return go(f"/questions/{id}/always/allow" + query(refuse=chosen.refuse, refuse_to=chosen.refuse_to))
    if chosen.refuse_to:
        # A one-time yes is for its own call, and the agent must make another to reach fewer people.
        briefly = query(refuse=chosen.refuse, refuse_to=chosen.refuse_to, span="now", alone="true")
        return go(f"/questions/{id}/always/allow{briefly}")
    return _if_open(visit, id, _answering(visit, asked, "appropriate", chosen, remember=False), "left-out")


@router.get("/questions/{id}/always/{choice}")
def before_always(
    visit: Visit, id: Id, choice: Literal["allow", "refuse"], chosen: Annotated[Chosen, Query()]
) -> Response:
    return _always(visit, id, choice, chosen)


@router.post("/questions/{id}/always/{choice}")
def always(visit: Visit, id: Id, choice: Literal["allow", "refuse"]) -> Response:
    return _always(visit, id, choice, _chosen(visit))


def _always(visit: Visit, id: str, choice: str, chosen: Chosen) -> Response:
    """It answers only once the person has seen what these very choices would do."""
    asked, verdict = get_escalation(visit.runtime, visit.caller, id), _VERDICTS[choice]
    if not is_open(asked):
        return go(f"/questions/{id}", "not-waiting" if visit.form else None)
    recipients = recipients_of(visit.runtime, visit.user, [asked])[id]
    if verdict == "appropriate" and recipients.scopes[0].rule:
        return go(f"/questions/{id}")  # Its card names the rule, and offers what is left.
    action = _answering(visit, asked, verdict, chosen, remember=True)
    try:
        effect = effect_of(visit.runtime, visit.user, action)
        if visit.field("seen") == fingerprint(effect, chosen):
            if keep := list(map(str, visit.form.getlist("keep"))):
                effect = effect_of(visit.runtime, visit.user, action := partial(action, keep=keep))
            return make(visit, action, effect, "/", "saved")
    except Conflict:
        return go(f"/questions/{id}", "not-possible")
    wider = (category_of(flow.data_type, verdict, visit.runtime.norms) for flow in asked.flows)
    return visit.page(
        "always",
        question=asked,
        choice=choice,
        chosen=chosen,
        scopes=[each for each in recipients.scopes if choice == "refuse" or not each.rule],
        categories=list(dict.fromkeys(filter(None, wider))),
        effect=effect,
        seen=fingerprint(effect, chosen),
    )


def _chosen(visit: Visit) -> Chosen:
    return visit.read(Chosen, refuse=visit.form.getlist("refuse"), refuse_to=visit.form.getlist("refuse_to"))


def _answering(
    visit: Visit, asked: Escalation, verdict: Verdict, chosen: Chosen, *, remember: bool
) -> partial[Escalation]:
    """With only recipients ticked, all that was found is kept from them."""
    ticked = {flow.data_type for flow in flows_at(asked, chosen.refuse)}
    things = (it for it in things_in(asked) if ticked.intersection(it.data_types) or (chosen.refuse_to and not ticked))
    return partial(
        answer,
        caller=visit.caller,
        escalation_id=asked.id,
        verdict=verdict,
        remember=remember,
        refuse=ticked.union(*(thing.data_types for thing in things)),
        refuse_to=[flow.data_recipient for flow in flows_at(asked, chosen.refuse_to)],
        widening=chosen.widening,
        limit=chosen.limit(asked),
    )


def _if_open(visit: Visit, id: str, action: Action, done: str, warning: str = "") -> Response:
    """Otherwise the question's page says what became of it."""
    try:
        if is_open(get_escalation(visit.runtime, visit.caller, id)):
            return change(visit, action, "/", done, warning=warning)
    except Conflict:
        pass
    return go(f"/questions/{id}", "not-waiting")
