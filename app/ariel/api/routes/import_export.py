"""Routes for bringing judgments in as files, and taking data away."""

import asyncio
from collections.abc import Iterator
from email.message import Message
from typing import Annotated

from fastapi import Query, Request
from fastapi.responses import StreamingResponse

from ariel import limits
from ariel.api.auth import OwnUser, Service, keyed_router
from ariel.api.bodies import read_body
from ariel.files.text import decode
from ariel.records.imports import Imported
from ariel.services.judgments import import_export, importing

router = keyed_router("files")

_TYPES = {"csv": "text/csv", "json": "application/json"}
_FLOW = {"data_type": "name", "data_recipient": "hotel", "transmission_principle": "room booking"}
_CSV = {
    "schema": {"type": "string"},
    "example": f"{','.join(_FLOW)},judgment\n{','.join(_FLOW.values())},appropriate\n",
}
_JSON = {"schema": {"type": "object"}, "example": {"judgments": [{"flow": _FLOW, "judgment": "appropriate"}]}}
_EITHER = {"content": {"text/csv": _CSV, "application/json": _JSON}}
Charset = Annotated[
    str | None,
    Query(max_length=40, description="The file's encoding, if it is not Unicode.", examples=["windows-1250"]),
]


@router.post("/v1/users/{user}/judgments/import", openapi_extra={"requestBody": {"required": True, **_EITHER}})
async def import_judgments(user: OwnUser, runtime: Service, request: Request, charset: Charset = None) -> Imported:
    """Stores all the judgments of a CSV or JSON file, or none, and says what they replaced."""
    data = await read_body(request, limits.IMPORT_BYTES)
    headers = Message()
    headers["Content-Type"] = request.headers.get("content-type", "")
    file = await asyncio.to_thread(decode, data, charset or headers.get_content_charset())
    return await asyncio.to_thread(importing.import_judgments, runtime, user, file)


@router.get("/v1/users/{user}/judgments/export", responses={200: _EITHER})
def export_judgments(user: OwnUser, runtime: Service, format: import_export.Format = "csv") -> StreamingResponse:
    """The standing judgments, oldest first, as a file that can be imported."""
    return _download(import_export.export_judgments(runtime, user, format), "ariel-judgments", format)


@router.get("/v1/users/{user}/export")
def export_everything(user: OwnUser, runtime: Service) -> StreamingResponse:
    """The user's data as one JSON document, without secrets."""
    return _download(import_export.export_everything(runtime, user), "ariel-everything", "json")


def _download(chunks: Iterator[bytes], name: str, format: import_export.Format) -> StreamingResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}.{format}"', "X-Content-Type-Options": "nosniff"}
    return StreamingResponse(chunks, media_type=_TYPES[format], headers=headers)
