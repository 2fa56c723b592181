"""The three cookies, and the CSRF token that is tied to one of them."""

import hmac
from typing import Literal

from fastapi import Request, Response

from ariel import limits

# `visitor` protects the sign-in forms, and `next` is the page that sent someone to them.
Name = Literal["session", "visitor", "next"]

_LIFETIMES = {"session": limits.SESSION, "visitor": limits.SESSION, "next": limits.SIGN_IN_LINK}


def _secure(request: Request) -> bool:
    return bool(request.state.runtime.settings.public_url.lower().startswith("https:"))


def _full(request: Request, name: Name) -> str:
    # With this prefix, a neighbouring subdomain cannot plant the cookie.
    return f"{'__Host-' if _secure(request) else ''}ariel_{name}"


def read(request: Request, name: Name) -> str:
    return request.cookies.get(_full(request, name), "")


def write(request: Request, response: Response, name: Name, value: str) -> None:
    """An empty value removes the cookie. Lax lets a link in an agent's message find the person signed in."""
    seconds = int(_LIFETIMES[name].total_seconds()) if value else 0
    response.set_cookie(_full(request, name), value, seconds, secure=_secure(request), httponly=True, samesite="lax")


def csrf_token(secret: str) -> str:
    return hmac.new(secret.encode(), b"csrf", "sha256").hexdigest()
