"""What a person chooses about a remembered answer: for whom, for what, for how long and for which agent."""

from datetime import timedelta
from typing import Literal

from pydantic import Field

from ariel import limits
from ariel.advice.answer_scopes import ScopeName, Widening
from ariel.inputs import Input
from ariel.records import now
from ariel.records.escalations import Escalation
from ariel.terms.flow import Limit

_SPANS = {"now": limits.ONE_TIME_ANSWER, "today": timedelta(days=1), "week": timedelta(days=7)}


class Chosen(Input):
    """`refuse` and `refuse_to` are places among the question's flows, since an address carries no terms."""

    scope: ScopeName = "recipient"
    span: Literal["always", "now", "today", "week"] = "always"
    alone: bool = False  # For the asking agent alone.
    any_purpose: bool = False
    category: bool = False
    refuse: list[int] = Field(default_factory=list, max_length=limits.CHECK_FLOWS)
    refuse_to: list[int] = Field(default_factory=list, max_length=limits.CHECK_RECIPIENTS)

    @property
    def widening(self) -> Widening:
        return Widening(self.scope, self.any_purpose, self.category)

    def limit(self, question: Escalation) -> Limit:
        # In whole minutes, so that a double click gives the same answer twice.
        start, span = now().replace(second=0, microsecond=0), _SPANS.get(self.span)
        return Limit(start + span if span else None, question.key_id if self.alone else None)
