"""Guards for Pydantic AI agents."""

import dataclasses
from collections.abc import Callable, Collection, Mapping
from typing import Any

from pydantic import BaseModel
from pydantic_ai import ApprovalRequired, RunContext, ToolCallPart, ToolDefinition, ToolFailed
from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering

from ariel_client import Guard, NotAllowed, StillWaiting
from ariel_client.adapters._roster import Roster

__all__ = ["ArielCapability"]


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
        try:
            if guard := self._roster.guard_of(call.tool_name):
                # No call_id: the body follows every allow, so a second check is a second sending.
                arguments = _arguments(args, tool_def, guard)
                await guard.acheck(call.tool_name, arguments, user_id=self._roster.user_of(ctx.deps))
        except StillWaiting as waiting:
            raise ApprovalRequired({"links": list(waiting.links)}) from waiting
        except NotAllowed as reason:
            raise ToolFailed(str(reason)) from reason
        return args


def _arguments(args: dict[str, Any], tool: ToolDefinition, guard: Guard) -> dict[str, Any]:
    """A tool whose one parameter is a model shows that model's fields as its arguments."""
    if len(args) != 1 or args.keys() == tool.parameters_json_schema.get("properties", {}).keys():
        return args
    [(name, value)] = args.items()
    if isinstance(value, BaseModel):
        fields = dict(value)
    elif dataclasses.is_dataclass(value):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    else:
        return args
    if name in guard._declared() and name not in fields:
        return args | {key: each for key, each in fields.items() if key in guard._declared()}
    return fields
