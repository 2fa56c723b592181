"""One tool call, put to Ariel with its values."""

from typing import Annotated, Any

from pydantic import Field, SkipValidation, StrictBool, field_validator

from ariel import limits
from ariel.inputs import Context, Input, Name, Recipient, RecipientRole, Term, Text, UserId
from ariel.inputs.decisions import DryRun

_DataTypes = Annotated[list[Term], Field(min_length=1, max_length=limits.CHECK_TYPES_A_PATH, fail_fast=True)]


class CheckInput(Input):
    user_id: UserId = Field(examples=["user-1"])
    tool: Name = Field(examples=["send_email"])
    to: list[Recipient] = Field(
        min_length=1, max_length=limits.CHECK_RECIPIENTS, fail_fast=True, examples=[["Sam Lee <sam@acme.example>"]]
    )
    recipient_role: RecipientRole = None
    purpose: Term = Field(examples=["move our meeting"])
    # Pydantic would refuse a key with a lone surrogate, which a tool may well be sent.
    arguments: SkipValidation[dict[str, Any]] = Field(
        description="They are read, and never logged or sent on.", examples=[{"body": "Can we move it?"}]
    )
    sends: dict[Text, Term | _DataTypes] = Field(
        default_factory=dict,
        max_length=limits.CHECK_DECLARATIONS,
        description="The data types at paths such as `attendees.phone`. The values are read all the same.",
    )
    not_personal: list[Text] = Field(
        default_factory=list,
        max_length=limits.CHECK_DECLARATIONS,
        fail_fast=True,
        description="Paths whose text is no `ordinary message`. The values are read all the same.",
    )
    show: StrictBool = Field(False, description="Keep the values for the user to read, until the question closes.")
    data_subject: Term = "user"
    data_sender: Term = "agent"
    context: Context | None = Field(None, description="As on a request for a decision. It is stored.")
    ask: StrictBool = Field(False, description="Turn an `entailed` deny into a question.")
    infer: StrictBool = Field(True, description="False asks the user unless they have answered these very flows.")
    dry_run: DryRun = False

    @field_validator("arguments")
    @classmethod
    def _is_an_object(cls, arguments: object) -> object:
        if not isinstance(arguments, dict):
            raise ValueError("must be an object")
        return arguments
