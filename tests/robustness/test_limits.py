"""Each limit, on one real server that may take only so much more memory than it started with."""

import json
import re
import resource
import sys
from pathlib import Path

import pytest

from tests.robustness.wire import JSON, Exchange, csrf, signed_in
from tests.support.api import flow
from tests.support.calls import asking, batch, outcome
from tests.support.process import Process, environment
from tests.support.refusals import fields, problem

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit and /proc")

MB = 2**20
HEADROOM = 400 * MB
IMPORT = "/v1/users/u1/judgments/import"
HEADER = b"data_type,data_recipient,transmission_principle,judgment\n"
FORM = "application/x-www-form-urlencoded"
UPLOAD = "multipart/form-data; boundary=b"
PART = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'

# The route, its content type, how its body starts, and its limit.
BODIES = [
    ("POST /v1/decisions", "application/json", b"{", MB),
    ("POST /v1/decisions/batch", "application/json", b"{", MB),
    ("POST /access/v1/evaluations", "application/json", b"{", MB),
    ("POST /v1/users/u1/judgments", "application/json", b"{", MB),
    (f"POST {IMPORT}", "text/csv", HEADER, 10 * MB),
    ("POST /sign-in", FORM, b"key=", 4096),
    ("POST /answers/add", FORM, b"data_type=", MB),
    ("POST /answers/import", UPLOAD, PART, 10 * MB + 4096),
]


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("capped")
    server = Process(["serve", "--no-worker"], environment(f"sqlite:///{folder}/ariel.db"), folder / "log")
    try:
        api = server.ready().api
        server.browser = signed_in(server, api.key("user", user_id=api.user("u1")))
        used = int(re.search(r"VmData:\s*(\d+)", Path(f"/proc/{server.child.pid}/status").read_text())[1]) * 1024
        resource.prlimit(server.child.pid, resource.RLIMIT_DATA, (used + HEADROOM, used + HEADROOM))
        yield server
    finally:
        server.kill()


@pytest.fixture
def server(capped):
    yield capped
    assert capped.api.items("/v1/users/u1/judgments") == []
    assert "MemoryError" not in capped.output


def head(server, media_type):
    cookies = "; ".join(f"{name}={value}" for name, value in server.browser.cookies.items())
    return JSON | {"Content-Type": media_type, "Cookie": cookies}


@pytest.mark.parametrize(("route", "media_type", "opening", "limit"), BODIES, ids=[each[0] for each in BODIES])
def test_a_large_body_is_refused_before_it_is_sent(server, route, media_type, opening, limit):
    for length in (limit + 1, 10**15):
        with Exchange(server.url, route, head(server, media_type) | {"Content-Length": length}) as declared:
            assert declared.answer().status_code == 413
    with Exchange(server.url, route, head(server, media_type) | {"Transfer-Encoding": "chunked"}) as unfinished:
        unfinished.chunk(opening.ljust(limit + 1, b"a"))
        assert unfinished.answer().status_code == 413


def test_a_sender_that_ignores_the_refusal_fills_no_memory(server):
    with Exchange(server.url, "POST /v1/decisions", JSON | {"Transfer-Encoding": "chunked"}) as endless:
        for _ in range(HEADROOM // MB + 100):
            endless.chunk(b" " * MB)
        assert endless.answer().status_code == 413


def unknown_fields(count):
    return b"{%b}" % b",".join(b'"%x":0' % n for n in range(count))


# By shape, and the cause that the refusal names.
SWELLING_FILES = {
    ("objects", "1000000 values"): lambda: b"[" + b"{}," * (3 * MB) + b"{}]",
    ("lists", "1000000 values"): lambda: b"[{}," + b"[[[[]]]]," * MB + b"0]",
    ("fields", "10000 fields"): lambda: b"[%b]" % unknown_fields(900_000),
    ("depth", "too deeply"): lambda: b'{"a":' * 900_000,
    ("cells", "more cells"): lambda: HEADER + b"," * (9 * MB) + b"x",
    ("one cell", "not valid CSV"): lambda: HEADER + b'"' + b"a" * (9 * MB),
}


@pytest.mark.parametrize(("shape", "cause"), SWELLING_FILES)
def test_a_file_within_its_limit_cannot_swell_in_memory(server, shape, cause):
    assert cause in problem(server.api.request("POST", IMPORT, content=SWELLING_FILES[shape, cause]()), 422)["detail"]


def test_brackets_in_a_term_are_not_counted_as_values(server):
    entry = {"flow": flow('\\"' + "[,{" * 166), "judgment": "appropriate", "status": "revoked"}
    assert server.api.call("POST", IMPORT, json=[entry] * 2100)["imported"] == 0


def test_a_body_within_its_limit_cannot_swell_in_memory(server):
    crowded = b",".join([unknown_fields(1200)] * 100)
    for body in (unknown_fields(100_000), b'{"requests":[%b]}' % crowded, b'{"requests":[%b{}]}' % (b"{}," * 300_000)):
        assert fields(server.api.request("POST", "/v1/decisions/batch", content=body, headers=JSON))


def test_one_past_each_limit_on_a_field(server):
    ask, name = asking("u1", flow()), "x" * 201
    cases = [
        ("POST /v1/decisions", asking("u1", flow("x" * 501)), "flow.data_type"),
        ("POST /v1/decisions", asking(name, flow()), "user_id"),
        ("POST /v1/decisions", ask | {"context": {"a": "x" * 9992}}, "context"),
        ("POST /v1/decisions", ask | {"context": json.loads('{"a":' * 6 + "1" + "}" * 6)}, "context"),
        ("POST /v1/decisions/batch", {"requests": [ask] * 101}, "requests"),
        ("POST /v1/keys", {"name": name}, "name"),
        ("PUT /v1/users/u1", {"domain": name}, "domain"),
        ("GET /v1/users/u1/decisions?limit=501", None, "limit"),
        ("GET /v1/escalations/any?wait=55.1", None, "wait"),
    ]
    for route, body, field in cases:
        assert fields(server.api.request(*route.split(), json=body)) == [field]
    form = {"csrf": csrf(server.browser, "/settings"), "judgment": "appropriate", **flow("x" * 501)}
    refused = server.browser.post("/answers/add", data=form)
    assert (refused.status_code, "500 characters" in refused.text) == (422, True)


def test_standing_judgments(server):
    rows = b"".join(b"fact %d,shop,sale,yes\n" % n for n in range(50_001))
    # The bad last row is never reached.
    refused = problem(server.api.request("POST", IMPORT, content=HEADER + rows + b'"'), 422)
    assert "at most 50000 standing judgments" in refused["detail"]


def test_pending_escalations(server):
    user = server.api.user("asked")
    batch(server.api, [asking(user, flow(f"fact {n}")) for n in range(100)])
    assert outcome(server.api.decide(user, flow())) == ("deny", "too_many_escalations")
