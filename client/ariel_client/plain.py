"""A call's arguments as JSON, whatever Python objects they were given as."""

import base64
import dataclasses
import datetime
import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from typing import Any
from uuid import UUID

DEEPEST = 100
_WRITTEN_OUT = (datetime.date, datetime.time, datetime.timedelta, Decimal, PurePath, UUID, float)


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that cannot be read. `likeness` tells two apart as far as possible, and is never sent."""

    likeness: str


def plain(value: Any) -> Any:
    try:
        return _plain(value, 0)
    except RecursionError:
        return _opaque(value)


def is_machinery(value: object) -> bool:
    """Whether this could be a connection or a run's context, which no model makes."""
    return dataclasses.is_dataclass(value) or isinstance(plain(value), Opaque)


def _plain(value: Any, depth: int) -> Any:
    if depth > DEEPEST:
        raise RecursionError
    if isinstance(value, Enum):
        return _plain(value.value, depth + 1)
    if value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if isinstance(value, Mapping):
        return {key if isinstance(key, str) else repr(key): _plain(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each, depth + 1) for each in value]
    if isinstance(value, set | frozenset):
        return sorted((_plain(each, depth + 1) for each in value), key=repr)
    if isinstance(value, bytes | bytearray):
        return _text(value)
    if isinstance(value, _WRITTEN_OUT):
        return str(value)
    return _object(value, depth)


def _object(value: Any, depth: int) -> Any:
    """Pydantic's types are known by their shape, since the client does not depend on it."""
    kind = type(value)
    if hasattr(kind, "get_secret_value"):
        return _plain(value.get_secret_value(), depth + 1)
    if hasattr(kind, "unicode_string"):
        return str(value)
    if hasattr(kind, "model_extra"):
        fields = vars(value) | (value.model_extra or {})
    elif dataclasses.is_dataclass(kind):
        fields = {field.name: getattr(value, field.name, None) for field in dataclasses.fields(value)}
    else:
        return _opaque(value)
    return _plain({name: each for name, each in fields.items() if each is not None}, depth + 1)


def _text(value: bytes | bytearray) -> str:
    try:
        return value.decode()
    except UnicodeDecodeError:
        return base64.b64encode(value).decode()


def _opaque(value: object) -> Opaque:
    try:
        return Opaque(repr(getattr(value, "__dict__", None) or value))
    except Exception:  # The caller's own repr may fail in any way.
        return Opaque(str(id(value)))
