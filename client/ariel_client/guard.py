"""What a tool shares, as its integrator declares it, and the check before each call."""

import functools
import inspect
import logging
from collections.abc import AsyncIterator, Callable, Collection, Generator, Iterable, Mapping
from typing import Any, TypeVar, cast

from ariel_client import digests, exchange, paths, recipients
from ariel_client.checks import Check, check_of
from ariel_client.clients import Ariel, AsyncAriel
from ariel_client.errors import NotAllowed, Refused
from ariel_client.exchange import DEFAULT_WAIT, Batch, Item, Steps
from ariel_client.plain import is_machinery, plain
from ariel_client.recipients import Argument
from ariel_client.signatures import by_name
from ariel_client.values import TERM_CHARACTERS, Flow, is_term

logger = logging.getLogger("ariel_client")

Function = TypeVar("Function", bound=Callable[..., Any])

BATCH_REQUESTS = 100


class Guard:
    """Lets a call through only if the user allows all the data in it.

    `sends` gives the data type, or several, of each argument or path. With `read`, Ariel also reads the values.
    Without it, an argument that is not declared there, nor the recipient, nor `not_personal`, is asked about as
    TOOL.ARGUMENT and never inferred. With `read` and no `to`, Ariel works out who will see the call.
    With `enforce` off, every call runs, and Ariel only logs what it would have said.
    """

    _infer = True

    def __init__(
        self,
        client: Ariel | AsyncAriel,
        *,
        sends: Mapping[str, str | Iterable[str]] | None = None,
        to: str | Argument | None = None,
        purpose: str,
        not_personal: str | Iterable[str] = (),
        role: str | None = None,
        subject: str = "user",
        sender: str = "agent",
        wait: float = DEFAULT_WAIT,
        read: bool = False,
        show: bool = False,
        enforce: bool = True,
    ) -> None:
        self.client = client
        self.sends = {name: _several(data_types) for name, data_types in (sends or {}).items()}
        self.to, self.purpose, self.subject, self.sender, self.wait = to, purpose, subject, sender, wait
        self.role, self.read, self.show, self.enforce = role, read, show, enforce
        self.not_personal = frozenset(_several(not_personal))
        terms = {f"sends[{name!r}]": data_types for name, data_types in self.sends.items()}
        terms |= {"purpose": (purpose,), "subject": (subject,), "sender": (sender,)}
        terms |= {} if to is None or isinstance(to, Argument) else {"to": (to,)}
        terms |= {} if role is None else {"role": (role,)}
        for name, given in terms.items():
            if not given or not all(map(is_term, given)):
                raise ValueError(f"{name} must be a line of text, not blank, of at most {TERM_CHARACTERS} characters")
        if both := self.not_personal & self.sends.keys():
            raise ValueError(f"both in sends and in not_personal: {', '.join(sorted(both))}")
        if "" in self._paths():
            raise ValueError("an argument's name must not be empty")
        if to is None and not read:
            raise ValueError("to is needed without read=True: Ariel works out the recipients from the values")
        if show and not read:
            raise ValueError("show needs read=True: without it, Ariel gets no text to show")
        # A setting such as the text "false", or a missing one, must neither send values nor switch the guard off.
        if not all(isinstance(flag, bool) for flag in (read, show, enforce)):
            raise ValueError("read, show and enforce must be True or False")

    def check(
        self,
        tool: str,
        arguments: Mapping[str, Any],
        *,
        call_id: str | None = None,
        wait: float | None = None,
        user_id: str | None = None,
    ) -> None:
        """Returns if the call may run, or raises `NotAllowed`.

        Checks with the same `call_id` and arguments are one call, so they share a one-time answer.
        Arguments that are not plain JSON cannot be compared, and share nothing.
        """
        self.client._connection.run(self._steps(tool, arguments, call_id, wait, user_id))

    async def acheck(
        self,
        tool: str,
        arguments: Mapping[str, Any],
        *,
        call_id: str | None = None,
        wait: float | None = None,
        user_id: str | None = None,
    ) -> None:
        """`check`, without blocking the loop."""
        await self.client._connection.arun(self._steps(tool, arguments, call_id, wait, user_id))

    def verify(self, tool: str, parameters: Collection[str]) -> None:
        """Raises `ValueError` if the declaration names an argument that the tool lacks."""
        if lacking := [path for path in self._paths() if not any(paths.below([path], name) for name in parameters)]:
            raise ValueError(f"{tool} has no argument named {', '.join(sorted(lacking))}")

    def __call__(self, function: Function) -> Function:
        """Guards a plain or async function, as the tool of its own name."""
        if isinstance(function, staticmethod | classmethod):
            return cast(Function, type(function)(self(function.__func__)))
        tool, signature = function.__name__, inspect.signature(function)
        if not any(each.kind is each.VAR_KEYWORD for each in signature.parameters.values()):
            self.verify(tool, signature.parameters)

        def arguments(args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
            return by_name(function, signature.bind(*args, **kwargs), self._declared())

        def direct(*args: Any, **kwargs: Any) -> Any:
            self.check(tool, arguments(args, kwargs))
            return function(*args, **kwargs)

        def generated(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            return (yield from direct(*args, **kwargs))

        async def awaited(*args: Any, **kwargs: Any) -> Any:
            await self.acheck(tool, arguments(args, kwargs))
            return await function(*args, **kwargs)

        async def streamed(*args: Any, **kwargs: Any) -> AsyncIterator[Any]:
            await self.acheck(tool, arguments(args, kwargs))
            async for item in function(*args, **kwargs):
                yield item

        wrapper: Callable[..., Any] = awaited if inspect.iscoroutinefunction(function) else direct
        wrapper = generated if inspect.isgeneratorfunction(function) else wrapper
        return cast(Function, functools.wraps(function)(streamed if inspect.isasyncgenfunction(function) else wrapper))

    def _paths(self) -> set[str]:
        return {*self.sends, *self.not_personal, *(self.to.paths if isinstance(self.to, Argument) else ())}

    def _declared(self) -> set[str]:
        """The names of the arguments that the declaration speaks of."""
        return {name for path in self._paths() for name in (path, path.partition(".")[0])}

    def _steps(
        self, tool: str, arguments: Mapping[str, Any], call_id: str | None, wait: float | None, user_id: str | None
    ) -> Steps[None]:
        def key_of(request: Batch | Check) -> str | None:
            return digests.idempotency_key(call_id, arguments, request.body()) if call_id else None

        if self.enforce:
            if request := self._request(tool, arguments, user_id):
                yield from exchange.authorize(request, self.wait if wait is None else wait, key_of(request))
            return
        try:
            request = self._request(tool, arguments, user_id)
            verb = (yield from exchange.rehearse(request, key_of(request))) if request else "allow"
            verdict = f"Ariel would {verb} it"
        except Refused:
            verdict = "the guard would refuse its recipients or its size"
        except NotAllowed as error:
            verdict = f"Ariel could not be asked ({type(error).__name__})"
        warn_of_shadow(tool, verdict)

    def _request(self, tool: str, arguments: Mapping[str, Any], user_id: str | None) -> Batch | Check | None:
        """None if there is nothing to ask about."""
        values = self._values(arguments)
        to, rest = self._recipients(values)
        options: dict[str, Any] = {} if self.role is None else {"recipient_role": self.role}
        options |= {} if self.enforce else {"dry_run": True}
        if self.read:
            return (
                check_of(self._terms(tool, to, user_id) | options | self._source(tool, values), values)
                if values
                else None
            )
        if not (items := self._items(tool, values, rest, to)):
            return None
        user = self.client._connection.user(user_id)
        present = {name: value for name, value in values.items() if paths.carries_data(value)}
        return Batch(user, items, {"tool": tool}, options | {"call": digests.of_call(user, tool, to, present)})

    def _values(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Leaves out a context or a connection that is `not_personal`: it is no part of the call, and holds secrets."""
        used = self._paths() - self.not_personal
        return {
            name: plain(value)
            for name, value in arguments.items()
            if name not in self.not_personal or paths.below(used, name) or not is_machinery(value)
        }

    def _recipients(self, values: dict[str, Any]) -> tuple[list[str], dict[str, Any]]:
        """Gives the values without them too."""
        return (
            recipients.take(self.to, values)
            if isinstance(self.to, Argument)
            else ([self.to] if self.to else [], values)
        )

    def _source(self, tool: str, values: dict[str, Any]) -> dict[str, Any]:
        """What Ariel needs to work out the recipients."""
        return {} if self.to else {"server": {"name": tool[:TERM_CHARACTERS]}}

    def _terms(self, tool: str, to: list[str], user_id: str | None) -> dict[str, Any]:
        return {
            "user_id": self.client._connection.user(user_id),
            "tool": tool,
            "to": list(dict.fromkeys(to)),
            "purpose": self.purpose,
            "sends": self.sends,
            "not_personal": sorted(self.not_personal),
            "data_subject": self.subject,
            "data_sender": self.sender,
            "show": self.show,
            "infer": self._infer,
        }

    def _items(self, tool: str, values: dict[str, Any], rest: dict[str, Any], to: list[str]) -> list[Item]:
        sent = [
            (path, data_type, self._infer)
            for path, data_types in self.sends.items()
            if any(map(paths.carries_data, paths.values_at(values, path)))
            for data_type in data_types
        ]
        # Named by the argument alone: a key further down may be a value, as in {"555-0100": "Sam"}.
        undeclared = paths.replace(rest, [*self.sends, *self.not_personal], lambda _: None)
        sent += [(name, f"{tool}.{name}", False) for name, value in undeclared.items() if paths.carries_data(value)]
        # One request for each flow: a one-time answer would not cover a second.
        items: dict[tuple[str, str], Item] = {}
        for path, data_type, infer in sorted(sent):
            for recipient in to:
                flow = Flow(data_type, recipient, self.purpose, data_subject=self.subject, data_sender=self.sender)
                key = (data_type.lower().strip(), recipient.lower().strip())
                same = items.get(key, Item(flow))
                items[key] = Item(same.flow, same.infer and infer, arguments=(*same.arguments, path))
                if len(items) > BATCH_REQUESTS:
                    raise Refused(
                        f"Nothing was sent: one call can share at most {BATCH_REQUESTS} pieces of data, "
                        "counted for each recipient. Call again with fewer recipients or arguments."
                    )
        return list(items.values())


def warn_of_shadow(tool: str, verdict: str) -> None:
    logger.warning("SHADOW MODE, NOTHING IS ENFORCED: %r runs; %s.", tool, verdict)


def _several(given: str | Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)
