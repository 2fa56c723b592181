"""What a tool shares, as its integrator declares it, and the check before each call."""

import functools
import hmac
import inspect
import json
import re
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Generator, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from ariel_client import exchange
from ariel_client.clients import Ariel, AsyncAriel
from ariel_client.errors import Refused
from ariel_client.exchange import DEFAULT_WAIT, Batch, Item, Steps
from ariel_client.values import Flow

Function = TypeVar("Function", bound=Callable[..., Any])

TERM_CHARACTERS = 500
BATCH_REQUESTS = 100
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Ariel sees the agent's key and could guess a call id, so neither can hide a digest of a phone number.
_SECRET = secrets.token_bytes()


@dataclass(frozen=True)
class Argument:
    """Takes the recipient, or a list of them, from the argument of this name."""

    name: str


class Guard:
    """Lets a call through only if the user allows all the data in it.

    `sends` gives the data type, or several, of each argument. One that is not declared there, nor the recipient,
    nor `not_personal`, is asked about as TOOL.ARGUMENT and never inferred.
    """

    def __init__(
        self,
        client: Ariel | AsyncAriel,
        *,
        sends: Mapping[str, str | Iterable[str]],
        to: str | Argument,
        purpose: str,
        not_personal: str | Iterable[str] = (),
        subject: str = "user",
        sender: str = "agent",
        wait: float = DEFAULT_WAIT,
    ) -> None:
        self.client = client
        self.sends = {name: _several(data_types) for name, data_types in sends.items()}
        self.to, self.purpose, self.subject, self.sender, self.wait = to, purpose, subject, sender, wait
        self.not_personal = frozenset(_several(not_personal))
        terms = {f"sends[{name!r}]": data_types for name, data_types in self.sends.items()}
        terms |= {"purpose": (purpose,), "subject": (subject,), "sender": (sender,)}
        terms |= {} if isinstance(to, Argument) else {"to": (to,)}
        for name, given in terms.items():
            if not given or not all(map(_is_term, given)):
                raise ValueError(f"{name} must be a line of text, not blank, of at most {TERM_CHARACTERS} characters")
        if both := self.not_personal & self.sends.keys():
            raise ValueError(f"both in sends and in not_personal: {', '.join(sorted(both))}")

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
        if lacking := self._declared().difference(parameters):
            raise ValueError(f"{tool} has no argument named {', '.join(sorted(lacking))}")

    def __call__(self, function: Function) -> Function:
        """Guards a plain or async function, as the tool of its own name."""
        if isinstance(function, staticmethod | classmethod):
            return cast(Function, type(function)(self(function.__func__)))
        tool, signature = function.__name__, inspect.signature(function)
        if not any(each.kind is each.VAR_KEYWORD for each in signature.parameters.values()):
            self.verify(tool, signature.parameters)

        def arguments(args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
            return _by_name(function, signature.bind(*args, **kwargs), self._declared())

        def plain(*args: Any, **kwargs: Any) -> Any:
            self.check(tool, arguments(args, kwargs))
            return function(*args, **kwargs)

        def generated(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            return (yield from plain(*args, **kwargs))

        async def awaited(*args: Any, **kwargs: Any) -> Any:
            await self.acheck(tool, arguments(args, kwargs))
            return await function(*args, **kwargs)

        async def streamed(*args: Any, **kwargs: Any) -> AsyncIterator[Any]:
            await self.acheck(tool, arguments(args, kwargs))
            async for item in function(*args, **kwargs):
                yield item

        wrapper: Callable[..., Any] = awaited if inspect.iscoroutinefunction(function) else plain
        wrapper = generated if inspect.isgeneratorfunction(function) else wrapper
        return cast(Function, functools.wraps(function)(streamed if inspect.isasyncgenfunction(function) else wrapper))

    def _declared(self) -> set[str]:
        return {*self.sends, *self.not_personal, *([self.to.name] if isinstance(self.to, Argument) else [])}

    def _steps(
        self, tool: str, arguments: Mapping[str, Any], call_id: str | None, wait: float | None, user_id: str | None
    ) -> Steps[None]:
        if items := self._items(tool, arguments):
            batch = Batch(self.client._connection.user(user_id), items, {"tool": tool})
            key = _idempotency_key(call_id, arguments, batch) if call_id else None
            yield from exchange.authorize(batch, self.wait if wait is None else wait, key)

    def _items(self, tool: str, arguments: Mapping[str, Any]) -> list[Item]:
        recipients, declared = self._recipients(arguments), self._declared()
        # One request for each flow: a one-time answer would not cover a second.
        items: dict[tuple[str, str], Item] = {}
        for name in sorted(name for name, value in arguments.items() if _carries_data(value)):
            for data_type in self.sends.get(name, ()) if name in declared else (f"{tool}.{name}",):
                for recipient in recipients:
                    flow = Flow(data_type, recipient, self.purpose, data_subject=self.subject, data_sender=self.sender)
                    key = (data_type.lower().strip(), recipient.lower().strip())
                    same = items.get(key, Item(flow))
                    items[key] = Item(same.flow, same.infer and name in declared, arguments=(*same.arguments, name))
                    if len(items) > BATCH_REQUESTS:
                        raise Refused(
                            f"Nothing was sent: one call can share at most {BATCH_REQUESTS} pieces of data, "
                            "counted for each recipient. Call again with fewer recipients or arguments."
                        )
        return list(items.values())

    def _recipients(self, arguments: Mapping[str, Any]) -> list[str]:
        if not isinstance(self.to, Argument):
            return [self.to]
        value: Any = arguments.get(self.to.name)
        recipients = list(value) if isinstance(value, list | tuple | set | frozenset) else [value]
        if not recipients or not all(map(_is_term, recipients)):
            raise Refused(
                f"Nothing was sent: the argument {self.to.name} must name who receives the data, "
                f"as a line of text of at most {TERM_CHARACTERS} characters or a list of those."
            )
        return recipients


def _several(given: str | Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def _is_term(value: object) -> bool:
    if not isinstance(value, str) or len(value) > TERM_CHARACTERS or _CONTROL.search(value):
        return False
    return any(character.isalnum() for character in value)


def _carries_data(value: object) -> bool:
    """Zero and False say something. None and what is empty do not."""
    return value is not None and not (isinstance(value, str | bytes | list | tuple | dict) and len(value) == 0)


def _by_name(function: object, bound: inspect.BoundArguments, declared: Collection[str]) -> dict[str, Any]:
    """The arguments that the body will see, with its defaults, with **kwargs spread out, and without a method's own."""
    bound.apply_defaults()
    named: dict[str, Any] = {}
    for position, (name, value) in enumerate(bound.arguments.items()):
        if bound.signature.parameters[name].kind is inspect.Parameter.VAR_KEYWORD:
            named |= _spread(name, value, named.keys(), declared)
        elif position or name in declared or not (name in ("self", "cls") and _owns(value, function)):
            named[name] = value
    return named


def _spread(name: str, keywords: dict[str, Any], taken: Collection[str], declared: Collection[str]) -> dict[str, Any]:
    """A declaration of **kwargs covers only the keywords that have none of their own.

    A keyword that repeats a positional-only name stays in **kwargs: it is not the argument that was declared.
    """
    own = {key for key in keywords if key != name and key not in taken and (key in declared or name not in declared)}
    rest = {key: value for key, value in keywords.items() if key not in own}
    return {key: keywords[key] for key in own} | {name: rest}


def _owns(value: object, function: object) -> bool:
    """Whether the value is the class that defines the function, a subclass, or an instance of one."""
    owner = getattr(function, "__qualname__", "").rpartition(".")[0]
    classes = type(value).__mro__ + (value.__mro__ if isinstance(value, type) else ())
    return any(each.__qualname__ == owner for each in classes)


def _idempotency_key(call_id: str, arguments: Mapping[str, Any], batch: Batch) -> str | None:
    """Covers the values, since a model may use one call id for different calls."""
    try:
        call = json.dumps([call_id, _ordered(arguments), batch.body()])
    except (TypeError, RecursionError):
        return None  # A repr is no substitute: all secrets have the same one.
    return hmac.new(_SECRET, call.encode(), "sha256").hexdigest()


def _ordered(value: object) -> object:
    """A framework may hand back a mapping in another order, and its keys need not be text."""
    if isinstance(value, Mapping):
        return {json.dumps(key): _ordered(value[key]) for key in sorted(value, key=json.dumps)}
    return [_ordered(each) for each in value] if isinstance(value, list | tuple) else value
