"""1,000 long polls on one replica, answered on another: python benchmarks/long_polls.py [URL]"""

import asyncio
import resource
import time
from urllib.parse import urlsplit

import psycopg
from server import ADMIN_KEY, Server, asking, database, serving

from ariel.terms.flow import Flow

USERS, EACH = 10, 100
CONNECTIONS = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'ariel' AND datname = current_database()"


async def poll(server: Server, question: str) -> float:
    """Returns when the answer came. A raw socket keeps this process from being the bottleneck."""
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(server.url).port)
    headers = f"Host: ariel\r\nAuthorization: Bearer {ADMIN_KEY}\r\nConnection: close\r\n"
    writer.write(f"GET /v1/escalations/{question}?wait=55 HTTP/1.1\r\n{headers}\r\n".encode())
    assert b'"status":"approved"' in await reader.read()
    writer.close()
    return time.perf_counter()


async def main(url: str, waiting: Server, answering: Server) -> None:
    questions = []
    for user in (f"u{number}" for number in range(USERS)):
        answering.call("PUT", f"/v1/users/{user}", {})
        requests = [asking(user, Flow(f"item {n}", "user", "agent", "shop", "order")) for n in range(EACH)]
        made = answering.call("POST", "/v1/decisions/batch", {"requests": requests})["decisions"]
        questions += [decision["escalation"]["id"] for decision in made]
    for name, watched in (
        ("its own question", questions[1:] + questions[1:2]),
        ("one question", questions[:1] * len(questions)),
    ):
        polls = [asyncio.create_task(poll(waiting, question)) for question in watched]
        await asyncio.sleep(5)
        if url.startswith("postgresql"):
            with psycopg.connect(url) as connection:
                print("Connections of both replicas:", connection.execute(CONNECTIONS).fetchall()[0][0])
        answered, once = {}, {"judgment": "appropriate", "remember": False}
        for question in dict.fromkeys(watched):
            await asyncio.to_thread(answering.call, "POST", f"/v1/escalations/{question}/judgment", once)
            answered[question] = time.perf_counter()
        delays = [
            woke - answered[question] for question, woke in zip(watched, await asyncio.gather(*polls), strict=True)
        ]
        print(f"{len(polls):,} polls, each on {name}: the slowest woke {1000 * max(delays):.0f} ms after its answer")


if __name__ == "__main__":
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))
    with database() as database_url, serving(database_url) as first, serving(database_url) as second:
        asyncio.run(main(database_url, first, second))
