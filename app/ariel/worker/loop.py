"""Runs each kind of background work in a thread of its own, so that a slow kind delays no other."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ariel.errors import Unavailable
from ariel.services.answer import expire
from ariel.services.rebuild import follow_norms, rebuild_next
from ariel.services.runtime import Runtime

log = logging.getLogger(__name__)

# Each job does one piece of work and says whether there may be more; if not, it rests this many seconds.
_JOBS: dict[Callable[[Runtime], bool], float] = {rebuild_next: 0.2, expire: 1}
_REST_AFTER_FAULT_SECONDS = 1
_GRACE_SECONDS = 10


@contextmanager
def working(runtime: Runtime) -> Iterator[None]:
    follow_norms(runtime)
    stop = threading.Event()
    threads = [
        threading.Thread(target=_repeat, args=(runtime, job, rest, stop), name=job.__name__, daemon=True)
        for job, rest in _JOBS.items()
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            # Work that outlasts this is abandoned, and its lease runs out.
            thread.join(_GRACE_SECONDS)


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
