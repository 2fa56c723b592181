"""The long-running processes: the API with the pages, the worker, or both."""

import gc
import logging
import os
import signal
import socket
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from ariel.api.app import EVERYTHING, OPERATIONS, create_app, state_for
from ariel.api.connections import BoundedConnection
from ariel.api.tracing import start_tracing
from ariel.errors import Invalid
from ariel.logs import configure_logging
from ariel.services.runtime import Runtime
from ariel.settings import load_settings
from ariel.web.app import add_pages
from ariel.worker.loop import working

log = logging.getLogger("ariel")

_GRACE_SECONDS = 15
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def listen(host: str, port: int) -> tuple[socket.socket, str]:
    """Binds before anything else starts, and returns the socket with the URL that reaches it."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise Invalid("--host and --port", f"cannot listen on {host}:{port}: {error.strerror}") from None
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    return listener, f"http://{shown}:{listener.getsockname()[1]}"


def run(listener: socket.socket, *, api: bool, worker: bool, processes: int = 1) -> None:
    config = uvicorn.Config(
        partial(_application, api=api, worker=worker),
        factory=True,
        workers=processes,
        lifespan="on",
        http=BoundedConnection,
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        timeout_worker_healthcheck=60,
    )
    if processes == 1:
        server = uvicorn.Server(config)
        # uvicorn raises the signal again after a clean stop, which would otherwise end the process as a failure.
        for number in _STOP_SIGNALS:
            signal.signal(number, server.handle_exit)
        server.run([listener])
        return
    with tempfile.TemporaryDirectory(prefix="ariel-metrics-") as folder:
        # The children keep their counters in files here, and whichever is scraped adds them up.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        supervisor = Multiprocess(config, [listener])
        supervisor.run()
    if any(child.exitcode == STARTUP_FAILURE for child in supervisor.processes):
        sys.exit(STARTUP_FAILURE)


def work_alone() -> None:
    """The worker with no listener."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _running(api=False, worker=True), suppress(KeyboardInterrupt):
        while True:
            time.sleep(1)  # Short, since a signal that comes just before a sleep is handled only after it.


@contextmanager
def _running(*, api: bool, worker: bool) -> Iterator[Runtime]:
    settings = load_settings()
    configure_logging(settings.log_level)
    with ExitStack() as stack:
        runtime = stack.enter_context(closing(Runtime.open(settings, deciding=True)))
        if worker:
            stack.enter_context(working(runtime))
        # What is loaded by now stays for good, and the collector's passes over it would stall requests.
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        log.info("started", extra={"fields": {"worker": worker}})
        yield runtime
    log.info("stopped")


def _application(*, api: bool, worker: bool) -> FastAPI:
    configure_logging(load_settings().log_level)
    tracing = start_tracing() if api else None

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Any]]:
        with _running(api=api, worker=worker) as runtime:
            state = state_for(runtime, tracing)
            # uvicorn waits for open requests before it ends the lifespan, so long polls are released at the signal.
            for number in _STOP_SIGNALS:
                _before_handler(number, state["watcher"].close)
            yield state
        if tracing:
            tracing.close()

    return add_pages(create_app(lifespan, EVERYTHING, tracing)) if api else create_app(lifespan, OPERATIONS)


def _before_handler(number: signal.Signals, action: Callable[[], None]) -> None:
    handler: Any = signal.getsignal(number)

    def both(*arguments: object) -> None:
        action()
        handler(*arguments)

    signal.signal(number, both)
