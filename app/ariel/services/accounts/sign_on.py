"""OpenID Connect: the code flow that signs people in to the pages, and access tokens that act as their user."""

import asyncio
import hmac
import re
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from urllib.parse import quote

import httpx
from pydantic import TypeAdapter, ValidationError

from ariel import limits
from ariel.errors import Forbidden, NotFound, Unauthenticated
from ariel.inputs import UserId, first_problem
from ariel.inputs.accounts import UserInput
from ariel.records import now
from ariel.records.accounts import SIGN_ON, Key
from ariel.services.accounts.access import hash_secret
from ariel.services.accounts.provider import Claims, Provider
from ariel.services.accounts.sessions import start_session
from ariel.services.accounts.users import get_user, put_user
from ariel.services.runtime import Runtime
from ariel.settings import Settings

CALLBACK = "/oidc/callback"
_SCOPES = {"sub": "openid", "email": "openid email"}
_CLIENT_CLAIMS = ("azp", "client_id", "cid", "appid")
_ID_TOKEN = re.compile(r"(?:application/)?id(?:[_-]?token)?(?:\+jwt)?", re.IGNORECASE)
_USER_ID: TypeAdapter[str] = TypeAdapter(UserId)


@dataclass(frozen=True)
class Attempt:
    """One sign-in. All its values follow from a secret that the browser keeps, so any replica can finish it."""

    secret: str = field(default_factory=lambda: secrets.token_urlsafe(32))

    def value(self, name: str) -> str:
        return hmac.new(self.secret.encode(), name.encode(), "sha256").hexdigest()


async def authorization_url(runtime: Runtime, attempt: Attempt, *, prompt: bool) -> str:
    """With `prompt`, the provider asks who this is, even if it still has a session with them."""
    settings, metadata = runtime.settings, await _provider(runtime, runtime.settings.oidc_client_id).metadata()
    challenge = urlsafe_b64encode(sha256(attempt.value("verifier").encode()).digest()).rstrip(b"=")
    query = {
        "response_type": "code",
        "client_id": settings.oidc_client_id,
        "redirect_uri": settings.public_url + CALLBACK,
        "scope": _SCOPES.get(settings.oidc_user_claim, "openid profile"),
        "state": attempt.value("state"),
        "nonce": attempt.value("nonce"),
        "code_challenge": challenge.decode(),
        "code_challenge_method": "S256",
        **({"prompt": "login"} if prompt else {}),
    }
    return str(httpx.URL(metadata.authorization_endpoint).copy_merge_params(query))


async def finish_sign_in(runtime: Runtime, attempt: Attempt, returned: Mapping[str, str]) -> str:
    """Takes the query that the provider sent the browser back with, and returns the session's secret."""
    settings, provider = runtime.settings, _provider(runtime, runtime.settings.oidc_client_id)
    if not attempt.secret or hash_secret(returned.get("state", "")) != hash_secret(attempt.value("state")):
        raise Unauthenticated("This browser did not start that sign-in.")
    metadata = await provider.metadata()
    names_itself = "iss" in returned or metadata.authorization_response_iss_parameter_supported
    if names_itself and returned.get("iss") != provider.issuer:
        raise Unauthenticated("The answer came from another provider.")
    if "code" not in returned:
        raise Unauthenticated("The provider gave no code.")
    tokens = await _redeem(settings, provider, attempt, returned["code"])
    _, claims = await provider.verify(str(tokens.get("id_token")), str(settings.oidc_client_id))
    if claims.get("nonce") != attempt.value("nonce") or claims.get("azp") not in (None, settings.oidc_client_id):
        raise Unauthenticated("The ID token is of another sign-in.")
    if settings.oidc_user_claim not in claims and metadata.userinfo_endpoint:
        bearer = {"Authorization": f"Bearer {tokens.get('access_token')}"}
        about = await provider.call("GET", metadata.userinfo_endpoint, headers=bearer)
        if about.get("sub") != claims["sub"]:
            raise Unauthenticated("The provider's user info is about someone else.")
        claims = about
    user_id = await asyncio.to_thread(_user_of, runtime, claims, settings.oidc_user_claim)
    return await asyncio.to_thread(start_session, runtime, user_id, SIGN_ON, limits.SIGN_ON_SESSION)


def takes_as_token(runtime: Runtime, secret: str) -> bool:
    return runtime.settings.oidc_audience is not None and secret.count(".") == 2


async def authenticate_token(runtime: Runtime, token: str) -> Key:
    """A token may do what a user key may, such as answering questions, so it must be meant for just that."""
    settings = runtime.settings
    header, claims = await _provider(runtime, settings.oidc_audience).verify(token, str(settings.oidc_audience))
    if any(_ID_TOKEN.fullmatch(str(each)) for each in (header.get("typ"), claims.get("typ"), claims.get("token_use"))):
        raise Unauthenticated("This is an ID token. Send an access token.")
    if "cnf" in claims:
        raise Unauthenticated("The token is bound to a key or certificate, which Ariel cannot check.")
    scopes = claims.get("scope", claims.get("scp"))
    if settings.oidc_scope not in (scopes if isinstance(scopes, list) else str(scopes or "").split()):
        raise Forbidden(f"The token lacks the scope '{settings.oidc_scope}'.")
    clients = {str(claims[name]) for name in _CLIENT_CLAIMS if name in claims}
    is_its_own = str(claims["sub"]).removesuffix("@clients") in clients or claims.get("idtyp") == "app"
    if is_its_own or "act" in claims:
        raise Forbidden("The token was issued to a program, for itself or to act for someone. Give it an agent key.")
    # Most programs' tokens look like a person's, so only the client that got the token tells them apart.
    if not clients or not clients <= set(re.split(r"[,\s]+", settings.oidc_token_clients or "")):
        raise Forbidden("The token was issued to a client that ARIEL_OIDC_TOKEN_CLIENTS does not list.")
    user_id = await asyncio.to_thread(
        _user_of, runtime, claims, settings.oidc_token_user_claim or settings.oidc_user_claim
    )
    # One id for all of a user's tokens, so that they share one rate limit.
    return Key(f"{SIGN_ON}:{hash_secret(user_id)}", "user", "access token", user_id, True, now())


def _provider(runtime: Runtime, needed_setting: str | None) -> Provider:
    if runtime.provider is None or needed_setting is None:
        raise NotFound("sign-on provider")
    return runtime.provider


async def _redeem(settings: Settings, provider: Provider, attempt: Attempt, code: str) -> Claims:
    metadata, client_id, basic = await provider.metadata(), str(settings.oidc_client_id), None
    form = {
        "grant_type": "authorization_code",
        "code": code,
        "redirect_uri": settings.public_url + CALLBACK,
        "code_verifier": attempt.value("verifier"),
    }
    if settings.oidc_client_secret is None:
        form["client_id"] = client_id
    elif "client_secret_basic" in metadata.token_endpoint_auth_methods_supported:
        # RFC 6749 has both parts encoded first, unlike plain Basic authentication.
        basic = quote(client_id, safe=""), quote(settings.oidc_client_secret.get_secret_value(), safe="")
    else:
        form |= {"client_id": client_id, "client_secret": settings.oidc_client_secret.get_secret_value()}
    return await provider.call("POST", metadata.token_endpoint, data=form, auth=basic)


def _user_of(runtime: Runtime, claims: Claims, name: str) -> str:
    try:
        user_id = _USER_ID.validate_python(claims.get(name))
    except ValidationError as error:
        raise Forbidden(f"The '{name}' claim cannot be a user id: {first_problem(error).problem}.") from None
    if name == "email" and claims.get("email_verified") is not True:
        raise Forbidden("The provider has not verified this email address.")
    try:
        get_user(runtime, user_id)
    except NotFound:
        if not runtime.settings.oidc_create_users:
            raise Forbidden("This person is not a user of Ariel.") from None
        put_user(runtime, user_id, UserInput())
    return user_id
