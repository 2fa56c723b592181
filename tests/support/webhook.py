"""A webhook's receiver on loopback."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "whsec_" + "c2VjcmV0" * 4


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append((self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers)))
        status, headers = self.server.replies.pop(0) if self.server.replies else (204, {})
        if status == "trickle":
            self.trickle()
            return
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()

    def trickle(self):
        with suppress(OSError):
            self.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
            while True:
                self.wfile.write(b".")
                time.sleep(0.02)


@contextmanager
def receiving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.received, server.replies = [], []
        server.settings = {"webhook_url": f"http://127.0.0.1:{server.server_port}/hook", "webhook_secret": SECRET}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
