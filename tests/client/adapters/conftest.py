import asyncio
from functools import partial

import agents
import langsmith
import pytest

from ariel_client import Argument, Ariel, Guard
from tests.client.adapters import runs


@pytest.fixture(autouse=True)
def no_tracing():
    """Nothing may leave the machine, whatever the developer's environment says. Pydantic AI traces only if told to."""
    agents.set_tracing_disabled(True)
    with langsmith.tracing_context(enabled=False):
        yield


@pytest.fixture
def loop():
    with asyncio.Runner() as runner:
        yield runner


@pytest.fixture
def guards(person):
    with Ariel(person.url, person.key, person.id) as client:

        def make(client=client, wait=0):
            sends = {"phone": "phone number", "address": "home address"}
            return {"book": Guard(client, sends=sends, to=Argument("venue"), purpose="table reservation", wait=wait)}

        yield make


@pytest.fixture(params=[runs.LangChain, runs.AsyncLangChain, runs.OpenAIAgents, runs.PydanticAI])
def agent(request, loop):
    return partial(request.param, loop)
