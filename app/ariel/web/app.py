"""Adds the pages to an application whose lifespan provides the runtime."""

from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from starlette.exceptions import HTTPException

from ariel.web import (
    activity,
    answers,
    decision,
    forgotten,
    importing,
    inbox,
    ladders,
    parties,
    pins,
    questions,
    rules,
    sent,
    settings,
    sign_in,
    sign_on,
    start,
)
from ariel.web.render import HEADERS, trouble

ROUTERS = (
    sign_in.door,
    sign_in.attempts,
    sign_in.router,
    sign_on.router,
    inbox.router,
    inbox.fragments,
    questions.router,
    activity.router,
    decision.router,
    answers.router,
    importing.router,
    importing.uploads,
    importing.carried,
    forgotten.router,
    parties.router,
    ladders.router,
    pins.router,
    rules.router,
    start.router,
    settings.router,
    sent.router,
)


async def _static(name: str) -> Response:
    if name not in ("ariel.css", "ariel.js", "icon.svg"):
        raise HTTPException(404)
    return FileResponse(Path(__file__).parent / "static" / name, headers=HEADERS)


def add_pages(app: FastAPI) -> FastAPI:
    for router in ROUTERS:
        app.include_router(router)
    app.add_api_route("/static/{name}", _static, include_in_schema=False)
    for_programs: Any = app.exception_handlers[HTTPException]

    @app.exception_handler(HTTPException)
    async def unmatched(request: Request, error: HTTPException) -> Response:
        response: Response = await for_programs(request, error)
        if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/v1/"):
            response = trouble(request, error.status_code)
            response.headers.update(error.headers or {})
        return response

    return app
