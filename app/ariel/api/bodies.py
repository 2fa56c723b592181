"""Reads request bodies within their limits."""

import json
from typing import Any

from fastapi import Request

from ariel import limits
from ariel.errors import Invalid, TooLarge, UnsupportedType


async def read_body(request: Request, limit: int) -> bytes:
    """Refuses a declared length at once, and a chunked body as soon as it passes the limit."""
    body = bytearray()
    if int(request.headers.get("content-length", 0)) <= limit:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                break
        else:
            return bytes(body)
    raise TooLarge(f"The body must be at most {limit // 2**20} MB.")


def media_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


def parse_json(body: bytes) -> Any:
    try:
        return json.loads(body, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise Invalid("body", "is nested too deeply") from None
    except ValueError as error:
        raise Invalid("body", f"is not valid JSON ({error})") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Parsers disagree on which of two values counts, so a gateway and Ariel could read different requests.
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("an object has the same field twice")
    return fields


class JsonRequest(Request):
    """A request whose body is read and parsed before FastAPI asks, so that the errors are ours."""

    _raw: bytes
    _parsed: Any = None

    async def load(self) -> None:
        self._raw = await read_body(self, limits.JSON_BYTES)
        if self._raw:
            if media_type(self) != "application/json":
                raise UnsupportedType("Send the body with 'Content-Type: application/json'.")
            self._parsed = parse_json(self._raw)

    async def body(self) -> bytes:
        return self._raw

    async def json(self) -> Any:
        return self._parsed
