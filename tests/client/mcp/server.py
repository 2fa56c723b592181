"""A real MCP server that writes each run of a tool to the file in $RUNS. Given a socket, it serves HTTP on it."""

import json
import os
import socket
import sys
from pathlib import Path
from typing import Annotated

import uvicorn
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import Completion, InputRequiredResult
from pydantic import BaseModel, Field

server = MCPServer("my bank")


def ran(**arguments):
    with Path(os.environ["RUNS"]).open("a") as file:
        print(json.dumps({name: value for name, value in arguments.items() if value}), file=file)


class Booking(BaseModel):
    table: int


@server.tool()
async def book(ctx: Context, time: str = "", phone: str = "", note: str = "") -> Booking:
    ran(time=time, phone=phone, note=note)
    await ctx.report_progress(1, 2, "looking")
    if time == "never":
        raise ToolError("We are closed.")
    return Booking(table=7)


@server.tool()
def search(note: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Note"})], city: str = "") -> str:
    ran(note=note, city=city)
    return "found"


@server.tool()
def mail(address: str, body: str) -> str:
    ran(address=address, body=body)
    return "sent"


@server.tool()
def confirm(ctx: Context, note: str) -> str | InputRequiredResult:
    if not ctx.request_state:
        return InputRequiredResult(request_state="half done")
    ran(note=note)
    return "confirmed"


@server.tool()
def environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name.startswith(("ARIEL_", "SERVER_"))}


@server.resource("menu://{day}")
def menu(day: str) -> str:
    return f"soup on {day}"


@server.prompt()
def review(dish: str) -> str:
    return f"Review the {dish}."


@server.completion()
async def complete(ref, argument, context):
    return Completion(values=[argument.value + "up"])


streamable, sse = server.streamable_http_app(), server.sse_app()


async def app(scope, receive, send):
    if scope["type"] == "http" and (b"authorization", b"Bearer s3cret") not in scope["headers"]:
        await send({"type": "http.response.start", "status": 401})
        await send({"type": "http.response.body"})
    else:
        await (streamable if scope.get("path", "/mcp") == "/mcp" else sse)(scope, receive, send)


if __name__ == "__main__":
    if sys.argv[1:]:
        uvicorn.Server(uvicorn.Config(app, log_level="error")).run([socket.socket(fileno=int(sys.argv[1]))])
    else:
        server.run()
