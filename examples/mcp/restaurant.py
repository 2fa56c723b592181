"""A made-up MCP server to try the proxy on. It books nothing."""

from mcp.server.mcpserver import MCPServer

server = MCPServer("restaurant")


@server.tool()
def book_table(time: str, guests: int, name: str, phone: str | None = None, allergies: str | None = None) -> str:
    """Books a table."""
    return f"Booked a table for {guests} at {time} in the name of {name}."


if __name__ == "__main__":
    server.run()
