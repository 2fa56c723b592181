"""Turns errors into RFC 9457 problem documents. No other module knows their statuses."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from ariel import errors
from ariel.inputs import describe

MEDIA_TYPE = "application/problem+json"

_STATUSES: dict[type[Exception], int] = {
    errors.Malformed: 400,
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.TooLarge: 413,
    errors.UnsupportedType: 415,
    errors.Invalid: 422,
    errors.TooFast: 429,
    errors.Unavailable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}
_SHOWN_ERRORS = 10
REFUSALS = (errors.ArielError, RequestValidationError, HTTPException)


class FieldProblem(BaseModel):
    field: str = Field(examples=["flow.data_type"])
    problem: str = Field(examples=["must not be blank or invisible"])


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    code: str = Field(description="Stable, for programs.")
    detail: str
    errors: list[FieldProblem] = []


def problem(
    status: int,
    code: str,
    detail: str,
    fields: Sequence[errors.Invalid] = (),
    headers: Mapping[str, str] | None = None,
) -> Response:
    listed = [FieldProblem(field=each.field, problem=each.problem) for each in fields]
    body = Problem(title=HTTPStatus(status).phrase, status=status, code=code, detail=detail, errors=listed)
    return Response(body.model_dump_json(), status, headers or _HEADERS.get(status), MEDIA_TYPE)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {
        status: {"description": HTTPStatus(status).name.replace("_", " ").capitalize(), "content": content}
        for status in statuses
    }


def invalid_fields(error: RequestValidationError) -> list[errors.Invalid]:
    # A location starts with body, path, query or header, which is said only when nothing follows.
    return [describe(each | {"loc": each["loc"][1:] or each["loc"]}) for each in error.errors()[:_SHOWN_ERRORS]]


def refusal(error: errors.ArielError | RequestValidationError | HTTPException) -> Response:
    if isinstance(error, HTTPException):
        return problem(error.status_code, HTTPStatus(error.status_code).name.lower(), error.detail, (), error.headers)
    if isinstance(error, RequestValidationError):
        fields = invalid_fields(error)
        return problem(422, errors.Invalid.code, "; ".join(map(str, fields)), fields)
    fields = [error] if isinstance(error, errors.Invalid) else []
    headers = {"Retry-After": str(error.seconds)} if isinstance(error, errors.TooFast) else None
    return problem(_STATUSES[type(error)], error.code, str(error), fields, headers)


def handle_errors(app: FastAPI) -> None:
    async def refuse(_: Request, error: Any) -> Response:
        return refusal(error)

    for kind in REFUSALS:
        app.add_exception_handler(kind, refuse)
