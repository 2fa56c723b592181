"""The wrapped server: how to reach it, and what to call it when the user has not said."""

import hashlib
import json
import logging
import os
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import httpx2
from mcp.client.oauth import BrowserAuth, FileOAuthStore
from mcp.client.sse import sse_client
from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.client.streamable_http import MCP_SESSION_ID, streamable_http_client

from ariel_client import home
from ariel_client.mcp.errors import SetupError

if TYPE_CHECKING:
    from mcp.client._transport import TransportStreams

logger = logging.getLogger(__name__)

Streams: TypeAlias = "TransportStreams"

# The transport sends its last session's id with every message. A message can replace a header, but not remove one.
NO_SESSION = {MCP_SESSION_ID: ""}

LAUNCHERS = re.compile(r"npx|bunx|uvx|node|python[\d.]*")
LAUNCHER_FLAGS = ("-y", "--yes", "-m")


@dataclass(frozen=True)
class Program:
    command: Sequence[str]

    @property
    def name(self) -> str:
        program, *arguments = self.command
        label = Path(program).stem
        # Other arguments can hold secrets, so they count only in the digest.
        target = next((word for word in arguments if word not in LAUNCHER_FLAGS), "")
        if LAUNCHERS.fullmatch(label) and re.fullmatch(r"(?!-)([A-Z]:)?[\w@./\\ -]+", target):
            label = target if target.startswith("@") else Path(target).name
        # `python server.py` is another server in another folder.
        files = {word: str(Path(word).absolute()) for word in self.command if os.access(word, os.F_OK)}
        return _named(label, [files.get(word, word) for word in self.command])

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Streams]:
        program, *arguments = self.command
        environment = {name: value for name, value in os.environ.items() if not name.upper().startswith("ARIEL_")}
        server = StdioServerParameters(command=program, args=arguments, env=environment)
        async with AsyncExitStack() as stack:
            try:
                streams = await stack.enter_async_context(stdio_client(server))
            except OSError as error:
                raise SetupError(f"Cannot start {program}: {error.strerror}.") from None
            yield streams


@dataclass(frozen=True)
class Endpoint:
    url: httpx2.URL
    headers: dict[str, str]
    sse: bool

    @classmethod
    def parse(cls, url: str, headers: Sequence[str], *, sse: bool) -> "Endpoint":
        try:
            parsed = httpx2.URL(url)
        except httpx2.InvalidURL as error:
            raise SetupError(f"--url is not valid: {error}") from None
        if parsed.scheme not in ("http", "https") or not parsed.host:
            raise SetupError("--url must start with http:// or https:// and a host.")
        return cls(parsed, dict(map(_header, headers)), sse)

    @property
    def name(self) -> str:
        # A path or a query can hold a secret, so they count only in the digest.
        return _named(self.url.netloc.decode(), [str(self.url)])

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Streams]:
        url = str(self.url)
        if self.sse:
            transport = sse_client(url, httpx_client_factory=self._http, max_sse_event_size=None)
            async with transport as streams:
                yield streams
            return
        async with (
            self._http() as http,
            streamable_http_client(
                url, http_client=http, max_sse_event_size=None, keep_open_on_network_error=True
            ) as streams,
        ):
            yield streams

    def _http(self, *_: object, **__: object) -> httpx2.AsyncClient:
        # How long a call or a silence may last is for the client to say.
        return httpx2.AsyncClient(
            headers=self.headers,
            auth=None if "authorization" in map(str.lower, self.headers) else _sign_in(),
            timeout=httpx2.Timeout(30, read=None),
            event_hooks={"request": [_drop_session], "response": [_log_refusal]},
        )


Upstream = Program | Endpoint


def _sign_in() -> BrowserAuth:
    """If the server asks for OAuth. Its tokens lie in an owner-only file, beside Ariel's own keys."""
    return BrowserAuth("Ariel", store=FileOAuthStore(Path(home.folder(), "oauth"), encryption_key=None))


def _named(label: str, identity: list[str]) -> str:
    digest = hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:12]
    # Digits alone in brackets would be read as a phone number, with the label as its owner's name.
    return f"{label[:100]} ({'x' if digest.isdigit() else ''}{digest})"


def _header(line: str) -> tuple[str, str]:
    try:
        line = re.sub(r"\$\{(\w+)\}", lambda match: os.environ[match[1]], line)
    except KeyError as error:
        raise SetupError(f"--header uses the variable {error.args[0]}, which is not set.") from None
    if not (header := re.fullmatch(r"([\w!#$%&'*+.^`|~-]+):([\t -~]*)", line.strip(), re.ASCII)):
        raise SetupError('--header must be "Name: value", on one line and in ASCII.')
    return header[1], header[2].strip()


async def _drop_session(request: httpx2.Request) -> None:
    if request.headers.get(MCP_SESSION_ID) == "":
        del request.headers[MCP_SESSION_ID]


async def _log_refusal(response: httpx2.Response) -> None:
    if response.status_code in (401, 403) and "resource_metadata" not in response.headers.get("WWW-Authenticate", ""):
        logger.warning("The server answered %d. Check the credentials in --header.", response.status_code)
