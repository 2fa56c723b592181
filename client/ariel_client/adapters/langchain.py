"""Guards for LangChain agents and LangGraph's ToolNode."""

import inspect
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.utils.pydantic import get_fields
from langgraph.errors import GraphInterrupt
from langgraph.types import Command, interrupt

from ariel_client import Guard, NotAllowed, StillWaiting
from ariel_client.adapters._roster import Roster, Tickets, filled_in, with_defaults
from ariel_client.errors import for_model

__all__ = ["ArielMiddleware"]

_Result = ToolMessage | Command[Any]
# Not on the middleware: an application may build its agent anew for a resume.
_INTERRUPTED = Tickets()


class ArielMiddleware(AgentMiddleware[Any, Any]):
    """Asks Ariel before each tool call, and interrupts the graph while a question is open.

    List it last: middleware after it could change a call that has been checked.
    """

    def __init__(
        self,
        guards: Mapping[str, Guard],
        *,
        unguarded: Collection[str] = (),
        user_id: Callable[[Any], str] | None = None,
    ) -> None:
        self._roster = Roster(guards, unguarded, user_id)

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _Result]) -> _Result:
        tool = request.tool_call["name"]
        with _ticket(request) as ticket:
            try:
                if guard := self._roster.guard_of(tool):
                    guard.check(tool, _arguments(request, guard), call_id=ticket, user_id=self._user(request))
            except NotAllowed as reason:
                return _stop(request, reason)
            return handler(request)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_Result]]
    ) -> _Result:
        tool = request.tool_call["name"]
        with _ticket(request) as ticket:
            try:
                if guard := self._roster.guard_of(tool):
                    await guard.acheck(tool, _arguments(request, guard), call_id=ticket, user_id=self._user(request))
            except NotAllowed as reason:
                return _stop(request, reason)
            return await handler(request)

    def _user(self, request: ToolCallRequest) -> str | None:
        return self._roster.user_of(request.runtime.context)


def _arguments(request: ToolCallRequest, guard: Guard) -> dict[str, Any]:
    """The model's arguments, and the declared ones that LangChain will add."""
    given, tool = request.tool_call["args"], request.tool
    if tool is None:
        return given
    fields = get_fields(tool.get_input_schema())
    function = getattr(tool, "func", None) or getattr(tool, "coroutine", None)
    parameters = {*fields, *(inspect.signature(function).parameters if function else ())}
    made = filled_in(guard, [name for name, field in fields.items() if field.default_factory])
    # What the model is not shown is injected, over any value that the model gave.
    injected = filled_in(guard, parameters - tool.args.keys())
    return with_defaults(made | given, tool.args) | injected


@contextmanager
def _ticket(request: ToolCallRequest) -> Iterator[str]:
    """Only an interrupted call keeps its one-time answer. A retry is another sending."""
    # Some models repeat their call ids. The task's namespace is new for each step, and survives a resume.
    call = request.runtime.config["metadata"]["langgraph_checkpoint_ns"], request.tool_call["id"]
    ticket = _INTERRUPTED.take(call)
    try:
        yield ticket
    except GraphInterrupt:
        _INTERRUPTED.keep(call, ticket)
        raise


def _stop(request: ToolCallRequest, reason: NotAllowed) -> ToolMessage:
    call = request.tool_call
    if isinstance(reason, StillWaiting) and _replays_alone(request):
        # interrupt() returns the values of earlier resumes before it pauses again. They grant nothing.
        while True:
            interrupt({"tool": call["name"], "call_id": call["id"], "links": list(reason.links)})
    return ToolMessage(for_model(reason), name=call["name"], tool_call_id=call["id"], status="error")


def _replays_alone(request: ToolCallRequest) -> bool:
    """A resume runs the whole node again, so pausing a node that holds several calls would repeat the others."""
    if request.runtime.config["metadata"]["langgraph_path"][0] == "__pregel_push":
        return True  # A Send, as create_agent makes for each call.
    state = request.state
    messages = state.get("messages") if isinstance(state, Mapping) else getattr(state, "messages", state)
    last = messages[-1] if isinstance(messages, list) and messages else None
    return isinstance(last, AIMessage) and len(last.tool_calls) == 1
