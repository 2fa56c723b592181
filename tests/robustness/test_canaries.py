"""What people and agents send reaches no log or metric, through any way in, whether it works or fails."""

import re
import socket
from contextlib import closing

import httpx
import pytest
from fastapi.routing import iter_route_contexts

from ariel.api.app import create_app
from ariel.store.database import Database
from ariel.web.app import add_pages
from tests.robustness.wire import JSON, Exchange, csrf, signed_in
from tests.support.api import ADMIN_KEY, bearer, eventually, flow

USER = "canary@example.org"
FLOW = flow("canary data", "canary party", "canary purpose", data_subject="canary child", data_sender="canary bot")
ASK = {"user_id": USER, "flow": FLOW | {"data_type": "canary secret"}, "context": {"canary": "canary task"}}
EVALUATION = {
    "subject": {"type": "user", "id": USER},
    "action": {"name": "share"},
    "resource": {"type": "data_type", "id": "canary resource"},
    "context": FLOW,
}
CSV = f"{','.join(FLOW)},judgment,canary\n{','.join(FLOW.values())},yes,canary\n"
PIN = {"parameter": "data_type", "term": "canary pin", "level": 5}


def use_everything(api, browser, agent, token):
    """Returns the statuses."""
    home, judgment = f"/v1/users/{USER}", {"flow": FLOW, "judgment": "appropriate"}
    retry = {"Idempotency-Key": "canary"}
    answers = [
        api.request("POST", "/v1/decisions/batch", key=agent, json={"requests": [ASK]}, headers=retry),
        api.request("POST", "/access/v1/evaluation", key=agent, json=EVALUATION),
        api.request("POST", "/access/v1/evaluations", key=agent, json=EVALUATION | {"evaluations": [{}]}),
        api.request("POST", f"{home}/judgments/import", content=CSV),
        api.request("POST", f"{home}/judgments/import", json=[judgment]),
        api.request("POST", f"{home}/pins", json=PIN),
        browser.post("/answers/add", data={"csrf": token, "judgment": "inappropriate", **FLOW}),
        browser.post("/answers/import", data={"csrf": token}, files={"file": ("canary.csv", CSV)}),
    ]
    return [answer.status_code for answer in answers]


def misuse_every_route(server, browser):
    """Returns the routes' templates."""
    routes = list(iter_route_contexts(add_pages(create_app()).routes))
    bodies = [
        {"json": {"canary": "canary", "text": "canary"}},
        {"content": b'{"canary\xff', "headers": JSON},
        {"data": {"csrf": csrf(browser, "/settings"), "text": "canary", "key": "canary", "name": "canary"}},
        {"content": b"canary", "headers": {"Content-Type": "multipart/form-data; boundary=canary"}},
    ]
    browser.headers.update(bearer(ADMIN_KEY) | {"User-Agent": "canary", "Referer": "http://canary.example/"})
    for route in sorted(routes, key=lambda route: route.path == "/sign-out"):
        for method in route.methods - {"HEAD"}:
            user = "canary-nobody" if method == "DELETE" else USER
            path = re.sub("{.*?}", "canary", route.path.replace("{user}", user))
            for body in [{}] if method in ("GET", "DELETE") else bodies:
                assert browser.request(method, f"{path}?canary=canary", **body).status_code < 500, path
    with Exchange(server.url, "POST /v1/canary", {"Content-Length": "canary"}) as malformed:
        assert malformed.answer().status_code == 400
    with Exchange(server.url, "GET /canary", {"Connection": "Upgrade", "Upgrade": "canary"}) as upgrade:
        assert upgrade.answer().status_code == 404
    with Exchange(server.url, f"POST /v1/users/{USER}/judgments", JSON | {"Content-Length": 100}) as cut_off:
        cut_off.socket.sendall(b'{"canary')
        cut_off.socket.shutdown(socket.SHUT_WR)
    return {route.path for route in routes if re.match("/(?!docs|openapi)", route.path)}


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_no_canary_or_secret_reaches_a_log_or_metric(start, database_url):
    server = start("serve", log_level="debug").ready()
    api = server.api
    api.call("PUT", f"/v1/users/{USER}", json={"domain": "canary"})
    person, agent = (api.key(role, user_id=USER, name="canary") for role in ("user", "agent"))
    link = api.call("POST", f"/v1/users/{USER}/links")["url"]
    browser = signed_in(server, person)
    token = csrf(browser, "/settings")
    secrets = [ADMIN_KEY, person, agent, token.partition(".")[0], link.rpartition("/")[2], *browser.cookies.values()]
    assert httpx.get(link).status_code == 200

    assert use_everything(api, browser, agent, token) == [200, 200, 200, 200, 200, 201, 303, 303]
    eventually(lambda: api.call("GET", f"/v1/users/{USER}/ontology")["up_to_date"])
    templates = misuse_every_route(server, signed_in(server, person))

    token = csrf(browser, "/settings")  # The same forms again would get their first answers.
    # PostgreSQL quotes the row in these errors.
    with closing(Database(database_url)) as database, database.write() as connection:
        for table in ("users", "judgments", "decisions"):
            connection.exec_driver_sql(f"ALTER TABLE {table} ADD CHECK (false) NOT VALID")
    assert use_everything(api, browser, agent, token) == [500] * 8
    scraped = api.request("GET", "/metrics").text
    server.stop()

    for seen in (server.output, scraped):
        assert [template for template in templates if f'"{template}"' not in seen] == []
        assert [line for line in seen.splitlines() if "canary" in line.lower()] == []
        assert [secret for secret in secrets if secret in seen] == []
