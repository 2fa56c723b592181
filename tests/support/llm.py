"""A fake OpenAI-compatible endpoint on loopback."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Call:
    kind: str  # "generate" (one ladder, so four to a draft), "map" or "other"
    body: dict
    headers: dict
    path: str

    @property
    def system(self):
        return self.body["messages"][0]["content"]

    @property
    def user(self):
        return self.body["messages"][1]["content"]

    @property
    def data(self):
        """Of a generation or a mapping: the JSON that it was sent."""
        return json.loads(self.user)

    @property
    def schema(self):
        return self.body["response_format"]["json_schema"]["schema"]


@dataclass
class Reply:
    body: object = ""  # Text is sent as it is, and anything else as JSON. None drops the connection.
    status: int = 200
    headers: dict = field(default_factory=dict)
    trickle: float = 0  # Seconds between bytes, from the status line on.


def says(content, finish_reason="stop", **message):
    """A completion that holds this text, or this dict as JSON."""
    content = json.dumps(content) if isinstance(content, dict) else content
    choice = {"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish_reason}
    return Reply({"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}})


def any_valid(call):
    plain = {"string": "text", "integer": 1, "number": 1, "boolean": True}
    fields = call.schema["properties"].items()
    return {name: rules["enum"][0] if "enum" in rules else plain[rules["type"]] for name, rules in fields}


class FakeLlm:
    """Answers validly until told otherwise. Every attribute may be set while it runs."""

    def __init__(self):
        self.calls = []
        self.level = lambda parameter, term: 3
        self.other = any_valid  # From a call of kind "other" to the fields of its answer.
        self.hang = False  # Calls wait until this is false again.
        self.delay = 0  # Seconds before each answer.
        self.nonsense = False
        self.script = []  # Replies for the next calls, in order.
        self.respond = lambda call: None  # A Reply for this call, or None for the usual one.
        self._stopped = threading.Event()

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.fake = self
        self.settings = {"llm_base_url": f"http://127.0.0.1:{self._server.server_port}/v1", "llm_model": "fake"}
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stopped.set()
        self._server.shutdown()
        self._server.server_close()

    def of(self, kind):
        return [call for call in self.calls if call.kind == kind]

    def valid(self, call):
        if call.kind == "other":
            return self.other(call)
        ladder = call.data["ladder"]
        if call.kind == "map":
            return {"level": self.level(ladder, call.data["term"])}
        described = {f"level_{level}": f"Step {level} of {ladder}." for level in range(1, 7)}
        return described | {name: self.level(ladder, term) for name, (term, *_) in call.data["terms"].items()}

    def _reply(self, call):
        self.calls.append(call)
        while self.hang and not self._stopped.wait(0.01):
            pass
        self._stopped.wait(self.delay)
        with suppress(IndexError):
            return self.script.pop(0)
        return self.respond(call) or says("Bananas are level nine." if self.nonsense else self.valid(call))


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        fake = self.server.fake
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        fields = body["response_format"]["json_schema"]["schema"]["properties"]
        kind = "generate" if "level_1" in fields else "map" if list(fields) == ["level"] else "other"
        reply = fake._reply(Call(kind, body, {name.lower(): value for name, value in self.headers.items()}, self.path))
        if reply.body is None:
            return
        content = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(content), **reply.headers}
        lines = [f"HTTP/1.0 {reply.status} Fake", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        whole = "\r\n".join(lines).encode() + content
        with suppress(ConnectionError):
            for piece in [bytes([byte]) for byte in whole] if reply.trickle else [whole]:
                self.wfile.write(piece)
                if reply.trickle and fake._stopped.wait(reply.trickle):
                    return
