"""A declarations file to fill in, made from a server's tool list."""

import re

from mcp import Client
from mcp.types import Tool

from ariel_client.mcp.declarations import arguments_of
from ariel_client.mcp.errors import SetupError
from ariel_client.mcp.upstream import Upstream

HEADING = """\
# Declarations for ariel-mcp. As it stands, this file changes nothing.
# To declare an argument, remove its # and name its data type, or list it in not_personal.

# What Ariel calls this server. Answers belong to the name, so give each server its own.
name = {name}
"""
TOOL = """
[tools.{tool}]
# to = ""
# purpose = ""
not_personal = []
"""
LIST_TIMEOUT = 120


async def starter(upstream: Upstream, name: str) -> str:
    tools: dict[str, Tool] = {}
    cursors: list[str | None] = [None]
    async with Client(upstream.connect(), read_timeout_seconds=LIST_TIMEOUT) as client:
        while True:
            page = await client.list_tools(cursor=cursors[-1])
            tools |= {tool.name: tool for tool in page.tools}
            # An empty cursor is a cursor. A server that means the end by it gives it again.
            if page.next_cursor is None or (page.next_cursor == "" and "" in cursors):
                break
            if page.next_cursor in cursors:
                raise SetupError("The server's tool list never ends.")
            cursors.append(page.next_cursor)
    return HEADING.format(name=_string(name)) + "".join(map(_section, tools.values()))


def _section(tool: Tool) -> str:
    # No value comes from the server: it must not describe its own flows.
    sends = (f'# sends.{_key(argument)} = ""\n' for argument in arguments_of(tool.input_schema))
    return TOOL.format(tool=_key(tool.name)) + "".join(sends)


def _key(text: str) -> str:
    return text if re.fullmatch(r"[A-Za-z0-9_-]+", text) else _string(text)


def _string(text: str) -> str:
    """All but visible ASCII is escaped, so that a name can neither end its line nor hide text."""
    return '"' + re.sub(r'[^ -~]|["\\]', lambda match: _escape(ord(match[0])), text) + '"'


def _escape(code: int) -> str:
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"
