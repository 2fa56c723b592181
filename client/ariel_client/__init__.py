"""Asks Ariel before an agent's tool shares a person's data."""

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
