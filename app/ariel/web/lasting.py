"""What a person chooses about a remembered answer: for whom, for how long and for which agent."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from ariel.advice.answer_scopes import ScopeName
from ariel.inputs.escalations import Span
from ariel.records import now
from ariel.records.escalations import Escalation
from ariel.terms.flow import Limit

# Ariel does not know when a person's day ends, so today is the next 24 hours.
_SPANS = {"today": timedelta(days=1), "week": timedelta(days=7)}


@dataclass(frozen=True)
class Chosen:
    """As it is in the address of the page that previews the answer."""

    scope: ScopeName
    span: Span
    alone: bool  # For the asking agent alone.
    refuse: tuple[int, ...]

    def query(self, **changes: Any) -> str:
        return urlencode(vars(replace(self, **changes)), doseq=True)

    def limit(self, question: Escalation) -> Limit:
        # In whole minutes, so that a double click gives the same answer twice.
        start, span = now().replace(second=0, microsecond=0), _SPANS.get(self.span)
        return Limit(start + span if span else None, question.key_id if self.alone else None)
