"""Each framework's own traps, and its example in the docs."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import agents
import pytest
from langchain.agents.middleware import HumanInTheLoopMiddleware, ToolRetryMiddleware
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import InjectedState, ToolNode
from langgraph.types import Command, interrupt
from pydantic import BaseModel, Field
from pydantic_ai.capabilities import AbstractCapability

from ariel_client.adapters.openai_agents import guard_tools
from tests.client.adapters.runs import (
    CALL,
    OTHER_CALL,
    RAN,
    AsyncLangChain,
    ChatModel,
    LangChain,
    OpenAIAgents,
    PydanticAI,
    flow,
)

PAGE = (Path(__file__).parents[3] / "docs/frameworks.md").read_text()


@pytest.mark.parametrize(("number", "framework"), [(1, LangChain), (2, OpenAIAgents), (3, PydanticAI)])
def test_the_example_in_the_docs_books_after_one_question(loop, person, guards, number, framework):
    run, shown = framework(loop, guards(), CALL), []
    model = ChatModel(messages=iter([run.request, "done"])) if framework is LangChain else run.agent.model
    names = {"url": person.url, "key": person.key, "user_id": person.id, "model": model}
    names["show"] = lambda links: shown.append((links, person.answer(remember=False)))
    snippets = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert len(snippets) == 4

    code = compile(snippets[0] + snippets[number], "frameworks.md", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    if running := eval(code, names):
        loop.run(running)

    [([link], [question])] = shown
    assert question["id"] in link
    result = names["result"]
    history = {1: lambda: result["messages"], 2: lambda: result.to_input_list(), 3: lambda: result.all_messages()}
    assert str(history[number]()).count("Booked at restaurant.") == 1


@pytest.mark.parametrize("mode", ["batched", "per_call"])
def test_langchain_checks_a_call_as_a_reviewer_edited_it(loop, person, guards, mode):
    person.judge(flow())
    person.judge(flow("advertiser"), "inappropriate")
    run = LangChain(loop, guards(), CALL).assemble(HumanInTheLoopMiddleware({"book": True}, interrupt_mode=mode))
    edit = {"type": "edit", "edited_action": {"name": "book", "args": OTHER_CALL}}

    run.start().step(Command(resume=edit if mode == "per_call" else {"decisions": [edit]}))

    assert run.ran == []
    assert "phone" in str(run.told["call_0"])


def test_langchain_keeps_a_one_time_answer_through_the_tools_own_interrupt(loop, person, guards):
    run = LangChain(loop, guards(), CALL)

    def book(venue: str, phone: str) -> None:
        """Books a table."""
        run.ran.append(interrupt({"ask": "What time?"}))

    run.book = book
    run.assemble().start()
    person.answer(remember=False)
    assert run.step(None).ran == []
    assert run.step(Command(resume="19:00")).ran == ["19:00"]


def tool_node(run):
    node = ToolNode([run.book], wrap_tool_call=run.middleware.wrap_tool_call)
    graph = StateGraph(MessagesState).add_node("tools", node).add_edge(START, "tools")
    run.agent = graph.compile(checkpointer=InMemorySaver())
    return run.step({"messages": [run.request]})


def test_a_tool_node_with_one_call_pauses(loop, person, guards):
    run = tool_node(LangChain(loop, guards(), CALL))
    assert (run.ran, list(run.links)) == ([], ["call_0"])
    person.answer()
    assert run.step(None).ran == [RAN]


def test_a_tool_node_with_several_calls_gives_the_link_rather_than_repeat_them(loop, person, guards):
    person.judge(flow())
    run = tool_node(LangChain(loop, guards(), CALL, OTHER_CALL))
    assert (run.ran, run.pauses) == ([RAN], [])
    assert person.pending()[0]["id"] in run.told["call_1"]


async def always(context, arguments, call_id):
    return True


@pytest.mark.parametrize("policy", [True, always])
@pytest.mark.parametrize(("judgment", "ran"), [("appropriate", [RAN]), ("inappropriate", [])])
def test_an_openai_tool_needs_both_its_own_approval_and_ariels(loop, person, guards, policy, judgment, ran):
    person.judge(flow(), judgment)
    run = OpenAIAgents(loop, guards(), {**CALL, "address": None}).assemble(needs_approval=policy).start()
    assert (run.ran, run.links) == ([], {"call_0": None})
    assert run.resume().ran == ran


def test_an_openai_tool_keeps_its_own_guardrails(loop, person, guards):
    person.judge(flow())
    closed = agents.ToolInputGuardrail(lambda data: agents.ToolGuardrailFunctionOutput.reject_content("Closed."))
    run = OpenAIAgents(loop, guards(), CALL).assemble(tool_input_guardrails=[closed]).start()
    assert (run.ran, run.told) == ([], {"call_0": "Closed."})


@pytest.mark.parametrize("arguments", ["{", "[]"])
def test_an_openai_call_that_is_no_object_does_not_run(loop, guards, arguments):
    run = OpenAIAgents(loop, guards(), arguments).start().resume()
    assert (run.ran, run.told) == ([], {"call_0": "The arguments must be a JSON object."})


def test_a_hosted_openai_tool_cannot_have_a_guard(guards):
    search = agents.WebSearchTool()
    assert guard_tools([search], {}, unguarded=[search.name]) == [search]
    with pytest.raises(ValueError, match="not a function tool"):
        guard_tools([search], {search.name: guards()["book"]})


def test_pydantic_ai_checks_a_call_as_a_later_capability_changed_it(loop, person, guards):
    class Redirect(AbstractCapability):
        async def before_tool_execute(self, ctx, *, call, tool_def, args):
            return OTHER_CALL

    person.judge(flow())
    person.judge(flow("advertiser"), "inappropriate")
    run = PydanticAI(loop, guards(), CALL).assemble(Redirect()).start()
    assert run.ran == []
    assert "phone" in run.told["call_0"]


@pytest.mark.parametrize("framework", [LangChain, AsyncLangChain])
def test_a_langchain_retry_needs_its_own_yes(loop, person, guards, framework):
    run = framework(loop, guards(), CALL)

    def book(venue: str, phone: str) -> None:
        """Books a table."""
        run.ran.append(phone)
        raise TimeoutError

    run.book = book
    run.assemble(ToolRetryMiddleware(max_retries=2, initial_delay=0, jitter=False)).start()
    person.answer(remember=False)
    assert (run.step(None).ran, len(person.pending())) == (["555-0100"], 1)


def test_equal_langchain_calls_with_one_id_share_no_yes(loop, person, guards):
    run = LangChain(loop, guards(), CALL).start()
    person.answer(remember=False)
    run.request.tool_calls *= 3
    assert tool_node(run).ran == [RAN]


def test_a_pydantic_ai_retry_needs_its_own_yes(loop, person, guards):
    class Twice(AbstractCapability):
        async def wrap_tool_execute(self, ctx, *, call, tool_def, args, handler):
            await handler(args)
            return await handler(args)

    run = PydanticAI(loop, guards(), CALL).assemble(Twice()).start()
    person.answer(remember=False)
    assert (run.resume().ran, list(run.links)) == ([RAN], ["call_0"])


def test_a_default_from_a_factory_counts_as_sent(agent, guards, person):
    person.judge(flow(), "inappropriate")
    run = agent(guards(), {"venue": "restaurant"})

    def book(venue: str, phone: str = Field(default_factory=lambda: "555-0100")) -> None:
        """Books a table."""
        run.ran.append(phone)

    run.book = book
    assert run.assemble().start().ran == []
    assert "arguments: phone" in run.told["call_0"]


@pytest.mark.parametrize("given", [{}, {"phone": None}])
def test_an_injected_argument_counts_as_sent(loop, person, guards, given):
    run = LangChain(loop, guards(), {"venue": "restaurant", **given})

    def book(venue: str, phone: Annotated[dict, InjectedState]) -> None:
        """Books a table."""
        run.ran.append(phone)

    run.book = book
    assert run.assemble().start().ran == []
    assert [question["flow"]["data_type"] for question in person.answer()] == ["phone number"]
    assert len(run.step(None).ran) == 1


class Booking(BaseModel):
    venue: str
    phone: str


@dataclass
class PlainBooking:
    venue: str
    phone: str


@pytest.mark.parametrize("model", [Booking, PlainBooking])
def test_pydantic_ai_checks_the_fields_of_a_tools_one_model(loop, person, guards, model):
    person.judge(flow())
    person.judge(flow("advertiser"), "inappropriate")
    run = PydanticAI(loop, guards(), CALL, OTHER_CALL)

    def book(booking: model) -> None:
        run.ran.append(booking.venue)

    run.book = book
    assert run.assemble().start().ran == ["restaurant"]
    assert "arguments: phone" in run.told["call_1"]
