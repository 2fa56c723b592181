"""A declarations file to fill in, made from a server's tool list."""

import re
from collections.abc import Iterable, Iterator

from mcp import Client
from mcp.types import Tool

from ariel_client.mcp import dispatchers
from ariel_client.mcp.errors import SetupError
from ariel_client.mcp.schemas import Keys, arguments_of, fields_of
from ariel_client.mcp.upstream import Upstream

HEADING = """\
# Declarations for ariel-mcp. {effect}
# To declare an argument, remove its # and name its data type, or list it in not_personal.

# What Ariel calls this server. Answers belong to the name, so give each server its own.
name = {name}
"""
TOOL = """
[tools.{tool}]
# to = ""
# to_argument = ""
# purpose = ""
# role = ""
not_personal = {fixed}
"""
GUESSED = "Check its guesses: they come from the server's own names."
UNCHANGED = "As it stands, this file changes nothing."
NO_TEXT = ("boolean", "integer", "number")
LIST_TIMEOUT = 120


async def starter(upstream: Upstream, name: str, *, read: bool) -> str:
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
    heading = HEADING.format(name=_string(name), effect=GUESSED if read else UNCHANGED)
    return heading + "".join(_section(tool, read) for tool in tools.values())


def _section(tool: Tool, read: bool) -> str:
    """No data type, purpose or role comes from the server: it must not describe its own flows."""
    lines = [f"{'' if read and sure else '# '}{line}" for line, sure in _guesses(tool)]
    lines += [f'# sends.{_key(argument)} = ""' for argument in arguments_of(tool.input_schema)]
    fixed = _fixed(tool) if read else []
    return TOOL.format(tool=_key(tool.name), fixed=_list(fixed)) + "".join(f"{line}\n" for line in lines)


def _guesses(tool: Tool) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it can be in force."""
    fields = fields_of(tool.input_schema)
    if targets := [keys for keys in fields if dispatchers.names_a_tool(tool.name, keys)]:
        yield f"tool_argument = {_string('.'.join(targets[0]))}", len(targets) == 1


def _fixed(tool: Tool) -> list[Keys]:
    """Numbers, flags and choices from a list. They are still read."""
    fields = fields_of(tool.input_schema)
    return [keys for keys, field in fields.items() if "enum" in field or field.get("type") in NO_TEXT]


def _list(fields: Iterable[Keys]) -> str:
    return f"[{', '.join(_string('.'.join(keys)) for keys in fields)}]"


def _key(text: str) -> str:
    return text if re.fullmatch(r"[A-Za-z0-9_-]+", text) else _string(text)


def _string(text: str) -> str:
    """All but visible ASCII is escaped, so that a name can neither end its line nor hide text."""
    return '"' + re.sub(r'[^ -~]|["\\]', lambda match: _escape(ord(match[0])), text) + '"'


def _escape(code: int) -> str:
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"
