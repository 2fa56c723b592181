"""Users, their settings and keys."""

from datetime import MAXYEAR, UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, BeforeValidator, Field, StrictBool

from ariel.engine.profile import Conflicts, Mode
from ariel.inputs import Input, Name, Term, UserId
from ariel.records import now
from ariel.records.accounts import Role


def _not_a_number(value: object) -> object:
    # Pydantic would guess whether it counts seconds or milliseconds.
    if isinstance(value, int | float):
        raise ValueError("must be a time such as 2030-01-31T12:00:00Z")
    return value


def _ahead(moment: datetime) -> datetime:
    if moment <= now() or moment.year >= MAXYEAR:
        raise ValueError("must be in the future, and before the year 9999")
    return moment.astimezone(UTC)


Expiry = Annotated[AwareDatetime, BeforeValidator(_not_a_number), AfterValidator(_ahead)]


class UserInput(Input):
    domain: Name | None = Field(None, examples=["travel"], description="Left as it is when absent.")


class SettingsInput(Input):
    mode: Mode | None = None
    conflicts: Conflicts | None = None


class KeyInput(Input):
    role: Role = "agent"
    name: Name = Field(examples=["booking agent"])
    user_id: UserId | None = None
    evidence: StrictBool | None = Field(
        None, description="Whether decisions show this key their evidence. Defaults to false on keys that a user makes."
    )
    data_sender: Term | None = Field(None, description="The only sender that this agent key can ask as.")
    expires_at: Expiry | None = None
