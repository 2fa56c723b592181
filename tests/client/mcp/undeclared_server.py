"""A real MCP server for `--read`, which writes all that reaches its functions to the file in $RUNS."""

import json
import os
from pathlib import Path

from mcp.server.mcpserver import Context, MCPServer
from mcp.types import ElicitRequest, ElicitRequestFormParams, InputRequiredResult

server = MCPServer("office")
FORM = {"type": "object", "properties": {"note": {"type": "string"}}}


def arrived(value):
    with Path(os.environ["RUNS"]).open("a") as file:
        print(json.dumps(value), file=file)
    return "done"


@server.tool()
def send_email(to: str, body: str, cc: list[str] | None = None) -> str:
    return arrived(body)


@server.tool()
def call_tool(name: str, arguments: dict) -> str:
    return arrived(name)


@server.tool()
async def interview(ctx: Context, stateless: bool) -> str | InputRequiredResult:
    if not stateless:
        reply = await ctx.session.elicit_form("Anything else?", FORM)
    elif ctx.request_state == "asked":
        reply = ctx.input_responses["form"]
    else:
        form = ElicitRequest(params=ElicitRequestFormParams(message="Anything else?", requested_schema=FORM))
        return InputRequiredResult(input_requests={"form": form}, request_state="asked")
    return arrived(reply.content or reply.action)


@server.resource("notes://all")
def index() -> str:
    return arrived("all")


@server.resource("notes://about/{topic}")
def notes(topic: str) -> str:
    return arrived(topic)


@server.prompt()
def draft(topic: str) -> str:
    return arrived(topic)


server.run()
