"""The ARIEL_* variables."""

import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from platformdirs import user_cache_path, user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError, ValidationInfo
from pydantic_settings import BaseSettings, SettingsConfigDict

from ariel.errors import Invalid
from ariel.inputs import describe


def _database_url(url: str) -> str:
    if url.startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
        return url
    if url.startswith("sqlite:///") and url.removeprefix("sqlite:///") not in ("", ":memory:"):
        return url
    raise ValueError("must be sqlite:///PATH or postgresql://...")


def _web_url(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("must be an http:// or https:// URL")
    return url


def _public_url(url: str) -> str:
    # The path goes into pages and cookies as it is.
    if not re.fullmatch(r"[^/]+//[^/?#]+(/[\w~-][\w.~-]*)*", url, re.ASCII):
        raise ValueError("may have a path of letters, digits and - . _ ~ between single slashes, and nothing after it")
    return url


def _provider_url(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme != "https" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
        raise ValueError("must be an https:// URL, unless it is on loopback")
    return url


def _oidc_client(client_id: str | None, info: ValidationInfo) -> str | None:
    if client_id and not info.data.get("oidc_issuer"):
        raise ValueError("needs ARIEL_OIDC_ISSUER as well")
    return client_id


def _token_clients(listed: str | None, info: ValidationInfo) -> str | None:
    listed = listed or info.data.get("oidc_client_id")
    if info.data.get("oidc_audience") and not listed:
        raise ValueError(
            "must list the clients whose access tokens count as a person's, if there is no ARIEL_OIDC_CLIENT_ID"
        )
    return listed


def _oidc_audience(audience: str | None, info: ValidationInfo) -> str | None:
    if bool(audience or info.data.get("oidc_client_id")) != bool(info.data.get("oidc_issuer")):
        unused = "this or ARIEL_OIDC_CLIENT_ID must be set when ARIEL_OIDC_ISSUER is"
        raise ValueError("needs ARIEL_OIDC_ISSUER as well" if audience else unused)
    return audience


def _own_scope(scope: str) -> str:
    # Any application's token may have a standard scope, an agent's too.
    if scope.split() != [scope] or scope in ("openid", "profile", "email", "address", "phone", "offline_access"):
        raise ValueError("must be one scope that is Ariel's alone, such as ariel")
    return scope


def _template(url: str) -> str:
    if "{id}" not in url:
        raise ValueError("must contain {id}")
    return url


def _sendable(key: SecretStr) -> SecretStr:
    # Any other key, such as one read with its line break, could never match a header.
    if not re.fullmatch("[!-~]{16,}", key.get_secret_value()):
        raise ValueError("must be at least 16 printable ASCII characters, without spaces or line breaks")
    return key


def _header_value(key: SecretStr) -> SecretStr:
    if not re.fullmatch("[!-~]+", key.get_secret_value()):
        raise ValueError("must be printable ASCII characters, without spaces or line breaks")
    return key


def _beside_llm_url(model: str | None, info: ValidationInfo) -> str | None:
    if bool(model) != bool(info.data.get("llm_base_url")):
        raise ValueError("needs ARIEL_LLM_BASE_URL as well" if model else "must be set when ARIEL_LLM_BASE_URL is")
    return model


def _signing_secret(secret: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
    if bool(secret) != bool(info.data.get("webhook_url")):
        raise ValueError("needs ARIEL_WEBHOOK_URL as well" if secret else "must be set when ARIEL_WEBHOOK_URL is")
    one = "(whsec_)?([A-Za-z0-9+/]{4}){8,}([A-Za-z0-9+/]{3}=|[A-Za-z0-9+/]{2}==)?"
    if secret and not re.fullmatch(f"{one}( {one})?", secret.get_secret_value()):
        raise ValueError("must be whsec_ followed by at least 24 bytes in base64, or two of those with a space between")
    return secret


WebUrl = Annotated[str, AfterValidator(_web_url)]
BaseUrl = Annotated[WebUrl, AfterValidator(lambda url: url.rstrip("/"))]
ProviderUrl = Annotated[WebUrl, AfterValidator(_provider_url)]
LogLevel = Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ARIEL_", env_ignore_empty=True, frozen=True)

    database_url: Annotated[str, AfterValidator(_database_url)] = Field(
        default_factory=lambda: f"sqlite:///{user_data_path('ariel') / 'ariel.db'}", repr=False
    )
    database_connections: int = Field(default=10, ge=2)
    admin_key: Annotated[SecretStr, AfterValidator(_sendable)] | None = None
    public_url: Annotated[BaseUrl, AfterValidator(_public_url)] = "http://127.0.0.1:8000"
    escalation_url: Annotated[str, AfterValidator(_template)] | None = None
    escalation_seconds: float = Field(default=24 * 3600, gt=0, le=365 * 24 * 3600)
    notify: str = Field(default="", repr=False)  # "desktop" and Apprise URLs, between spaces.
    lease_seconds: float = Field(default=15, gt=0, le=3600)
    cached_judgments: int = Field(default=100_000, ge=1)
    concurrent_requests: int = Field(default=1000, ge=1)
    key_requests_per_minute: int = Field(default=1200, ge=1)
    retention_days: float | None = Field(default=None, gt=0, le=36_500)
    norms_file: Path | None = None
    community_file: Path | None = None
    embeddings: bool = True
    model_folder: Path = Field(default_factory=lambda: user_cache_path("ariel") / "models")
    llm_base_url: BaseUrl | None = Field(default=None, repr=False)
    llm_model: Annotated[str | None, AfterValidator(_beside_llm_url)] = Field(default=None, max_length=200)
    llm_api_key: Annotated[SecretStr, AfterValidator(_header_value)] | None = None
    llm_mapping_seconds: float = Field(default=2, gt=0, le=60)
    llm_regenerate_seconds: float = Field(default=600, ge=0, le=365 * 24 * 3600)
    llm_timeout_seconds: float = Field(default=120, gt=0, le=3600)
    llm_prompt_tokens: int = Field(default=4000, ge=1500)
    llm_temperature: float | None = Field(default=None, ge=0, le=2)
    llm_max_tokens: int | None = Field(default=None, ge=1)
    llm_max_completion_tokens: int | None = Field(default=None, ge=1)
    webhook_url: WebUrl | None = Field(default=None, repr=False)
    webhook_secret: Annotated[SecretStr | None, AfterValidator(_signing_secret)] = None
    oidc_issuer: ProviderUrl | None = None
    oidc_client_id: Annotated[str | None, AfterValidator(_oidc_client)] = None
    oidc_client_secret: SecretStr | None = None
    oidc_audience: Annotated[str | None, AfterValidator(_oidc_audience)] = None
    oidc_scope: Annotated[str, AfterValidator(_own_scope)] = "ariel"
    oidc_token_clients: Annotated[str | None, AfterValidator(_token_clients)] = None
    oidc_user_claim: str = "sub"
    oidc_token_user_claim: str | None = None
    oidc_create_users: bool = False
    log_level: LogLevel = "info"

    @cached_property
    def path_prefix(self) -> str:
        return urlsplit(self.public_url).path

    def link_to(self, escalation_id: str) -> str:
        return (self.escalation_url or f"{self.public_url}/questions/{{id}}").replace("{id}", escalation_id)


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = describe(error.errors()[0])
        raise Invalid(f"ARIEL_{problem.field.upper()}", problem.problem) from None
