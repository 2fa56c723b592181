"""One call for decisions, by any route."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from ariel.inputs.decisions import DecisionInput
from ariel.records.accounts import Key

_sorted_json = json.JSONEncoder(sort_keys=True).encode
# Any other field counts only when it is set, so that adding one leaves the stored fingerprints good.
_ALWAYS_FINGERPRINTED = frozenset({"user_id", "context", "ask", "infer"})


@dataclass
class Call:
    caller: Key
    requests: Sequence[DecisionInput]
    together: bool = False
    idempotency_key: str | None = None

    def __post_init__(self) -> None:
        self.flows = [request.flow.value() for request in self.requests]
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
        return sha256(_sorted_json([requests, self.together]).encode()).hexdigest()
