"""Runs each kind of background work in a thread of its own, so that a slow kind delays no other."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ariel.errors import Unavailable
from ariel.services.accounts.erasure import finish_erasures
from ariel.services.escalations.close import expire
from ariel.services.ontologies.llm_drafts import write_next_draft
from ariel.services.ontologies.llm_mappings import finish_next_mapping
from ariel.services.ontologies.rebuild import follow_settings, rebuild_next
from ariel.services.operations.notifications import notify_next
from ariel.services.operations.retention import apply_retention, forget_expired
from ariel.services.operations.rules import settle_next
from ariel.services.operations.webhooks import deliver_next
from ariel.services.runtime import Runtime

log = logging.getLogger(__name__)

# Each job does one piece of work and says whether there may be more; if not, it rests this many seconds.
_JOBS: list[tuple[Callable[[Runtime], bool], float]] = [
    (rebuild_next, 0.2),
    (expire, 1),
    (settle_next, 1),
    (forget_expired, 1),
    (apply_retention, 600),
    (finish_erasures, 600),
]
# A draft is mostly waiting, so several are written at once.
_LLM_JOBS = [(finish_next_mapping, 0.5), *[(write_next_draft, 1)] * 4]
_WEBHOOK_JOBS = [(deliver_next, 0.5)] * 2
_REST_AFTER_FAULT_SECONDS = 1
_GRACE_SECONDS = 10


@contextmanager
def working(runtime: Runtime) -> Iterator[None]:
    follow_settings(runtime)
    stop = threading.Event()
    jobs = _JOBS + (_LLM_JOBS if runtime.chat else []) + (_WEBHOOK_JOBS if runtime.settings.webhook_url else [])
    jobs += [(notify_next, 0.5)] if runtime.settings.notify else []
    threads = [
        threading.Thread(target=_repeat, args=(runtime, job, rest, stop), name=job.__name__, daemon=True)
        for job, rest in jobs
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        # Work that outlasts this is abandoned, and its lease runs out.
        deadline = time.monotonic() + _GRACE_SECONDS
        for thread in threads:
            thread.join(deadline - time.monotonic())


def _repeat(runtime: Runtime, job: Callable[[Runtime], bool], rest: float, stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            if not job(runtime):
                stop.wait(rest)
        except Unavailable:
            stop.wait(_REST_AFTER_FAULT_SECONDS)
        except Exception:
            log.exception("job failed", extra={"fields": {"job": job.__name__}})
            stop.wait(_REST_AFTER_FAULT_SECONDS)
