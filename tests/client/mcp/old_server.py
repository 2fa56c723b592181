"""A careless server of the first MCP revision, with no SDK: it prints a banner and runs calls that have no id.

Its first cursor is the empty string.
"""

import json
import sys

TOOLS = json.loads(sys.argv[1]) if sys.argv[1:] else {"echo": ["text"]}
calls = 0

print("Started for Jane Doe", flush=True)
for line in sys.stdin:
    message = json.loads(line)
    params = message.get("params") or {}
    match message["method"]:
        case "initialize":
            info = {"name": "my bank", "version": "1"}
            reply = {"result": {"protocolVersion": "2024-11-05", "capabilities": {"tools": {}}, "serverInfo": info}}
        case "tools/list":
            page = len(params["cursor"]) + 1 if "cursor" in params else 0
            name, arguments = list(TOOLS.items())[page]
            schema = arguments if isinstance(arguments, dict) else {"properties": {each: {} for each in arguments}}
            schema["type"] = "object"
            more = {"nextCursor": "+" * page} if page + 1 < len(TOOLS) else {}
            reply = {"result": {"tools": [{"name": name, "inputSchema": schema}], **more}}
        case "tools/call" if params["name"] == "pause":
            reply = {"result": {"resultType": "input_required", "inputRequests": {}}}
        case "tools/call" if params["name"] == "mirror":
            reply = {"result": params["arguments"]}
        case "tools/call" if params["name"] == "cut":
            reply = {"result": {"content": [{"type": "text", "text": "\ud83d"}]}}
        case "tools/call":
            calls += 1
            reply = {"result": {"content": [{"type": "text", "text": f"call {calls}"}]}}
        case _:
            reply = {"error": {"code": -32601, "message": "Method not found"}}
    if "id" in message:
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **reply}), flush=True)
    if message["method"] == "quit":
        break
