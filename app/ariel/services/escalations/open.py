"""Plans the escalations that one call opens, each with its webhook event. The call's commit stores them."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from ariel import limits
from ariel.inputs.decisions import DecisionInput
from ariel.records import new_id
from ariel.records.decisions import Decision
from ariel.records.escalations import Binding, Escalation, EscalationLink
from ariel.services.decisions.call import CheckedCall
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.escalations.events import event_rows
from ariel.settings import Settings
from ariel.store import escalations
from ariel.store.escalations import Asked
from ariel.store.rows import NewRow, digest_flow

_NOTHING = Asked({}, [])


class Opening:
    def __init__(self, key_id: str, users: Mapping[str, UserSnapshot], settings: Settings) -> None:
        self._key_id, self._users, self._settings = key_id, users, settings
        self.rows: list[NewRow] = []
        self.changed: dict[str, UserSnapshot] = {}  # The users who are asked something new, as that leaves them.

    def link(self, request: DecisionInput, made: Decision, check: CheckedCall | None = None) -> EscalationLink | None:
        """The key's pending escalation on this flow or check, opened if need be. None if the key may open no more."""
        loaded = self.changed.get(made.user_id) or self._users[made.user_id]
        asked = loaded.asked.get(self._key_id, _NOTHING)
        flow_digest = "" if check else digest_flow(loaded.profile.norms.key(made.flow))
        if request.call:
            flow_digest += f" {request.call}"
        if (link := asked.links.get(flow_digest)) and link.expires_at > made.created_at:
            return link
        asked = _still_counting(asked, made.created_at)
        if len(asked.links) >= limits.PENDING_ESCALATIONS or len(asked.cancelled) >= limits.CANCELLED_ESCALATIONS:
            return None
        escalation = replace(self._escalation(request, made), check=check.question if check else None)
        binding = check.bound.binding if check else Binding(request.call)
        self.rows.append(escalations.new_row(escalation, flow_digest, binding))
        self.rows += event_rows(self._settings, "escalation.created", escalation)
        link = EscalationLink(escalation.id, escalation.url, escalation.expires_at)
        self.changed[made.user_id] = replace(
            loaded,
            state=replace(loaded.state, escalations_opened=loaded.state.escalations_opened + 1),
            asked={**loaded.asked, self._key_id: Asked(asked.links | {flow_digest: link}, asked.cancelled)},
        )
        return link

    def _escalation(self, request: DecisionInput, made: Decision) -> Escalation:
        escalation_id = new_id()
        return Escalation(
            id=escalation_id,
            status="pending",
            user_id=made.user_id,
            key_id=made.key_id,
            agent=made.agent,
            flow=made.flow,
            context=made.context,
            reason=made.reason,
            explanation=made.explanation,
            remember=None,
            url=self._settings.link_to(escalation_id),
            created_at=made.created_at,
            expires_at=made.created_at + timedelta(seconds=self._settings.escalation_seconds),
            resolved_at=None,
            ask=request.ask,
            infer=request.infer,
            recipient_role=request.recipient_role,
        )


def _still_counting(asked: Asked, moment: datetime) -> Asked:
    links = {flow_digest: link for flow_digest, link in asked.links.items() if link.expires_at > moment}
    return Asked(links, [opened for opened in asked.cancelled if opened > moment - limits.CANCELLED_WINDOW])
