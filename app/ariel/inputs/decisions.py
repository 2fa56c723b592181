"""Requests for decisions."""

from typing import Annotated

from pydantic import Field, StrictBool

from ariel import limits
from ariel.inputs import Context, FlowInput, Input, Name, RecipientRole, UserId

DryRun = Annotated[StrictBool, Field(description="Decide and log, but open no question and use no one-time yes.")]


class DecisionInput(Input):
    user_id: UserId = Field(examples=["user-1"])
    flow: FlowInput
    recipient_role: RecipientRole = None
    context: Context | None = Field(
        None,
        description="The agent's own account of the request. It is stored and shown, and never decides.",
        examples=[{"task": "Book dinner for Friday", "tool": "book_table"}],
    )
    ask: StrictBool = Field(False, description="Turn an `entailed` deny into a question.")
    infer: StrictBool = Field(True, description="False asks the user unless they have answered this very flow.")
    call: Name | None = Field(
        None, description="A keyed digest of the tool call. A one-time yes serves only requests with the same one."
    )
    dry_run: DryRun = False


class BatchInput(Input):
    # Stops at the first bad request: the errors of a hundred could take hundreds of megabytes.
    requests: list[DecisionInput] = Field(min_length=1, max_length=limits.BATCH_REQUESTS, fail_fast=True)
    together: StrictBool = Field(False, description="Use up one-time answers only if every request is allowed.")
