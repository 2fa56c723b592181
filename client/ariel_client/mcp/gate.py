"""Asks Ariel about a call, by its tool's declaration if it has one, and shows Ariel the results."""

from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import anyio

from ariel_client import Argument, AsyncAriel, Guard, Misconfigured, NotAllowed, Refused, exchange, files, home, results
from ariel_client.errors import misconfigured, unavailable
from ariel_client.guard import warn_of_shadow
from ariel_client.mcp import dispatchers
from ariel_client.mcp.declarations import Declaration, Declarations
from ariel_client.mcp.errors import SetupError
from ariel_client.mcp.schemas import arguments_of

# Seconds for Ariel's own replies, on top of the person's.
GRACE = 10
SHOWING_SECONDS = 2


@dataclass(frozen=True)
class Call:
    """Values on their way to the server. `schema` is None unless they are a tool's arguments."""

    name: str
    values: Mapping[str, Any]
    schema: Mapping[str, Any] | None = None
    annotations: Mapping[str, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Gate:
    ariel: AsyncAriel
    declarations: Declarations
    server: str
    wait: float
    read: bool = field(default=False, kw_only=True)
    show: bool = field(default=False, kw_only=True)
    enforce: bool = field(default=True, kw_only=True)
    is_local: bool = field(default=False, kw_only=True)
    wake: Callable[[], object] | None = field(default=None, kw_only=True)  # Starts Ariel, if it has stopped.
    _unshown: deque[dict[str, object]] = field(default_factory=partial(deque, maxlen=20), init=False)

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

    async def show_result(self, call: Call, result: object) -> None:
        """Ariel answers before it reads. A result that it did not get goes ahead of the next check."""
        if self.read:
            user_id = self.ariel._connection.user(None)
            self._unshown.append(results.body_of(user_id, call.name, self._source(call), call.values, result))
            with anyio.move_on_after(SHOWING_SECONDS), suppress(NotAllowed):
                await self._catch_up()

    async def _catch_up(self) -> None:
        while self._unshown:
            with suppress(Misconfigured):  # Ariel will never take this one.
                await self.ariel._connection.arun(exchange.show(body := self._unshown[0]))
            if self._unshown and self._unshown[0] is body:
                self._unshown.popleft()

    def _source(self, call: Call) -> dict[str, object]:
        return {"name": self.server, "local": self.is_local, "annotations": call.annotations}

    async def _check(self, call: Call, call_id: str, wait: float) -> None:
        is_tool = call.schema is not None
        if self.is_local and any(home.is_ariels(files.located(each, ".")) for each in files.strings(dict(call.values))):
            raise Refused(f"Nothing was sent: {home.OFF_LIMITS}")
        if self.wake:
            with suppress(LookupError):
                await anyio.to_thread.run_sync(self.wake)
        await self._catch_up()
        declared = self.declarations.tools.get(call.name, Declaration()) if is_tool else Declaration()
        dispatches = declared.tool_argument or (self.read and is_tool)
        targets = dispatchers.targets(call.name, call.values, declared.tool_argument) if dispatches else []
        runs = f": {' + '.join(targets)}" if targets else ""
        try:
            guard = self._guard(declared, (declared.purpose or call.name) + runs, is_tool=is_tool)
        except ValueError:
            raise misconfigured("the name of the tool or of the server is no short line of text") from None
        # With no values to go by, a dispatcher's tools look alike.
        guard._infer = self.read or not targets
        if self.read and is_tool:
            stays = call.annotations.get("openWorldHint") is False or call.annotations.get("readOnlyHint")
            named = files.named_in(dict(call.values)) if self.is_local and not stays else []
            guard.source = {
                "server": self._source(call),
                "files": await anyio.to_thread.run_sync(files.texts_of, named),
            }
        await guard.acheck(call.name + runs, self._values(call, declared), call_id=call_id, wait=wait)

    def _values(self, call: Call, declared: Declaration) -> Mapping[str, Any]:
        """A name that the model made up can itself be data. Unless it is read, its value is never taken for empty."""
        if self.read:
            return call.values
        known = {*arguments_of(call.schema or {}), *declared.arguments}
        return {name: value if name in known else [value] for name, value in call.values.items()}

    def _guard(self, declared: Declaration, purpose: str, *, is_tool: bool = True) -> "_Guard":
        return _Guard(
            self.ariel,
            sends=declared.sends,
            to=Argument(declared.to_argument)
            if declared.to_argument
            else declared.to or (None if self.read and is_tool else self.server),
            purpose=purpose,
            not_personal=declared.not_personal,
            role=declared.role,
            subject=declared.subject,
            read=self.read,
            show=self.show,
            enforce=self.enforce,
        )


class _Guard(Guard):
    source: dict[str, Any] | None = None

    def _source(self, tool: str, values: dict[str, Any]) -> dict[str, Any]:
        return self.source or {}
