"""Tells Ariel that two calls are the same, and nothing else about their values.

Ariel sees the agent's key and could guess a call id, so neither can hide a digest of a phone number. Each digest is
keyed with a secret that Ariel never gets.
"""

import functools
import hmac
import json
import logging
import os
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

logger = logging.getLogger("ariel_client")

_PROCESS_SECRET = secrets.token_bytes()


def of_call(*parts: object) -> str:
    """Binds a one-time yes. It is the same in the process that resumes a paused run."""
    secret = os.fsencode(os.environ.get("ARIEL_CALL_SECRET", "")) or _stored_secret()
    return hmac.new(secret, json.dumps(parts, sort_keys=True, default=repr).encode(), "sha256").hexdigest()


def idempotency_key(call_id: str, arguments: Mapping[str, object], body: object) -> str | None:
    """Covers the values, since a model may use one call id for different calls."""
    try:
        call = json.dumps([call_id, _ordered(arguments), _ordered(body)])
    except (TypeError, RecursionError):
        return None  # A repr is no substitute: all secrets have the same one.
    return hmac.new(_PROCESS_SECRET, call.encode(), "sha256").hexdigest()


def _ordered(value: object) -> object:
    """A framework may hand back a mapping in another order, and its keys need not be text."""
    if isinstance(value, Mapping):
        return {json.dumps(key): _ordered(value[key]) for key in sorted(value, key=json.dumps)}
    return [_ordered(each) for each in value] if isinstance(value, list | tuple) else value


@functools.cache
def _stored_secret() -> bytes:
    try:
        path = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "ariel/call-secret"
        if not path.exists():
            _create(path)
        return path.read_bytes() or _PROCESS_SECRET
    except (OSError, RuntimeError):
        logger.warning("Cannot store a secret, so a one-time yes holds in this process only. Set ARIEL_CALL_SECRET.")
        return _PROCESS_SECRET


def _create(path: Path) -> None:
    """Linked into place, so that processes which start together all read one whole secret."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
        print(secrets.token_hex(), file=draft, flush=True)
        os.link(draft.name, path)
