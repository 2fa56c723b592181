"""Flows, and a user's judgments on them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple, get_args

Parameter = Literal["data_type", "data_sender", "data_recipient", "transmission_principle"]
Verdict = Literal["appropriate", "inappropriate"]
Source = Literal["direct", "import", "answer", "review", "correction", "carried"]

# The terms that have a ladder: all but the subject.
PARAMETERS: tuple[Parameter, ...] = get_args(Parameter)
TERMS = ("data_type", "data_subject", "data_sender", "data_recipient", "transmission_principle")


@dataclass(frozen=True, slots=True)
class Flow:
    """Five terms, as they were typed."""

    data_type: str
    data_subject: str
    data_sender: str
    data_recipient: str
    transmission_principle: str


class FlowKey(NamedTuple):
    """A flow as it is compared. Stored digests depend on the order of the fields."""

    data_type: str
    data_sender: str
    data_recipient: str
    transmission_principle: str
    data_subject: str

    def term(self, parameter: Parameter) -> str:
        name: str = getattr(self, parameter)
        return name

    def terms(self) -> dict[Parameter, str]:
        return {
            "data_type": self.data_type,
            "data_sender": self.data_sender,
            "data_recipient": self.data_recipient,
            "transmission_principle": self.transmission_principle,
        }


class Asker(NamedTuple):
    """Whose request it is, and when."""

    moment: datetime
    key_id: str | None = None
    is_every_key: bool = False


class Limit(NamedTuple):
    """Until when a judgment holds, and for which key alone. One with neither is a lasting judgment."""

    expires_at: datetime | None = None
    key_id: str | None = None

    def has_lapsed(self, moment: datetime) -> bool:
        return self.expires_at is not None and self.expires_at <= moment

    def holds_for(self, asker: Asker | None) -> bool:
        if asker is None:
            return self == LASTING
        return (asker.is_every_key or self.key_id in (None, asker.key_id)) and not self.has_lapsed(asker.moment)


LASTING = Limit()


@dataclass(frozen=True, slots=True)
class Judgment:
    id: str
    flow: Flow
    verdict: Verdict
    position: int  # Of two judgments by one user, the later has the higher position.
    replaced: bool = False  # By a later judgment of its flow.
    withdrawn_at: int | None = None  # The position in the history at which the user took it back.
    role: str | None = None  # The recipient's, as declared with the request that this answered.
    limit: Limit = LASTING
    source: Source = "direct"  # "carried" is a no that Ariel copied to a name when that left its contact.
