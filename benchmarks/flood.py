"""One user's exact decisions while another floods the embedding model: python benchmarks/flood.py [URL]"""

import json
import random
import string
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from statistics import median, quantiles

from people import person
from server import Server, asking, database, serving

from ariel.terms.flow import Flow

FLOWS, TERM_CHARACTERS, QUIET_DECISIONS = 200, 200, 500
chance = random.Random(0)


def strange_flow() -> Flow:
    def term() -> str:
        return "".join(chance.choices(string.ascii_lowercase + " " * 4, k=TERM_CHARACTERS))

    return Flow(term(), "user", "agent", term(), term())


def send(server: Server, path: str, key: str, body: object) -> HTTPConnection:
    connection = HTTPConnection(server.url.removeprefix("http://"))
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    connection.request("POST", path, json.dumps(body), headers)
    return connection


def milliseconds(server: Server, body: object) -> float:
    started = time.perf_counter()
    if server.call("POST", "/v1/decisions", body)["reason"] != "exact":
        raise SystemExit("The decision was not exact.")
    return (time.perf_counter() - started) * 1000


def flood(server: Server, batch: int, exact: Callable[[], float]) -> tuple[list[float], int]:
    """The other user's times for as long as the flood lasts, and how many of its calls were refused."""
    key = server.call("POST", "/v1/keys", {"name": "flood", "user_id": "flooding"})["key"]
    bodies = [{"requests": [asking("flooding", strange_flow()) for _ in range(batch)]} for _ in range(FLOWS // batch)]
    connections = [send(server, "/v1/decisions/batch", key, body) for body in bodies]
    with ThreadPoolExecutor(1) as pool:
        refused = pool.submit(lambda: sum(each.getresponse().status != 200 for each in connections))
        times = [exact()]
        while not refused.done():
            times.append(exact())
    return times, refused.result()


def main(server: Server) -> None:
    history, _ = person(60, 0)
    for user in "flooding", "other":
        server.enrol(user, history)
        server.await_build(user)

    def exact() -> float:
        return milliseconds(server, asking("other", history[0].flow))

    quiet = [exact() for _ in range(QUIET_DECISIONS)]
    runs = {"None": (quiet, 0)} | {f"{FLOWS // size} calls of {size}": flood(server, size, exact) for size in (1, 100)}
    print("| Flood | Median (ms) | Times the quiet | 99th percentile (ms) | Slowest (ms) | Calls refused |")
    for name, (times, refused) in runs.items():
        middle, high = median(times), quantiles(times, n=100, method="inclusive")[-1]
        print(f"| {name} | {middle:.1f} | {middle / median(quiet):.1f} | {high:.0f} | {max(times):.0f} | {refused} |")


if __name__ == "__main__":
    with database() as url, serving(url) as ariel:
        main(ariel)
