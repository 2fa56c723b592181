"""`ariel demo`: a throwaway instance with a made-up person."""

import asyncio
import os
import signal
import tempfile
import time
from contextlib import closing
from typing import Annotated, Any

import typer

from ariel.cli import processes
from ariel.engine.flow import Verdict
from ariel.inputs import FlowInput
from ariel.inputs.accounts import KeyInput, UserInput
from ariel.inputs.decisions import DecisionInput
from ariel.services.accounts.access import OPERATOR
from ariel.services.accounts.keys import create_key
from ariel.services.accounts.sessions import make_link
from ariel.services.accounts.users import put_user
from ariel.services.decisions.call import Call
from ariel.services.decisions.decide import Decider
from ariel.services.judgments.record import add_judgment
from ariel.services.ontologies.rebuild import rebuild_next
from ariel.services.runtime import Runtime
from ariel.settings import load_settings

_PERSON = "Alex (a made-up example)"

Terms = tuple[str, str, str]

_ANSWERS: dict[Verdict, list[Terms]] = {
    "inappropriate": [
        ("email address", "advertiser", "marketing"),
        ("phone number", "advertiser", "marketing"),
        ("browsing history", "online shop", "marketing"),
        ("salary", "online shop", "marketing"),
        ("medical history", "employer", "job application"),
        ("date of birth", "restaurant", "table reservation"),
        ("city", "online shop", "delivery"),
    ],
    "appropriate": [
        ("name", "restaurant", "table reservation"),
        ("email address", "restaurant", "table reservation"),
        ("name", "hotel", "room booking"),
        ("phone number", "hotel", "room booking"),
        ("home address", "hotel", "room booking"),
        ("name", "airline", "flight booking"),
        ("date of birth", "airline", "flight booking"),
        ("phone number", "airline", "flight booking"),
        ("home address", "online shop", "delivery"),
        ("medical history", "doctor", "treatment"),
    ],
}
_REQUESTS: dict[str, list[tuple[Terms, dict[str, Any] | None]]] = {
    "Shopping assistant": [
        (("email address", "advertiser", "marketing"), None),
        (("home address", "advertiser", "marketing"), {"task": "Claim a discount code"}),
    ],
    "Travel assistant": [
        (("name", "hotel", "room booking"), {"task": "Book two nights in Lisbon"}),
        (("postcode", "hotel", "room booking"), {"task": "Book two nights in Lisbon"}),
        (("food allergies", "restaurant", "table reservation"), {"task": "Book dinner for Friday"}),
        (("email address", "airline", "flight booking"), {"task": "Book a flight to Lisbon"}),
        (("passport number", "airline", "flight booking"), {"task": "Book a flight to Lisbon"}),
    ],
}


def demo(port: Annotated[int, typer.Option(min=0, max=65535, help="The default takes any free port.")] = 0) -> None:
    """Try the pages as a made-up person. It ignores your ARIEL_* settings, and keeps nothing."""
    listener, url = processes.listen("127.0.0.1", port)
    # Closing the terminal, or stopping the demo before it serves, must remove the database too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    for name in [name for name in os.environ if name.upper().startswith("ARIEL_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="ariel-demo-") as folder:
        os.environ.update(
            ARIEL_DATABASE_URL=f"sqlite:///{folder}/ariel.db",
            ARIEL_PUBLIC_URL=url,
            ARIEL_EMBEDDINGS="false",  # So that nothing is downloaded.
            ARIEL_LOG_LEVEL="warning",
        )
        with closing(Runtime.open(load_settings(), deciding=True)) as runtime:
            agent_key = _populate(runtime)
            own = create_key(runtime, OPERATOR, KeyInput(role="user", name="Demo key", user_id=_PERSON))
            link = make_link(runtime, OPERATOR, _PERSON)
        print(f"Ariel's demo is at {url}\nThe user is {_PERSON}. Ctrl-C stops the demo and removes its data.\n")
        print(f"Sign in: {link.url}\n\nUser key, to sign in again: {own.key}\nAgent key: {agent_key}", flush=True)
        processes.run(listener, api=True, worker=True)


def _populate(runtime: Runtime) -> str:
    """Returns an agent's key. The decisions are the engine's own."""
    put_user(runtime, _PERSON, UserInput(domain="travel"))
    for verdict, answers in _ANSWERS.items():
        for terms in answers:
            add_judgment(runtime, _PERSON, _flow(terms).value(), verdict)
        while not rebuild_next(runtime):  # A build falls due shortly after a change.
            time.sleep(0.05)
    for name, requests in _REQUESTS.items():
        agent = create_key(runtime, OPERATOR, KeyInput(name=name, user_id=_PERSON))
        for terms, context in requests:
            request = DecisionInput(user_id=_PERSON, flow=_flow(terms), context=context)
            asyncio.run(Decider(runtime).decide(Call(agent, [request])))
    return agent.key


def _flow(terms: Terms) -> FlowInput:
    return FlowInput(data_type=terms[0], data_recipient=terms[1], transmission_principle=terms[2])
