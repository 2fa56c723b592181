"""Sends queued events to the operator's webhook, as Standard Webhooks says, at least once each."""

import asyncio
import logging
import random
import ssl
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

_DEADLINE_SECONDS = 15
_LEASE = timedelta(minutes=1)
_LONGEST_PAUSE_SECONDS = 3600
_GIVE_UP_AFTER = timedelta(days=3)


def deliver_next(runtime: Runtime) -> bool:
    """Returns whether any event was due."""
    url, secrets = runtime.settings.webhook_url, runtime.settings.webhook_secret
    if url is None or secrets is None:
        return False
    with runtime.database.write() as connection:
        if (event := jobs.claim(connection, "webhook", now() + _LEASE)) is None:
            return False
    reply = None if runtime.webhook_gone.is_set() else _send(url, secrets.get_secret_value().split(), event)
    if reply and reply.status_code == httpx.codes.GONE:
        log.error("the webhook answered 410 Gone, so nothing more is sent to it until a restart")
        runtime.webhook_gone.set()
    outcome = _outcome(event, reply)
    with runtime.database.write() as connection:
        if outcome == "retried":
            jobs.retry(connection, event, now() + _pause(event, reply))
        else:
            jobs.finish(connection, event)
    metrics.WEBHOOKS.labels(outcome).inc()
    return True


def _outcome(event: Job, reply: httpx.Response | None) -> str:
    if reply and reply.is_success:
        return "delivered"
    gone = reply and reply.status_code == httpx.codes.GONE
    return "dropped" if gone or now() >= event.created_at + _GIVE_UP_AFTER else "retried"


def _pause(event: Job, reply: httpx.Response | None) -> timedelta:
    # The jitter keeps events that failed together from coming back together.
    seconds = min(2 ** min(event.failures, 20), _LONGEST_PAUSE_SECONDS) * random.uniform(0.5, 1)
    asked = retry_after(reply.headers) if reply else 0
    return timedelta(seconds=min(asked + seconds, _LONGEST_PAUSE_SECONDS))


def _send(url: str, secrets: list[str], event: Job) -> httpx.Response | None:
    """Returns the head of the reply, if one came in time."""
    moment, body = now(), event.body or ""
    headers = {
        "content-type": "application/json",
        "webhook-id": event.name,
        "webhook-timestamp": str(int(moment.timestamp())),
        "webhook-signature": " ".join(Webhook(secret).sign(event.name, moment, body) for secret in secrets),
    }
    try:
        reply = asyncio.run(_post(url, body, headers))
        cause = None if reply.is_success else str(reply.status_code)
    except (httpx.HTTPError, TimeoutError) as error:
        reply, cause = None, type(error).__name__
    if cause:
        log.warning("webhook not delivered", extra={"fields": {"event": event.name, "cause": cause}})
    return reply


async def _post(url: str, body: str, headers: dict[str, str]) -> httpx.Response:
    """Asynchronous for the deadline: httpx times each read, so a reply that trickles would never time out."""
    async with (
        asyncio.timeout(_DEADLINE_SECONDS),
        httpx.AsyncClient(verify=_certificates(), timeout=None) as client,
        client.stream("POST", url, content=body, headers=headers) as reply,  # Its body is never read.
    ):
        return reply


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()
