"""Asks Ariel about a call, by its tool's declaration and, where values are read, by guesses."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import anyio

from ariel_client import Argument, AsyncAriel, Guard, NotAllowed
from ariel_client.errors import misconfigured, unavailable
from ariel_client.guard import warn_of_shadow
from ariel_client.mcp import guesses
from ariel_client.mcp.declarations import Declaration, Declarations
from ariel_client.mcp.errors import SetupError
from ariel_client.mcp.schemas import arguments_of

# Seconds for Ariel's own replies, on top of the person's.
GRACE = 10


@dataclass(frozen=True)
class Call:
    """Values on their way to the server. `schema` is None unless they are a tool's arguments."""

    name: str
    values: Mapping[str, Any]
    schema: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Gate:
    ariel: AsyncAriel
    declarations: Declarations
    server: str
    wait: float
    read: bool = field(default=False, kw_only=True)
    show: bool = field(default=False, kw_only=True)
    enforce: bool = field(default=True, kw_only=True)

    def __post_init__(self) -> None:
        for tool, declared in self.declarations.tools.items():
            try:
                self._guard(declared, declared.purpose or tool)
            except ValueError as error:
                raise SetupError(f"The declaration of {tool!r}: {error}.") from None

    async def objection(self, call: Call, call_id: str, wait: float) -> NotAllowed | None:
        """Why the call must not go on. None if it may."""
        try:
            with anyio.fail_after(wait + GRACE):
                await self._check(call, call_id, wait)
        except NotAllowed as error:
            objection = error
        except TimeoutError:
            objection = unavailable("no answer in time")
        else:
            return None
        if self.enforce:
            return objection
        warn_of_shadow(call.name, "Ariel could not be asked")
        return None

    async def _check(self, call: Call, call_id: str, wait: float) -> None:
        is_tool = call.schema is not None
        declared = self.declarations.tools.get(call.name, Declaration()) if is_tool else Declaration()
        dispatches = declared.tool_argument or (self.read and is_tool)
        targets = guesses.targets(call.name, call.values, declared.tool_argument) if dispatches else []
        runs = f": {' + '.join(targets)}" if targets else ""
        try:
            guard = self._guard(declared, (declared.purpose or call.name) + runs)
        except ValueError:
            raise misconfigured("the name of the tool or of the server is no short line of text") from None
        # To Ariel's inference, a dispatcher's tools look alike.
        guard._infer = not targets
        if self.read and call.schema is not None and declared.to is None and not declared.to_argument:
            guard.guessed = guesses.recipients(call.name + runs, call.values, call.schema, self.server)
        await guard.acheck(call.name + runs, self._values(call, declared), call_id=call_id, wait=wait)

    def _values(self, call: Call, declared: Declaration) -> Mapping[str, Any]:
        """A name that the model made up can itself be data. Unless it is read, its value is never taken for empty."""
        if self.read:
            return call.values
        known = {*arguments_of(call.schema or {}), *declared.arguments}
        return {name: value if name in known else [value] for name, value in call.values.items()}

    def _guard(self, declared: Declaration, purpose: str) -> "_Guard":
        return _Guard(
            self.ariel,
            sends=declared.sends,
            to=Argument(declared.to_argument) if declared.to_argument else declared.to or self.server,
            purpose=purpose,
            not_personal=declared.not_personal,
            role=declared.role,
            subject=declared.subject,
            read=self.read,
            show=self.show,
            enforce=self.enforce,
        )


class _Guard(Guard):
    guessed: list[str] | None = None

    def _recipients(self, values: dict[str, Any]) -> tuple[list[str], dict[str, Any]]:
        return (self.guessed, values) if self.guessed else super()._recipients(values)
