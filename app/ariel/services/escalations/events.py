"""An escalation's webhook events and notifications, which are stored in the transaction that causes them."""

from pydantic_core import to_json

from ariel.records import now
from ariel.records.escalations import Escalation
from ariel.settings import Settings
from ariel.store import jobs
from ariel.store.rows import NewRow


def event_rows(settings: Settings, kind: str, escalation: Escalation) -> list[NewRow]:
    rows = []
    if settings.webhook_url:
        data = {"escalation_id": escalation.id, "user_id": escalation.user_id, "url": escalation.url}
        event = to_json({"type": kind, "timestamp": now(), "data": data}).decode()
        rows.append(jobs.event_row("webhook", escalation.user_id, event))
    if settings.notify and kind == "escalation.created":
        rows.append(jobs.event_row("notification", escalation.user_id, escalation.id))
    return rows
