"""A user's answer to an escalation."""

from pydantic import Field, StrictBool

from ariel.inputs.judgments import Keep, VerdictInput


class AnswerInput(VerdictInput):
    remember: StrictBool = Field(True, description="False answers for one time only and records no judgment.")
    keep: Keep = Field(default_factory=list)
