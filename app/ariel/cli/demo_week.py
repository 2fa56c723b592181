"""The demo's past week. The person and their agents' requests are made up, and the decisions are the engine's own."""

import asyncio
import tomllib
from datetime import timedelta
from functools import partial
from importlib.resources import files
from typing import Any

from ariel.inputs import FlowInput
from ariel.inputs.accounts import KeyInput, UserInput
from ariel.inputs.checks import CheckInput
from ariel.inputs.decisions import DecisionInput
from ariel.inputs.parties import PartyInput
from ariel.records import backdated
from ariel.records.accounts import NewKey
from ariel.services.accounts.access import OPERATOR
from ariel.services.accounts.keys import create_key
from ariel.services.accounts.parties import add_party
from ariel.services.accounts.users import put_user
from ariel.services.checks.check import read_call
from ariel.services.checks.digests import Digest
from ariel.services.checks.memory import Memory
from ariel.services.decisions.call import Call
from ariel.services.decisions.decide import Decider
from ariel.services.escalations.answer import answer
from ariel.services.judgments.record import add_judgment
from ariel.services.ontologies.rebuild import rebuild_next
from ariel.services.runtime import Runtime

PERSON = "Alex (a made-up example)"


def live_the_week(runtime: Runtime) -> str:
    """Returns an agent's key."""
    week = tomllib.loads(files("ariel.cli").joinpath("demo_week.toml").read_text(encoding="utf-8"))
    with backdated(timedelta(days=7)):
        put_user(runtime, PERSON, UserInput(domain="travel"))
        agents = {name: create_key(runtime, OPERATOR, KeyInput(name=name, user_id=PERSON)) for name in week["agents"]}
        for party in week["parties"]:
            add_party(runtime, PERSON, PartyInput(**party))
        for verdict, flows in week["judgments"].items():
            for terms in flows:
                add_judgment(runtime, PERSON, _flow(*terms).value(), verdict)
    for call in week["calls"]:
        age = timedelta(hours=call["hours_ago"])
        with backdated(age):
            rebuild_next(runtime)
            questions = asyncio.run(_ask(runtime, agents[call["agent"]], call))
            for question in questions if "answer" in call else ():
                answer(runtime, OPERATOR, question, call["answer"], remember=True)
    return agents[week["agents"][0]].key


async def _ask(runtime: Runtime, agent: NewKey, call: dict[str, Any]) -> set[str]:
    """Returns the ids of the questions that it opened."""
    decider = Decider(runtime)
    shared = {"user_id": PERSON, "context": {"task": call["task"]}, "recipient_role": call.get("role")}
    if "tool" in call:
        sent = {name: call[name] for name in ("tool", "to", "arguments")}
        check = CheckInput(purpose=call.get("for"), show=True, **sent, **shared)
        asked, _ = await read_call(
            Memory(runtime, check.user_id, Digest(agent.key)),
            partial(decider.models.run, [check.user_id]),
            agent,
            check,
            None,
        )
    else:
        asked = Call(
            agent, [DecisionInput(flow=_flow(each, call["to"], call["for"]), **shared) for each in call["sends"]]
        )
    return {made.decision.escalation.id for made in await decider.decide(asked) if made.decision.escalation}


def _flow(data_type: str, recipient: str, purpose: str) -> FlowInput:
    return FlowInput(data_type=data_type, data_recipient=recipient, transmission_principle=purpose)
