"""A remote server that demands OAuth. The browser is a program that follows the link."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.client.mcp.test_wire import HELLO, wire


class Protected(BaseHTTPRequestHandler):
    def do_GET(self):
        base, url = f"http://127.0.0.1:{self.server.server_port}", urlsplit(self.path)
        body, query = self.rfile.read(int(self.headers.get("Content-Length", 0))), dict(parse_qsl(url.query))
        if "protected-resource" in url.path:
            self.reply(200, {"resource": f"{base}/mcp", "authorization_servers": [base]})
        elif "well-known" in url.path:
            endpoints = {f"{each}_endpoint": f"{base}/{each}" for each in ("authorization", "token", "registration")}
            offers = {"response_types_supported": ["code"], "code_challenge_methods_supported": ["S256"]}
            self.reply(200, {"issuer": base, **endpoints, **offers, "token_endpoint_auth_methods_supported": ["none"]})
        elif url.path == "/registration":
            self.reply(201, json.loads(body) | {"client_id": "proxy"})
        elif url.path == "/authorization":
            self.server.sign_ins += 1
            self.reply(302, {}, Location=f"{query['redirect_uri']}?{urlencode({'code': 'c', 'state': query['state']})}")
        elif url.path == "/token":
            self.reply(200, {"access_token": "granted", "token_type": "Bearer", "expires_in": 3600})
        elif self.headers.get("Authorization") != "Bearer granted":
            challenge = f'Bearer resource_metadata="{base}/.well-known/oauth-protected-resource"'
            self.reply(401, {}, **{"WWW-Authenticate": challenge})
        else:
            self.reply(200, {"jsonrpc": "2.0", "id": json.loads(body)["id"], "result": {"signed": "in"}})

    do_POST = do_GET

    def reply(self, status, content, **headers):
        self.send_response(status)
        for header in (headers | {"Content-Type": "application/json"}).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())


def test_the_person_signs_in_once_and_the_token_serves_the_next_start(person, tmp_path, monkeypatch):
    browser = tmp_path / "browser"
    browser.write_text(
        f"#!/bin/sh\n{sys.executable} -c 'import sys, httpx; httpx.get(sys.argv[1], follow_redirects=True)' \"$1\" &"
    )
    browser.chmod(0o755)
    for name, value in {"HOME": tmp_path, "XDG_DATA_HOME": tmp_path, "BROWSER": browser}.items():
        monkeypatch.setenv(name, str(value))
    with ThreadingHTTPServer(("127.0.0.1", 0), Protected) as server:
        server.sign_ins = 0
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for _ in range(2):
            with wire(person, "--url", f"http://127.0.0.1:{server.server_port}/mcp") as (_, ask):
                assert ask("initialize", HELLO)["result"] == {"signed": "in"}
        server.shutdown()
    assert server.sign_ins == 1
