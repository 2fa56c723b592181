"""Sends the outbox to the operator's webhook, as Standard Webhooks events, at least once each."""

import logging
from datetime import timedelta
from functools import cache

import httpx
from standardwebhooks import Webhook

from ariel import metrics
from ariel.records import now
from ariel.retry_after import retry_after
from ariel.services.runtime import Runtime
from ariel.store import jobs
from ariel.store.jobs import Job

log = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 10
_LEASE = timedelta(minutes=1)
_LONGEST_PAUSE_SECONDS = 3600
_GIVE_UP_AFTER = timedelta(days=3)


def deliver_next(runtime: Runtime) -> bool:
    """Returns whether any event was due."""
    url, secret = runtime.settings.webhook_url, runtime.settings.webhook_secret
    if url is None or secret is None:
        return False
    with runtime.database.write() as connection:
        if (event := jobs.claim(connection, "webhook", now() + _LEASE)) is None:
            return False
    pause = _send(url, Webhook(secret.get_secret_value()), event)
    outcome = "delivered" if pause is None else "retried" if now() < event.created_at + _GIVE_UP_AFTER else "dropped"
    with runtime.database.write() as connection:
        if pause is not None and outcome == "retried":
            jobs.retry(connection, event, now() + timedelta(seconds=min(pause, _LONGEST_PAUSE_SECONDS)))
        else:
            jobs.finish(connection, event)
    metrics.WEBHOOKS.labels(outcome).inc()
    return True


def _send(url: str, signer: Webhook, event: Job) -> float | None:
    """Returns the seconds to wait before another attempt, or None if none is needed."""
    moment, back_off = now(), float(2 ** min(event.failures, 20))
    headers = {
        "content-type": "application/json",
        "webhook-id": event.name,
        "webhook-timestamp": str(int(moment.timestamp())),
        "webhook-signature": signer.sign(event.name, moment, event.body),
    }
    try:
        # Streamed, so that the reply's body is never read.
        with _client().stream("POST", url, content=event.body, headers=headers) as reply:
            if reply.is_success:
                return None
            cause, back_off = str(reply.status_code), max(back_off, retry_after(reply.headers))
    except httpx.HTTPError as error:
        cause = type(error).__name__
    log.warning("webhook not delivered", extra={"fields": {"event": event.name, "cause": cause}})
    return back_off


@cache
def _client() -> httpx.Client:
    return httpx.Client(timeout=_TIMEOUT_SECONDS)
