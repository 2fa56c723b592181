"""Takes the path of ARIEL_PUBLIC_URL off a request, so that a proxy may pass it on or strip it."""

from starlette.types import ASGIApp, Receive, Scope, Send

# AuthZEN puts a service's own path after this one.
_DISCOVERY = "/.well-known/authzen-configuration"


class Unprefixed:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (prefix := scope["state"]["runtime"].settings.path_prefix):
            path = scope["path"]
            if path == prefix or path.startswith(f"{prefix}/"):
                scope["path"] = path.removeprefix(prefix) or "/"
                scope["raw_path"] = scope["raw_path"].removeprefix(prefix.encode()) or b"/"
            elif path == _DISCOVERY + prefix:
                scope["path"] = _DISCOVERY
            if scope["path"] == "/openapi.json":
                scope["root_path"] = prefix  # FastAPI then lists it under `servers`.
        await self.app(scope, receive, send)
