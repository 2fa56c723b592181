"""Searches of a user's activity. They are bodies, since a URL carries no terms."""

from pydantic import Field, StrictBool

from ariel.engine.ruling import Outcome, Reason
from ariel.inputs import Input, Name, Recipient, Term
from ariel.inputs.times import Moment


class SharingFilter(Input):
    """All that is given must hold."""

    text: Name | None = Field(None, description="Beginnings of words in the terms, or the agent's or tool's name.")
    data_recipient: Term | None = Field(None, description="Words of its name, or its contact, organisation or role.")
    shared_with: Recipient | None = Field(
        None, description="Exactly the `data_recipient` of one item of what was shared."
    )
    data_type: Name | None = Field(None, description="Words of its name, a part of it, or its category.")
    key_id: Name | None = None
    since: Moment | None = None
    until: Moment | None = Field(None, description="The first moment that is left out.")


class ActivityFilter(SharingFilter):
    decision: Outcome | None = Field(None, description="For a check, the decision on all of it.")
    reason: Reason | None = None
    dry_run: StrictBool | None = None


class StopInput(Input):
    data_recipient: Recipient = Field(examples=["restaurant"])
