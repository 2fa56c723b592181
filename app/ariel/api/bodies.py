"""Reads request bodies within their limits."""

from typing import Any

from fastapi import Request

from ariel import limits
from ariel.errors import TooLarge, UnsupportedType
from ariel.files.document import read_document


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


class JsonRequest(Request):
    """A request whose body is read and parsed before FastAPI asks, so that the errors are ours."""

    _raw: bytes
    _parsed: Any = None

    async def load(self) -> None:
        self._raw = await read_body(self, limits.JSON_BYTES)
        if self._raw:
            if media_type(self) != "application/json":
                raise UnsupportedType("Send the body with 'Content-Type: application/json'.")
            self._parsed = read_document(self._raw, "body")

    async def body(self) -> bytes:
        return self._raw

    async def json(self) -> Any:
        return self._parsed
