"""Guards for the OpenAI Agents SDK."""

import copy
import inspect
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any
from uuid import uuid4

from agents import (
    FunctionTool,
    RunContextWrapper,
    Tool,
    ToolGuardrailFunctionOutput,
    ToolInputGuardrail,
    ToolInputGuardrailData,
)
from agents.tool_context import ToolContext

from ariel_client import Guard, NotAllowed, StillWaiting
from ariel_client.adapters._roster import Roster, Tickets, Undeclared, filled_in, with_defaults
from ariel_client.errors import for_model

__all__ = ["guard_tools"]

_OnPause = Callable[[Any, str, list[str]], object]


def guard_tools(
    tools: Iterable[Tool],
    guards: Mapping[str, Guard],
    *,
    unguarded: Collection[str] = (),
    user_id: Callable[[Any], str] | None = None,
    on_pause: _OnPause | None = None,
) -> list[Tool]:
    """Gives copies of the tools that ask Ariel first, and interrupt the run while a question is open.

    The SDK's interruptions have no room for a link, so `on_pause(context, call_id, links)` is given them.
    """
    roster = Roster(guards, unguarded, user_id)
    guarded: list[Tool] = []
    for tool in tools:
        name = tool.qualified_name if isinstance(tool, FunctionTool) else tool.name
        try:
            guard = roster.guard_of(name)
        except Undeclared as error:
            raise ValueError(str(error)) from None
        if guard is None:
            guarded.append(tool)
        elif isinstance(tool, FunctionTool):
            guarded.append(_Gate(tool, guard, roster, on_pause).guarded_tool())
        else:
            raise ValueError(f"{name} is not a function tool, so a guard cannot stop it.")
    return guarded


class _Gate:
    """needs_approval can pause but not refuse, and a guardrail can refuse but not pause. Only the guardrail grants."""

    def __init__(self, tool: FunctionTool, guard: Guard, roster: Roster, on_pause: _OnPause | None) -> None:
        self._tool = tool
        self._guard = guard
        self._roster = roster
        self._on_pause = on_pause
        self._tickets = Tickets()

    def guarded_tool(self) -> FunctionTool:
        tool = copy.copy(self._tool)
        tool.needs_approval = self._pauses
        tool.tool_input_guardrails = [*(tool.tool_input_guardrails or []), ToolInputGuardrail(self._admit, "ariel")]
        if not callable(self._tool.needs_approval):
            # Behind the SDK's own invoker, a call that uses a default or a model pauses with no question asked.
            # A tool's own approval policy keeps that protection.
            tool.on_invoke_tool = self._invoke
        return tool

    async def _invoke(self, context: ToolContext[Any], arguments: str) -> Any:
        return await self._tool.on_invoke_tool(context, arguments)

    async def _check(self, arguments: dict[str, Any], ticket: str, user: str | None) -> None:
        properties = self._tool.params_json_schema.get("properties", {})
        # A default from a factory is not in the schema. Nor is a default of None, if the schema is strict.
        strict = self._tool.strict_json_schema
        made = [name for name, each in properties.items() if not (strict and _may_be_null(each))]
        arguments = filled_in(self._guard, made) | with_defaults(arguments, properties)
        await self._guard.acheck(self._tool.qualified_name, arguments, call_id=ticket, user_id=user)

    async def _pauses(self, run: RunContextWrapper[Any], arguments: dict[str, Any], call_id: str) -> bool:
        own = self._tool.needs_approval
        if await _settled(own(run, arguments, call_id) if callable(own) else own):
            return True
        user, ticket = self._roster.user_of(run.context), uuid4().hex
        try:
            await self._check(arguments, ticket, user)
        except StillWaiting as waiting:
            if self._on_pause:
                await _settled(self._on_pause(run.context, call_id, list(waiting.links)))
            return True
        except NotAllowed:
            pass  # The guardrail asks again, and tells the model.
        self._tickets.keep((user, call_id), ticket)
        return False

    async def _admit(self, data: ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
        call = data.context
        user = self._roster.user_of(call.context)
        ticket = self._tickets.take((user, call.tool_call_id))
        try:
            arguments = json.loads(call.tool_arguments or "{}")
        except ValueError:
            arguments = None
        if not isinstance(arguments, dict):
            return ToolGuardrailFunctionOutput.reject_content("The arguments must be a JSON object.")
        try:
            await self._check(arguments, ticket, user)
        except NotAllowed as reason:
            return ToolGuardrailFunctionOutput.reject_content(for_model(reason))
        return ToolGuardrailFunctionOutput.allow()


def _may_be_null(schema: object) -> bool:
    return isinstance(schema, dict) and {"type": "null"} in schema.get("anyOf", ())


async def _settled(result: object) -> object:
    return await result if inspect.isawaitable(result) else result
