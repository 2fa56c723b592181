"""One tool call, put to Ariel with its values."""

from typing import Annotated, Any, Self

from pydantic import Field, SkipValidation, StrictBool, field_validator, model_validator

from ariel import limits
from ariel.errors import Invalid
from ariel.inputs import Context, Input, Name, Recipient, RecipientRole, Term, Text, UserId
from ariel.inputs.decisions import DryRun

_DataTypes = Annotated[list[Term], Field(min_length=1, max_length=limits.CHECK_TYPES_A_PATH, fail_fast=True)]


class ServerInput(Input):
    """Where the tool comes from, so that Ariel can work out who will see the call."""

    name: Term = Field(examples=["my mail server"], description="Never take it from the server itself.")
    local: StrictBool = Field(False, description="It runs on the user's own computer.")
    annotations: dict[Name, StrictBool | Text] = Field(
        default_factory=dict, max_length=20, description="MCP's, of this tool."
    )


class ToolInput(Input):
    user_id: UserId = Field(examples=["user-1"])
    tool: Name = Field(examples=["send_email"])
    # Pydantic would refuse a key with a lone surrogate, which a tool may well be sent.
    arguments: SkipValidation[dict[str, Any]] = Field(
        description="They are read, and never logged or sent on.", examples=[{"body": "Can we move it?"}]
    )

    @field_validator("arguments")
    @classmethod
    def _is_an_object(cls, arguments: object) -> object:
        if not isinstance(arguments, dict):
            raise ValueError("must be an object")
        return arguments


class ResultInput(ToolInput):
    server: ServerInput = Field(examples=[{"name": "my mail server"}])
    result: SkipValidation[str] = Field(
        examples=["Sent."], description="What the tool gave back, as text. It is not stored."
    )

    @field_validator("result")
    @classmethod
    def _is_text(cls, result: object) -> object:
        if not isinstance(result, str):
            raise ValueError("must be a string")
        return result


class CheckInput(ToolInput):
    server: ServerInput | None = Field(None, description="Needed unless `to` is given.")
    files: dict[Text, str | None] = Field(
        default_factory=dict,
        max_length=limits.CHECK_FILES,
        description="The text of each file that the arguments name, or null for one that cannot be read.",
    )
    to: list[Recipient] = Field(
        default_factory=list,
        max_length=limits.CHECK_RECIPIENTS,
        fail_fast=True,
        examples=[["Sam Lee <sam@acme.example>"]],
    )
    recipient_role: RecipientRole = None
    purpose: Term | None = Field(None, examples=["move our meeting"], description="By default the tool's name.")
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

    @model_validator(mode="after")
    def _has_an_audience(self) -> Self:
        if not self.to and not self.server:
            raise Invalid("to", "must name at least one recipient, unless `server` is given")
        return self
