"""Asks Ariel about a tool call, by the tool's declaration."""

from collections.abc import Collection, Mapping
from typing import Any

import anyio

from ariel_client import Argument, AsyncAriel, Guard, NotAllowed
from ariel_client.errors import misconfigured, unavailable
from ariel_client.mcp.declarations import Declaration, Declarations
from ariel_client.mcp.errors import SetupError

# Seconds for Ariel's own replies, on top of the person's.
GRACE = 10


class Gate:
    def __init__(self, ariel: AsyncAriel, declarations: Declarations, server: str, wait: float) -> None:
        self.declarations = declarations
        self._ariel, self._server, self._wait = ariel, server, wait
        self._guards: dict[str, Guard] = {}
        for tool, declared in declarations.tools.items():
            try:
                self._guards[tool] = self._guard(tool, declared)
            except ValueError as error:
                raise SetupError(f"The declaration of {tool!r}: {error}.") from None

    async def objection(
        self, tool: str, arguments: Mapping[str, Any], call_id: str, listed: Collection[str] = ()
    ) -> str | None:
        """Why the call must not go on, in words for the model. None if it may.

        `listed` names the arguments in the tool's schema.
        """
        known = {*listed, *self.declarations.tools.get(tool, Declaration()).arguments}
        # A name that the model made up can itself be data, so its value is never taken for empty.
        arguments = {name: value if name in known else [value] for name, value in arguments.items()}
        try:
            guard = self._guards.get(tool) or self._guard(tool, Declaration())
        except ValueError:
            return str(misconfigured("the name of the tool or of the server is no short line of text"))
        try:
            with anyio.fail_after(self._wait + GRACE):
                await guard.acheck(tool, arguments, call_id=call_id)
        except NotAllowed as error:
            return str(error)
        except TimeoutError:
            return str(unavailable("no answer in time"))
        return None

    def _guard(self, tool: str, declared: Declaration) -> Guard:
        return Guard(
            self._ariel,
            sends=declared.sends,
            to=(declared.to or self._server) if declared.to_argument is None else Argument(declared.to_argument),
            purpose=declared.purpose or tool,
            not_personal=declared.not_personal,
            subject=declared.subject,
            wait=self._wait,
        )
