"""The OpenID provider: what it publishes, calls to it, and whether it signed a token."""

import asyncio
import logging
import math
import time
from typing import Any, NamedTuple

import httpx
from joserfc import jwt
from joserfc.errors import ClaimError, InvalidKeyIdError, JoseError
from joserfc.jwk import KeySet
from joserfc.jws import JWSRegistry
from pydantic import BaseModel

from ariel.errors import Unauthenticated, Unavailable
from ariel.records import now
from ariel.settings import ProviderUrl

log = logging.getLogger(__name__)

Claims = dict[str, Any]

_TRUST_SECONDS = 300.0  # So long a key that the provider has withdrawn may still pass.
_PAUSE_SECONDS = 5.0  # Between two fetches, since anyone can send a token that names an unknown key.
_CALL_SECONDS = 10.0
_CLOCK_SKEW_SECONDS = 30
_UNREACHABLE = "The sign-on provider cannot be reached."


class _Signatures(JWSRegistry):
    max_header_length = 8192  # Some providers put a certificate there.


# Public-key algorithms only: with HS256, whoever has the published key could sign.
_SIGNATURES = _Signatures(
    algorithms=[*(f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)), "EdDSA", "Ed25519"],
    strict_check_header=False,
)


class Metadata(BaseModel):
    issuer: str
    authorization_endpoint: ProviderUrl
    token_endpoint: ProviderUrl
    jwks_uri: ProviderUrl
    userinfo_endpoint: ProviderUrl | None = None
    token_endpoint_auth_methods_supported: list[str] = ["client_secret_basic"]
    authorization_response_iss_parameter_supported: bool = False


class _Published(NamedTuple):
    metadata: Metadata
    keys: KeySet
    fetched: float


class Provider:
    """Async, so that a slow provider holds none of the threads that requests with keys need."""

    def __init__(self, issuer: str) -> None:
        self.issuer = issuer
        self._tls = httpx.create_ssl_context()
        self._lock = asyncio.Lock()
        self._published: _Published | None = None
        self._tried = -math.inf

    async def metadata(self) -> Metadata:
        return (await self._no_older_than(_TRUST_SECONDS)).metadata

    async def verify(self, token: str, audience: str) -> tuple[Claims, Claims]:
        """The header and the claims of a current token that the provider signed for this audience."""
        wanted = jwt.JWTClaimsRegistry(
            now=int(now().timestamp()),
            leeway=_CLOCK_SKEW_SECONDS,
            iss={"essential": True, "value": self.issuer},
            aud={"essential": True, "value": audience},
            sub={"essential": True},
            exp={"essential": True},
        )
        try:
            try:
                signed = await self._signed(token, _TRUST_SECONDS)
            except InvalidKeyIdError:
                signed = await self._signed(token, _PAUSE_SECONDS)
            wanted.validate(signed.claims)
        except ClaimError as error:
            raise Unauthenticated(f"The token's '{error.claim}' claim is missing or not accepted.") from None
        except (JoseError, ValueError, TypeError):
            raise Unauthenticated("The token is not a JWT that the provider's current keys have signed.") from None
        return signed.header, signed.claims

    async def call(self, method: str, url: str, **options: Any) -> Claims:
        """The JSON object of a success. A refusal is Unauthenticated, and any other fault Unavailable."""
        try:
            async with asyncio.timeout(_CALL_SECONDS), httpx.AsyncClient(verify=self._tls, timeout=None) as http:
                answer = await http.request(method, url, **options)
            if answer.status_code in (400, 401, 403):
                raise Unauthenticated(f"The provider answered {answer.status_code} at {url}.")
            return dict(answer.raise_for_status().json())
        except (httpx.HTTPError, TimeoutError, ValueError, TypeError):
            log.warning("the sign-on provider failed", extra={"fields": {"url": url}}, exc_info=True)
            raise Unavailable(_UNREACHABLE) from None

    async def _signed(self, token: str, keys_seconds: float) -> jwt.Token:
        keys = (await self._no_older_than(keys_seconds)).keys
        return jwt.decode(token, keys, registry=_SIGNATURES)

    async def _no_older_than(self, seconds: float) -> _Published:
        if known := self._known(seconds):
            return known
        async with self._lock:
            if known := self._known(seconds):
                return known
            if time.monotonic() - self._tried < _PAUSE_SECONDS:
                raise Unavailable(_UNREACHABLE)
            try:
                self._published = await self._fetch()
            finally:
                self._tried = time.monotonic()
            return self._published

    def _known(self, seconds: float) -> _Published | None:
        known = self._published
        return known if known and time.monotonic() - known.fetched < seconds else None

    async def _fetch(self) -> _Published:
        try:
            discovery = f"{self.issuer.rstrip('/')}/.well-known/openid-configuration"
            metadata = Metadata.model_validate(await self.call("GET", discovery))
            if metadata.issuer != self.issuer:
                raise ValueError(f"it calls itself {metadata.issuer}, and ARIEL_OIDC_ISSUER must be exactly that")
            keys = KeySet.import_key_set({"keys": (await self.call("GET", metadata.jwks_uri))["keys"]})
        except (Unauthenticated, JoseError, ValueError, TypeError, KeyError) as error:
            # The cause can quote only what the provider publishes to everyone.
            log.warning("the sign-on provider cannot be used", extra={"fields": {"cause": str(error)}})
            raise Unavailable(_UNREACHABLE) from None
        return _Published(metadata, keys, time.monotonic())
