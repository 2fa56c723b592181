"""Guards for Pydantic AI agents."""

import dataclasses
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from pydantic import BaseModel
from pydantic_ai import ApprovalRequired, ModelRetry, RunContext, ToolCallPart, ToolDefinition, ToolFailed, UserError
from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering
from pydantic_ai.output import OutputContext

from ariel_client import Guard, NotAllowed, StillWaiting, paths
from ariel_client.adapters._roster import Roster
from ariel_client.errors import for_model

__all__ = ["ArielCapability"]

_GATE = re.compile(r"call_[a-z]+_[0-9a-f]{8}_tool")


class ArielCapability(AbstractCapability[Any]):
    """Asks Ariel before each tool call, approved or not, and defers the call while a question is open."""

    def __init__(
        self,
        guards: Mapping[str, Guard],
        *,
        unguarded: Collection[str] = (),
        user_id: Callable[[Any], str] | None = None,
    ) -> None:
        self._roster = Roster(guards, unguarded, user_id)

    @classmethod
    def get_serialization_name(cls) -> None:
        """Guards hold a client, which an agent spec cannot describe."""

    def get_ordering(self) -> CapabilityOrdering:
        """Comes after the capabilities that may change a call's arguments."""
        return CapabilityOrdering(position="innermost")

    async def before_tool_execute(
        self, ctx: RunContext[Any], *, call: ToolCallPart, tool_def: ToolDefinition, args: dict[str, Any]
    ) -> dict[str, Any]:
        if _is_gate(tool_def):
            return args
        try:
            if guard := self._roster.guard_of(call.tool_name):
                # No call_id: the body follows every allow, so a second check is a second sending.
                arguments = _arguments(args, tool_def, guard)
                await guard.acheck(call.tool_name, arguments, user_id=self._roster.user_of(ctx.deps))
        except StillWaiting as waiting:
            raise ApprovalRequired({"links": list(waiting.links)}) from waiting
        except NotAllowed as reason:
            raise ToolFailed(for_model(reason)) from reason
        return args

    async def before_output_process(self, ctx: RunContext[Any], *, output_context: OutputContext, output: Any) -> Any:
        """An output function fires no tool hook. Nor can it be deferred, so the model is told of a question too."""
        if not output_context.has_function:
            return output
        if output_context.function_name is None and (hidden := self._roster.first_guarded(_kinds(output_context))):
            raise UserError(f"{hidden[0]} has a guard, which cannot stop one of several outputs. Make it a ToolOutput.")
        call = output_context.tool_call
        names = call.tool_name if call else None, output_context.function_name
        if not (found := self._roster.first_guarded(names)):
            return output
        name, guard = found
        if ctx.partial_output:
            raise ModelRetry("The output is not complete yet.")  # A stream passes over this, and runs nothing.
        try:
            arguments = _output_arguments(output, output_context, guard)
            await guard.acheck(name, arguments, user_id=self._roster.user_of(ctx.deps))
        except NotAllowed as reason:
            raise ModelRetry(for_model(reason)) from reason
        return output


def _is_gate(tool: ToolDefinition) -> bool:
    """The framework's own tool for calling a server's tools. The tool that it calls comes to the hook in turn."""
    is_its_own = tool.toolset_id is None and tool.description_authority == "operator"
    arguments = tool.parameters_json_schema.get("properties", {}).keys()
    return is_its_own and bool(_GATE.fullmatch(tool.name)) and arguments == {"tool_name", "args_json"}


def _kinds(context: OutputContext) -> list[str]:
    """The names of a union's members. The hook is not told which of them the model chose."""
    schema = context.object_def.json_schema if context.object_def else {}
    return list(paths.values_at(schema, "properties.result.anyOf.properties.kind.const"))


def _output_arguments(output: Any, context: OutputContext, guard: Guard) -> dict[str, Any]:
    """The hook gets a function's arguments by name only if there are several."""
    if context.object_def is None:  # A TextOutput, whose one parameter's name is not given.
        return dict.fromkeys(guard.sends or ["text"], output)
    names = context.object_def.json_schema.get("properties", {}).keys()
    fields = output if isinstance(output, dict) else _fields(output)
    if fields is not None and (len(names) != 1 or fields.keys() == names):
        return fields
    return {next(iter(names), "output"): output}


def _fields(value: Any) -> dict[str, Any] | None:
    if isinstance(value, BaseModel):
        return dict(value)
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return None


def _arguments(args: dict[str, Any], tool: ToolDefinition, guard: Guard) -> dict[str, Any]:
    """A tool whose one parameter is a model shows that model's fields as its arguments."""
    if len(args) != 1 or args.keys() == tool.parameters_json_schema.get("properties", {}).keys():
        return args
    [(name, value)] = args.items()
    if (fields := _fields(value)) is None:
        return args
    if name in guard._declared() and name not in fields:
        return args | {key: each for key, each in fields.items() if key in guard._declared()}
    return fields
