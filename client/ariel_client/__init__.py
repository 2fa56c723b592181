"""Asks Ariel before an agent's tool shares a person's data."""

from importlib import import_module

TYPE_CHECKING = False  # `ariel-hook` starts for every tool call, and cannot afford to import httpx, or even typing.
if TYPE_CHECKING:
    from ariel_client.clients import Ariel, AsyncAriel
    from ariel_client.errors import Misconfigured, NotAllowed, Refused, StillWaiting, Unanswered, Unavailable
    from ariel_client.guard import Guard
    from ariel_client.recipients import Argument
    from ariel_client.values import Decision, Escalation, Flow

__all__ = [
    "Argument",
    "Ariel",
    "AsyncAriel",
    "Decision",
    "Escalation",
    "Flow",
    "Guard",
    "Misconfigured",
    "NotAllowed",
    "Refused",
    "StillWaiting",
    "Unanswered",
    "Unavailable",
]
_MODULES = ("errors", "values", "recipients", "clients", "guard")


def __getattr__(name: str) -> object:
    for module in (import_module(f"{__name__}.{each}") for each in _MODULES if name in __all__):
        if hasattr(module, name):
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
