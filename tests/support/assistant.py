"""A real Claude Code, a stand-in for its model, and a listener that notes what reaches it."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "assistants/node_modules/.bin"


def program(name):
    if not (PROGRAMS / name).exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed. `make test` does that")
    return str(PROGRAMS / name)


@contextmanager
def listening(reply=lambda body: ("text/html", '<input aria-label="Passport number"><input aria-label="Notes">')):
    """Gives the address, and the bodies that were posted to it."""
    arrived = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            arrived.extend([body] if body else [])
            kind, content = reply(body)
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(content.encode())

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", arrived
        finally:
            server.shutdown()


def _claude():
    """Its install script, which is not run, would only copy this."""
    return next(Path(program("claude")).parents[1].glob("@anthropic-ai/claude-code-*/claude"))


def run_in_claude_code(command, home, **variables):
    """The model runs one shell command. Returns what it was told of the outcome."""

    def model(body):
        is_first = "tool_result" not in body and '"Bash"' in body
        block = (
            {"type": "tool_use", "id": "toolu_1", "name": "Bash", "input": {}}
            if is_first
            else {"type": "text", "text": ""}
        )
        delta = {"type": "input_json_delta", "partial_json": json.dumps({"command": command})}
        usage = {"input_tokens": 1, "output_tokens": 1}
        events = {
            "message_start": {
                "message": {"id": "msg_1", "role": "assistant", "model": "m", "content": [], "usage": usage}
            },
            "content_block_start": {"index": 0, "content_block": block},
            "content_block_delta": {
                "index": 0,
                "delta": delta if is_first else {"type": "text_delta", "text": "Done."},
            },
            "content_block_stop": {"index": 0},
            "message_delta": {"delta": {"stop_reason": "tool_use" if is_first else "end_turn"}, "usage": usage},
            "message_stop": {},
        }
        lines = (f"event: {name}\ndata: {json.dumps({'type': name, **data})}\n\n" for name, data in events.items())
        return "text/event-stream", "".join(lines)

    with listening(model) as (url, requests):
        environment = {"HOME": str(home), "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"} | variables
        environment |= {
            "ANTHROPIC_BASE_URL": url,
            "ANTHROPIC_API_KEY": "none",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }
        words = [
            _claude(),
            "-p",
            "go",
            "--permission-mode",
            "default",
            "--allowedTools",
            "Bash",
            "--strict-mcp-config",
        ]
        subprocess.run(
            words, cwd=home, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=120, check=True
        )
    messages = json.loads(next(each for each in requests if "tool_result" in each))["messages"]
    blocks = (block for each in messages if isinstance(each["content"], list) for block in each["content"])
    return json.dumps([block["content"] for block in blocks if block["type"] == "tool_result"])
