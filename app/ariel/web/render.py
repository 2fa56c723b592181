"""Makes pages, and the pages for errors."""

from typing import Any, NamedTuple

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.datastructures import FormData

from ariel import errors
from ariel.terms.meaning import LEVELS
from ariel.web import calls, effects, wording
from ariel.web.prefix import prefixed_page
from ariel.web.revealing import revealed

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
}

_TEMPLATES = Environment(
    loader=PackageLoader("ariel.web"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=revealed,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(words=wording, calls=calls, effects=effects, LEVELS=LEVELS)
_TEMPLATES.filters.update(plainly=calls.data)

_STATUSES: dict[type[Exception], int] = {
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.TooLarge: 413,
    errors.Invalid: 422,
    errors.Unavailable: 503,
}
_TROUBLES = {
    400: ("That did not work", "Ariel could not read that form. Nothing was changed."),
    403: ("That form has expired", "Nothing was changed. Go back, reload the page and try again."),
    404: ("There is nothing here", "The address may be mistyped, or belong to someone else."),
    408: ("That took too long", "Nothing was changed. Try again."),
    409: ("That is already settled", "It was answered, changed or withdrawn meanwhile. Nothing was changed."),
    410: ("That page is gone", "It showed what came of a form, and Ariel keeps that only for a while."),
    413: ("That is too large", "Nothing was changed."),
    422: ("That did not work", "Nothing was changed. Go back to mend it."),
    429: ("Too many attempts", "Wait a few minutes, then try to sign in again."),
    500: ("Something went wrong", "Try again in a moment. A fault never lets an agent share anything."),
    503: ("Ariel is busy", "Try again in a moment."),
    504: ("That was already sent", "Ariel cannot tell yet whether it worked. Look before you send it again."),
}


class Problem(NamedTuple):
    """Why the form at this path was refused."""

    path: str
    cause: str | None
    typed: FormData


def render(request: Request, template: str, status: int = 200, /, **values: Any) -> Response:
    done = request.scope.get("done", "")
    error = request.scope.get("problem")
    common = {
        "session": request.scope.get("person"),
        "csrf": request.scope.get("csrf"),
        "notice": wording.NOTICES.get(done) or wording.SETBACKS.get(done),
        "setback": done in wording.SETBACKS,
        "sent": request.scope.get("sent"),
        "changes": request.scope.get("changes", ()),
        "made": request.scope.get("effect"),
        "problem": error and Problem(request.scope["path"], _cause(error), request.scope["form"]),
    }
    html = _TEMPLATES.get_template(f"{template}.html").render(common | values)
    return HTMLResponse(prefixed_page(request, html), status, HEADERS)


def trouble(request: Request, status: int, cause: str | None = None) -> Response:
    title, advice = _TROUBLES.get(status, _TROUBLES[404])
    section = "/" + request.scope["path"].split("/")[1]
    back = wording.WAYS_BACK.get(section, wording.WAYS_BACK["/"])
    values = {"title": title, "advice": advice, "cause": cause, "back": back}
    return render(request, "trouble", status, **values, notice=None, changes=(), made=None)


def explain(request: Request, error: errors.ArielError) -> Response:
    return trouble(request, _STATUSES.get(type(error), 400), _cause(error))


def _cause(error: errors.ArielError) -> str | None:
    if isinstance(error, errors.Invalid):
        return f"{wording.FIELDS.get(error.field, error.field)}: {error.problem}"
    return str(error) if isinstance(error, errors.TooLarge) else None
