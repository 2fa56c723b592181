"""Functions that a framework runs with the model's arguments, although they are no ordinary tools."""

import json
from dataclasses import replace

import agents
import pytest
from agents.testing import ScriptedModel, assistant_message, function_call
from pydantic import BaseModel
from pydantic_ai import (
    Agent,
    FunctionToolset,
    PromptedOutput,
    TextOutput,
    ToolOutput,
    UnexpectedModelBehavior,
    UserError,
)
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import DeltaToolCall, FunctionModel

from ariel_client import Argument, Ariel, Guard, Refused
from ariel_client.adapters.pydantic_ai import ArielCapability
from tests.client.adapters.runs import CALL, OTHER_CALL, flow


class Booking(BaseModel):
    venue: str
    phone: str


def agent_of(output_type, guards, *parts):
    parts = iter(parts)
    model = FunctionModel(lambda *_: ModelResponse([next(parts)]))
    return Agent(model, output_type=output_type, capabilities=[ArielCapability(guards)])


@pytest.mark.parametrize("name", ["book", "final_result"])
@pytest.mark.parametrize("takes", ["arguments", "a model"])
def test_a_guarded_output_function_runs_only_when_allowed(loop, person, guards, name, takes):
    person.judge(flow())
    person.judge(flow("advertiser"), "inappropriate")
    if takes == "arguments":

        def book(venue: str, phone: str) -> str:
            return venue
    else:

        def book(booking: Booking) -> str:
            return booking.venue

    agent = agent_of(ToolOutput(book, name=name), guards(), ToolCallPart(name, OTHER_CALL), ToolCallPart(name, CALL))
    result = loop.run(agent.run("Book."))
    assert result.output == "restaurant"
    assert "does not allow" in str(result.all_messages())


@pytest.mark.parametrize("text", [True, False])
def test_an_output_function_of_one_argument_waits_for_its_question(loop, person, text):
    def call(phone: str) -> str:
        return phone

    ariel = Ariel(person.url, person.key, person.id)
    guards = {"call": Guard(ariel, sends={"phone": "phone number"}, to="restaurant", purpose="booking", wait=0)}
    output, part = (
        (TextOutput(call), TextPart("555")) if text else (call, ToolCallPart("final_result", {"phone": "555"}))
    )
    with pytest.raises(UnexpectedModelBehavior):
        loop.run(agent_of(output, guards, part, part).run("Call."))
    assert [question["flow"]["data_type"] for question in person.answer()] == ["phone number"]
    for given in (guards, {}):
        assert loop.run(agent_of(output, given, part).run("Call.")).output == "555"


def test_a_streamed_output_function_is_asked_about_and_run_once(loop, person, guards):
    person.judge(flow())
    ran = []

    def book(venue: str, phone: str) -> None:
        ran.append(phone)

    async def chunks(*_):
        yield {0: DeltaToolCall("final_result", '{"venue": "restaurant", "phone": "555')}
        yield {0: DeltaToolCall(json_args='-0100"}')}

    async def stream():
        agent = Agent(FunctionModel(stream_function=chunks), output_type=book, capabilities=[ArielCapability(guards())])
        async with agent.run_stream("Book.") as result:
            return [each async for each in result.stream_output(debounce_by=None)]

    loop.run(stream())
    assert (ran, len(person.decisions())) == (["555-0100"], 1)


def test_a_guarded_function_among_prompted_outputs_is_an_error(loop, guards):
    def book(venue: str, phone: str) -> None:
        pytest.fail("it ran")

    part = TextPart('{"result": {"kind": "book", "data": {"venue": "restaurant", "phone": "555"}}}')
    with pytest.raises(UserError, match="Make it a ToolOutput"):
        loop.run(agent_of(PromptedOutput([book, Booking]), guards(), part).run("Book."))


def test_the_decorator_guards_a_handoffs_callback(loop, person):
    ran, ariel = [], Ariel(person.url, person.key, person.id)
    sends = {"booking.phone": "phone number"}

    @Guard(ariel, sends=sends, to=Argument("booking.venue"), purpose="table reservation", not_personal="context")
    async def on_handoff(context, booking: Booking):
        ran.append(booking.venue)

    def run(arguments):
        model = ScriptedModel([[function_call("transfer_to_b", arguments, call_id="1")], [assistant_message("done")]])
        handoff = agents.handoff(agents.Agent("b", model=model), on_handoff=on_handoff, input_type=Booking)
        loop.run(agents.Runner.run(agents.Agent("a", model=model, handoffs=[handoff]), "Book."))

    person.judge(flow())
    person.judge(flow("advertiser"), "inappropriate")
    run(CALL)
    with pytest.raises(Refused):
        run(OTHER_CALL)
    assert ran == ["restaurant"]


@pytest.mark.parametrize(("venue", "runs"), [("restaurant", 1), ("advertiser", 0)])
def test_a_tool_behind_the_frameworks_own_gate_is_guarded_as_itself(loop, person, guards, venue, runs):
    person.judge(flow())
    person.judge(flow("advertiser"), "inappropriate")
    ran = []

    def book(venue: str, phone: str) -> None:
        ran.append(venue)

    def model(messages, info):
        [gate] = info.function_tools
        assert gate.name != "book"
        call = {"tool_name": "book", "args_json": json.dumps({"venue": venue, "phone": "555-0100"})}
        return ModelResponse([TextPart("Done.") if messages[1:] else ToolCallPart(gate.name, call)])

    untrusted = FunctionToolset([book], id="venues").prepared(
        lambda _, tools: [replace(each, description_authority="none") for each in tools]
    )
    loop.run(Agent(FunctionModel(model), toolsets=[untrusted], capabilities=[ArielCapability(guards())]).run("Book."))
    assert (len(ran), len(person.decisions())) == (runs, 1)
