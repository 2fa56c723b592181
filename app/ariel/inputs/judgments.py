"""Judgments, and searches and resolutions of them."""

from typing import Annotated, Literal

from pydantic import Field

from ariel import limits
from ariel.inputs import FlowInput, Input, Name, RecipientRole, Term, Text
from ariel.inputs.times import Expiry
from ariel.terms.flow import Limit, Verdict

Resolution = Literal["keep", "allow_both", "refuse_both", "exception", "reopen"]
Keep = Annotated[
    list[Text],
    Field(
        max_length=limits.KEPT_APPROVALS, description="With a refusal: ids from its preview's `ends`, to stay in force."
    ),
]


class LimitInput(Input):
    """A judgment with a limit is evidence for nothing else, and replaces no lasting one."""

    expires_at: Expiry | None = Field(None, description="The judgment holds until then.")
    key_id: Name | None = Field(None, description="The judgment holds for this key alone.")

    @property
    def limit(self) -> Limit:
        return Limit(self.expires_at, self.key_id)


class JudgmentInput(LimitInput):
    flow: FlowInput
    judgment: Verdict
    recipient_role: RecipientRole = None


class NewJudgmentInput(JudgmentInput):
    keep: Keep = Field(default_factory=list)


class VerdictInput(Input):
    judgment: Verdict


class SearchInput(Input):
    text: Term = Field(examples=["phone restaurant"], description="Each must begin a word of a judgment's terms.")


class ResolutionInput(Input):
    resolution: Resolution
