"""A user's answer to an escalation."""

from typing import Literal

from pydantic import Field, StrictBool

from ariel import limits
from ariel.advice.answer_scopes import ScopeName
from ariel.inputs import Input, Term
from ariel.inputs.judgments import Keep, LimitInput, VerdictInput

Span = Literal["always", "today", "week"]


class AnswerInput(VerdictInput, LimitInput):
    remember: StrictBool = Field(True, description="False answers for one time only and records no judgment.")
    scope: ScopeName = Field("recipient", description="Whom a lasting answer is for: one of the question's `scopes`.")
    keep: Keep = Field(default_factory=list)
    refuse: list[Term] = Field(
        default_factory=list,
        max_length=limits.CHECK_FLOWS,
        fail_fast=True,
        description="With `appropriate`, on a check's question: the data types that are refused all the same.",
    )
    misread: list[Term] = Field(
        default_factory=list,
        max_length=limits.CHECK_FLOWS,
        fail_fast=True,
        description="With `appropriate`: the data types that the sentences found do not hold. It approves nothing.",
    )


class SpanInput(Input):
    """How a page's form limits an answer."""

    span: Span = "always"
    alone: bool = False


class PlacesInput(Input):
    """What a page's form leaves out of a check, by places among its flows."""

    refuse: list[int] = Field(max_length=limits.CHECK_FLOWS, fail_fast=True)
