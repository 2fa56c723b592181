"""What a user says of a party."""

from pydantic import Field

from ariel import limits
from ariel.inputs import Input, Name, Recipient


class PartyInput(Input):
    name: Recipient = Field(examples=["Dr Lee"], description="Its name, or one of its addresses.")
    also: list[Recipient] = Field(
        default_factory=list,
        max_length=limits.PARTY_NAMES,
        examples=[["lee@clinic.example"]],
        description="Its other names and addresses. A domain takes in everyone at it.",
    )
    role: Name | None = Field(None, examples=["doctor"])
