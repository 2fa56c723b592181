"""JSON logs, one object a line, on standard error. They carry ids, never users' text."""

import logging
import os
import sys
import traceback
from collections.abc import Mapping
from contextvars import ContextVar
from datetime import UTC, datetime

from pydantic_core import to_json

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_requests = logging.getLogger("ariel.request")


def _line(level: str, logger: str, message: str, fields: Mapping[str, object]) -> str:
    entry = {"time": datetime.now(UTC), "level": level, "logger": logger, "pid": os.getpid(), "message": message}
    entry.update(fields)
    if current := request_id.get():
        entry["request_id"] = current
    return to_json(entry, ensure_ascii=True).decode()


def log_request(fields: Mapping[str, object]) -> None:
    """Written directly, since a log record would cost as much as the engine's decision."""
    if _requests.isEnabledFor(logging.INFO):
        sys.stderr.write(_line("info", _requests.name, "request", fields) + "\n")


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = dict(getattr(record, "fields", {}))
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's message may quote a term, so only its type and place are kept.
            fields["error"] = type(error).__name__
            fields["stack"] = [f"{f.filename}:{f.lineno} {f.name}" for f in traceback.extract_tb(error.__traceback__)]
        return _line(record.levelname.lower(), record.name, record.getMessage(), fields)


def configure_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter())
    # Libraries stay at warning: below it they log URLs and statements.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("ariel").setLevel(level.upper())
    logging.captureWarnings(True)
