"""A user's answer to an escalation."""

from pydantic import Field, StrictBool

from ariel import limits
from ariel.advice.answer_scopes import ScopeName, Widening
from ariel.inputs import Recipient, Term
from ariel.inputs.judgments import Keep, LimitInput, VerdictInput


class AnswerInput(VerdictInput, LimitInput):
    remember: StrictBool = Field(True, description="False answers for one time only and records no judgment.")
    scope: ScopeName = Field("recipient", description="Whom a lasting answer is for: one of the question's `scopes`.")
    any_purpose: StrictBool = Field(False, description="A lasting answer is also for any other purpose.")
    category: StrictBool = Field(False, description="A lasting answer is also for each data type's category.")
    keep: Keep = Field(default_factory=list)
    refuse: list[Term] = Field(
        default_factory=list,
        max_length=limits.CHECK_FLOWS,
        fail_fast=True,
        description="With `appropriate`, on a check's question: the data types that are refused all the same.",
    )
    refuse_to: list[Recipient] = Field(
        default_factory=list,
        max_length=limits.CHECK_RECIPIENTS,
        fail_fast=True,
        description="With `refuse`: the recipients that it is refused to, if not all. The others are allowed it.",
    )
    misread: list[Term] = Field(
        default_factory=list,
        max_length=limits.CHECK_FLOWS,
        fail_fast=True,
        description="With `appropriate`: the data types that the sentences found do not hold. It approves nothing.",
    )

    @property
    def widening(self) -> Widening:
        return Widening(self.scope, self.any_purpose, self.category)
