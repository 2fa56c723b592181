"""One call for decisions, by any route."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from ariel.errors import Forbidden
from ariel.inputs import FlowInput
from ariel.inputs.decisions import DecisionInput
from ariel.records.accounts import Key
from ariel.records.checks import AskedCheck
from ariel.services.checks.binding import BoundCall
from ariel.terms.flow import Flow
from ariel.terms.folding import fold


class CheckedCall(NamedTuple):
    """The tool call whose flows a call's requests are."""

    question: AskedCheck
    bound: BoundCall
    may_also_be: Mapping[str, tuple[str, ...]]  # What else each found data type could be.
    guessed: Collection[str]  # The data types that it may not hold after all.
    is_impersonal: bool  # It holds ids and flags alone.
    is_action: bool  # Its purpose is only the name of its tool.


_sorted_json = json.JSONEncoder(sort_keys=True).encode
# Any other field counts only when it is set, so that adding one leaves the stored fingerprints good.
_ALWAYS_FINGERPRINTED = frozenset({"user_id", "context", "ask", "infer"})
_NO_SENDER = FlowInput.model_fields["data_sender"].default


def _as_sent_by(caller: Key, flow: FlowInput) -> Flow:
    """Clients send the default when they are given no sender, so it is no claim to be anyone."""
    if (fixed := caller.data_sender) is None:
        return flow.value()
    if fold(flow.data_sender) not in (_NO_SENDER, fold(fixed)):
        raise Forbidden(f"This key can ask only as the data_sender '{fixed}'. Name that one, or none.")
    return Flow(**vars(flow) | {"data_sender": fixed})


@dataclass
class Call:
    caller: Key
    requests: Sequence[DecisionInput]
    together: bool = False
    idempotency_key: str | None = None
    check: CheckedCall | None = None

    def __post_init__(self) -> None:
        self.flows = [_as_sent_by(self.caller, request.flow) for request in self.requests]
        self.user_ids = sorted({request.user_id for request in self.requests})  # The order to lock them in.
        self.model_jobs = 0  # How many of its flows a model has had to read so far.

    @property
    def token(self) -> str:
        """Stands for the idempotency key, which belongs to one caller."""
        return sha256(f"{self.caller.id} {self.idempotency_key}".encode()).hexdigest()

    @property
    def fingerprint(self) -> str:
        """Stands for the body. The order of an object's fields does not make another body."""
        requests = [
            {name: value for name, value in vars(request).items() if value or name in _ALWAYS_FINGERPRINTED}
            | {"flow": vars(request.flow)}
            for request in self.requests
        ]
        if self.check:
            requests.append({"check": self.check.bound.binding.call})
        return sha256(_sorted_json([requests, self.together]).encode()).hexdigest()
