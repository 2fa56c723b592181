"""Requests written by hand, so that a test decides when, and whether, the body is sent."""

import http.client
import re
import select
import socket
from urllib.parse import urlsplit

import httpx

from tests.support.api import ADMIN_KEY, bearer

JSON = bearer(ADMIN_KEY) | {"Content-Type": "application/json"}


class Exchange:
    """Sends the head of a request. The time-outs only end a hang."""

    def __init__(self, url, route, headers):
        address = urlsplit(url)
        self.socket = socket.create_connection((address.hostname, address.port), timeout=60)
        lines = [f"{route} HTTP/1.1", f"Host: {address.netloc}", *(f"{n}: {v}" for n, v in headers.items()), "", ""]
        self.socket.sendall("\r\n".join(lines).encode())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def answered(self, seconds=0):
        return bool(select.select([self.socket], [], [], seconds)[0])

    def chunk(self, data):
        self.socket.sendall(b"%x\r\n%b\r\n" % (len(data), data))

    def answer(self):
        answer = http.client.HTTPResponse(self.socket)
        answer.begin()
        return httpx.Response(answer.status, headers=answer.getheaders(), content=answer.read())


def csrf(browser, path):
    return re.search('name="csrf" value="(.*?)"', browser.get(path).text)[1]


def signed_in(server, key):
    browser = httpx.Client(base_url=server.url, timeout=120)
    assert browser.post("/sign-in", data={"csrf": csrf(browser, "/sign-in"), "key": key}).status_code == 303
    return browser
