"""An escalation's webhook events, which are stored in the transaction that causes them."""

from pydantic_core import to_json

from ariel.records import now
from ariel.records.escalations import Escalation
from ariel.settings import Settings
from ariel.store import jobs
from ariel.store.rows import NewRow


def event_rows(settings: Settings, kind: str, escalation: Escalation) -> list[NewRow]:
    if not settings.webhook_url:
        return []
    data = {"escalation_id": escalation.id, "user_id": escalation.user_id, "url": escalation.url}
    return [jobs.webhook_row(escalation.user_id, to_json({"type": kind, "timestamp": now(), "data": data}).decode())]
