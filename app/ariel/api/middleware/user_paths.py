"""Refuses a user id with an encoded slash. Routing sees the decoded path, so `ann%2Fsettings` would reach `ann`."""

import re

from starlette.types import ASGIApp, Receive, Scope, Send

from ariel.api.errors import refusal
from ariel.errors import Invalid
from ariel.inputs import NO_SLASH

_SLASH_IN_USER = re.compile(rb"/v1/users/[^/]*%2[Ff]")


class WholeUserIds:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and _SLASH_IN_USER.match(scope["raw_path"]):
            return await refusal(Invalid("user", NO_SLASH))(scope, receive, send)
        return await self.app(scope, receive, send)
