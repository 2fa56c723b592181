"""One agent per framework behind one interface. Its scripted model makes the given calls at once, then stops.

`ran` holds the calls whose body ran, `told` what the model read about each call, and `links` the open questions
of a paused run. `resume` gives every approval that the framework has.
"""

import agents
import pydantic_ai
from agents.testing import ScriptedModel, assistant_message, function_call
from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart, ToolReturnPart
from pydantic_ai.models.function import FunctionModel

from ariel_client.adapters.langchain import ArielMiddleware
from ariel_client.adapters.openai_agents import guard_tools
from ariel_client.adapters.pydantic_ai import ArielCapability


class ChatModel(GenericFakeChatModel):
    def bind_tools(self, tools, **options):
        return self


class Run:
    def __init__(self, loop, guards, *calls, context=None, default_phone=None, **options):
        self.wait_for, self.context = loop.run, context
        self.calls = {f"call_{number}": call for number, call in enumerate(calls)}
        self.ran, self.told, self.links = [], {}, {}

        def book(venue: str, phone: str | None = default_phone, address: str | None = None) -> str:
            """Books a table."""
            self.ran.append((venue, phone, address))
            return "booked"

        self.book = book
        self.build(guards, options)


class LangChain(Run):
    config = {"configurable": {"thread_id": "1"}}  # noqa: RUF012

    def build(self, guards, options):
        self.middleware = ArielMiddleware(guards, **options)
        self.request = AIMessage("", tool_calls=[{"name": "book", "args": a, "id": i} for i, a in self.calls.items()])
        self.assemble()

    def assemble(self, *before):
        model = ChatModel(messages=iter([self.request, "done"]))
        self.agent = create_agent(
            model, [self.book], middleware=[*before, self.middleware], checkpointer=InMemorySaver()
        )
        return self

    def invoke(self, value):
        return self.agent.invoke(value, self.config, context=self.context)

    def step(self, value):
        result = self.invoke(value)
        self.pauses = result.get("__interrupt__", [])
        self.links = {p.value["call_id"]: p.value["links"] for p in self.pauses if "links" in p.value}
        self.told = {m.tool_call_id: m.content for m in result["messages"] if isinstance(m, ToolMessage)}
        return self

    def start(self):
        return self.step({"messages": [("user", "Book a table.")]})

    def resume(self):
        return self.step(Command(resume={pause.id: True for pause in self.pauses}))

    def resume_with(self, arguments):
        request = self.agent.get_state(self.config).values["messages"][-1]
        edited = request.model_copy(update={"tool_calls": [{**request.tool_calls[0], "args": arguments}]})
        self.agent.update_state(self.config, {"messages": [edited]}, as_node="model")
        return self.step(None)


class AsyncLangChain(LangChain):
    def invoke(self, value):
        return self.wait_for(self.agent.ainvoke(value, self.config, context=self.context))


class OpenAIAgents(Run):
    def build(self, guards, options):
        self.guards, self.options = guards, options
        self.assemble()

    def assemble(self, **tool_options):
        tool = agents.function_tool(self.book, **tool_options)
        tools = guard_tools([tool], self.guards, on_pause=self.note, **self.options)
        request = [function_call("book", arguments, call_id=id) for id, arguments in self.calls.items()]
        self.agent = agents.Agent("booker", tools=tools, model=ScriptedModel([request, [assistant_message("done")]]))
        return self

    def note(self, context, call_id, links):
        self.links[call_id] = links

    def step(self, value, **options):
        self.result = self.wait_for(agents.Runner.run(self.agent, value, **options))
        self.links = {pause.call_id: self.links.get(pause.call_id) for pause in self.result.interruptions}
        items = self.result.to_input_list()
        self.told = {item["call_id"]: item["output"] for item in items if item.get("type") == "function_call_output"}
        return self

    def start(self):
        return self.step("Book a table.", context=self.context)

    def resume(self, edit=lambda stored: stored):
        state = self.wait_for(agents.RunState.from_string(self.agent, edit(self.result.to_state().to_string())))
        for pause in state.get_interruptions():
            state.approve(pause, always_approve=True)
        return self.step(state)

    def resume_with(self, arguments):
        # The SDK has no way to edit a call, so this changes the stored state.
        before, after = self.calls["call_0"]["venue"], arguments["venue"]
        return self.resume(lambda stored: stored.replace(before, after))


class PydanticAI(Run):
    def build(self, guards, options):
        self.capability = ArielCapability(guards, **options)
        self.assemble()

    def assemble(self, *after):
        async def model(messages, info):
            request = [ToolCallPart("book", arguments, id) for id, arguments in self.calls.items()]
            return ModelResponse(request if len(messages) == 1 else [TextPart("done")])

        self.agent = pydantic_ai.Agent(
            FunctionModel(model),
            tools=[self.book],
            capabilities=[self.capability, *after],
            output_type=[str, pydantic_ai.DeferredToolRequests],
        )
        return self

    def step(self, *prompt, **options):
        result = self.wait_for(self.agent.run(*prompt, deps=self.context, **options))
        self.history = result.all_messages()
        self.links = {id: metadata["links"] for id, metadata in getattr(result.output, "metadata", {}).items()}
        parts = [part for message in self.history for part in message.parts]
        self.told = {part.tool_call_id: part.content for part in parts if isinstance(part, ToolReturnPart)}
        return self

    def start(self):
        return self.step("Book a table.")

    def resume(self, approval=True):
        results = pydantic_ai.DeferredToolResults(approvals=dict.fromkeys(self.links, approval))
        return self.step(message_history=self.history, deferred_tool_results=results)

    def resume_with(self, arguments):
        return self.resume(pydantic_ai.ToolApproved(override_args=arguments))


CALL = {"venue": "restaurant", "phone": "555-0100"}
OTHER_CALL = {"venue": "advertiser", "phone": "555-0100"}
RAN = ("restaurant", "555-0100", None)


def flow(recipient="restaurant", data_type="phone number"):
    return {"data_type": data_type, "data_recipient": recipient, "transmission_principle": "table reservation"}
