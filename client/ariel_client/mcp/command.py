"""`ariel-mcp`. Nothing of the `mcp` extra is imported until the options are read."""

import argparse
import asyncio
import logging
import math
import os
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from ariel_client import AsyncAriel, Misconfigured
from ariel_client.access import VARIABLES, access
from ariel_client.mcp.errors import SetupError

# With the gate's grace, this stays under the 60 seconds after which most clients give up.
DEFAULT_WAIT = 40


def main() -> None:
    options = _options()
    if find_spec("mcp") is None:
        sys.exit("ariel-mcp needs its extra: pip install 'ariel-client[mcp]'")
    handler = logging.StreamHandler()
    handler.setFormatter(_Terse("ariel-mcp: %(message)s"))
    logging.basicConfig(handlers=[handler])
    try:
        asyncio.run(_run(options))
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        sys.exit(f"ariel-mcp: {_explain(error)}")


async def _run(options: argparse.Namespace) -> None:
    from ariel_client.mcp import declarations, stdio
    from ariel_client.mcp.gate import Gate
    from ariel_client.mcp.relay import Relay
    from ariel_client.mcp.starter import starter
    from ariel_client.mcp.upstream import Endpoint, Program

    declared = declarations.read(options.config) if options.config else declarations.Declarations()
    headers = [*options.header, *os.environ.get("ARIEL_HEADERS", "").splitlines()]
    upstream = Program(options.command) if options.command else Endpoint.parse(options.url, headers, sse=options.sse)
    name = options.name or declared.name or upstream.name
    if not name.strip() or len(name) > declarations.MAX_TERM:
        raise SetupError(f"--name must have 1 to {declarations.MAX_TERM} characters.")
    if options.starter:
        print(await starter(upstream, name, read=options.read), end="")
        return
    try:
        ariel = AsyncAriel(*access(options.host))
    except LookupError as error:
        raise SetupError(str(error)) from None
    wait = 0 if options.shadow else options.wait
    gate = Gate(
        ariel,
        declared,
        name,
        wait,
        read=options.read,
        show=options.show,
        enforce=not options.shadow,
        is_local=bool(options.command),
        wake=partial(access, options.host) if options.host else None,
    )
    if options.shadow:
        logging.warning("SHADOW MODE, NOTHING IS ENFORCED: every call reaches the server. Remove --shadow to enforce.")
    async with ariel, upstream.connect() as server, stdio.connect() as client:
        relay = Relay(client, server, gate)
        await relay.run()
    if relay.server_stopped:
        raise SetupError("The server has stopped.")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="ariel-mcp",
        usage="%(prog)s [options] -- COMMAND [ARGUMENT ...]\n       %(prog)s [options] --url URL",
        description="Wraps an MCP server, and asks Ariel before a tool's arguments reach it.",
        epilog=f"Reads {', '.join(VARIABLES)}.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--read", action=argparse.BooleanOptionalAction, default=True, help="let Ariel read the values (the default)")
    add("--show", action="store_true", help="show the text in the question, and keep it until then")
    add("--shadow", action="store_true", help="enforce nothing: let every call run, and log what Ariel would say")
    add("--name", help="what Ariel calls the server (default: made from the command or URL)")
    add("--host", help="use the key that `ariel protect` made for this assistant")
    add("--config", type=Path, metavar="FILE", help="a TOML file of declarations")
    add("--starter", action="store_true", help="print a declarations file for the server's tools, and stop")
    add(
        "--wait",
        type=float,
        default=DEFAULT_WAIT,
        metavar="SECONDS",
        help="how long a call waits for your answer (default: %(default)s)",
    )
    add("--url", help="a server on Streamable HTTP")
    add("--sse", action="store_true", help="the server at --url speaks the older HTTP+SSE")
    add(
        "--header",
        action="append",
        default=[],
        metavar='"NAME: VALUE"',
        help="a header for --url; ${VARIABLE} is read from the environment",
    )
    add("command", nargs="*", metavar="COMMAND", help="a server on stdio")
    options = parser.parse_args()
    if bool(options.command) == bool(options.url):
        parser.error("give either -- COMMAND or --url URL")
    if options.command and (options.header or options.sse):
        parser.error("--header and --sse need --url")
    if options.show and not options.read:
        parser.error("--show does not go with --no-read")
    if not 0 <= options.wait < math.inf:
        parser.error("--wait must be 0 or more seconds")
    return options


def _explain(error: Exception) -> str:
    """One line for what the user can mend. Any other error is a bug, and keeps its traceback."""
    from httpx2 import HTTPError, HTTPStatusError
    from mcp import MCPError
    from mcp.client.oauth import OAuthError

    match error:
        case ExceptionGroup():
            return _explain(error.exceptions[0])
        case SetupError() | Misconfigured():
            return str(error)
        case OAuthError():
            return f"Cannot sign in to the server ({type(error).__name__}). Give its credentials in --header."
        case MCPError():
            return f"The server gave no tool list: {error.message!r}."
        case HTTPStatusError():
            return f"The server answered {error.response.status_code}."
        case HTTPError():
            return f"Cannot reach the server: {type(error).__name__}."
    raise error


class _Terse(logging.Formatter):
    def formatException(self, _: object) -> str:
        """A parser's traceback quotes the message, and so the user's data."""
        return ""
