"""The cookies, and the CSRF token that is tied to one of them."""

import hmac
from typing import Literal

from fastapi import Request, Response

from ariel import limits
from ariel.web.prefix import path_prefix

# `visitor` protects the sign-in forms, `next` is the page that sent someone to them, and `sign_on` ties the provider's
# answer to the browser that asked for it. After `signed_out`, the provider must ask who is signing in.
Name = Literal["session", "visitor", "next", "sign_on", "signed_out"]

_LIFETIMES = {
    "session": limits.SESSION,
    "visitor": limits.SESSION,
    "signed_out": limits.SESSION,
    "next": limits.SIGN_IN_LINK,
    "sign_on": limits.SIGN_IN_LINK,
}


def _secure(request: Request) -> bool:
    return bool(request.state.runtime.settings.public_url.lower().startswith("https:"))


def _full(request: Request, name: Name) -> str:
    if not _secure(request):
        return f"ariel_{name}"
    # A neighbouring subdomain cannot plant a `__Host-` cookie, but browsers take one only for the path "/".
    return f"__Secure-ariel_{name}" if path_prefix(request) else f"__Host-ariel_{name}"


def read(request: Request, name: Name) -> str:
    return request.cookies.get(_full(request, name), "")


def write(request: Request, response: Response, name: Name, value: str) -> None:
    """An empty value removes the cookie. Lax lets a link in an agent's message find the person signed in."""
    seconds = int(_LIFETIMES[name].total_seconds()) if value else 0
    path, secure = path_prefix(request) or "/", _secure(request)
    response.set_cookie(_full(request, name), value, seconds, path=path, secure=secure, httponly=True, samesite="lax")


def csrf_token(secret: str) -> str:
    return hmac.new(secret.encode(), b"csrf", "sha256").hexdigest()
