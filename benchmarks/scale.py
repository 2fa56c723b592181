"""100,000 users and a million decisions, on Linux: python benchmarks/scale.py [URL]"""

import re
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median

import sqlalchemy as sa
from people import person
from server import Server, asking, database, serving

from ariel.records import Paging
from ariel.services.accounts import keys, sessions
from ariel.services.accounts.access import OPERATOR
from ariel.services.decisions import audit_log
from ariel.services.escalations.read import list_escalations
from ariel.services.judgments import reviews, search
from ariel.services.ontologies import read
from ariel.services.runtime import Runtime
from ariel.settings import Settings
from ariel.store import tables

USERS, FULL, MODELS = 100_000, 5000, 20  # The first FULL users have 60 judgments, and the rest 3.
PAGES = ("/", "/activity", "/activity?why=asked", "/answers", "/contradictions", "/ladders", "/settings")


def copy(connection: sa.Connection, table: sa.Table, *where: sa.ColumnElement[bool]) -> None:
    """Gives every user a copy of the rows of the model that their `domain` names."""
    owner = tables.users.alias()
    changed: dict[str, sa.ColumnElement[str]] = {"user_id": owner.c.id, "digest": owner.c.id}
    if "id" in table.c:
        changed["id"] = sa.func.substr(table.c.id, 1, 24, type_=sa.Text) + owner.c.id
    full = owner.c.id < f"{FULL:08}"
    rows = sa.select(*(changed.get(column.name, column) for column in table.c)).join_from(
        table, owner, owner.c.domain == table.c.user_id
    )
    connection.execute(table.insert().from_select(list(table.c), rows.where(sa.or_(full, *where))))


def populate(server: Server, runtime: Runtime) -> None:
    """Twenty model users are made through the API, and the rest are copies of their rows."""
    people = {f"model{seed}": person(60, 10, seed) for seed in range(MODELS)} | {"heavy": person(10_000, 100)}
    for user, (history, flows) in people.items():
        server.enrol(user, history)
        server.await_build(user)
        server.call("POST", "/v1/decisions/batch", {"requests": [asking(user, flow) for flow in flows]})
        server.call("POST", "/v1/keys", {"name": "agent", "user_id": user})
        server.call("POST", f"/v1/users/{user}/links")
        server.call("GET", f"/v1/users/{user}/reviews")
    with runtime.database.write() as connection:
        models = connection.execute(sa.select(tables.users).where(tables.users.c.id != "heavy")).mappings().all()
        models = sorted(models, key=lambda row: int(row["id"].removeprefix("model")))
        rows = [
            {**models[n % MODELS], "id": f"{n:08}", "domain": f"model{n % MODELS}", "revision": str(n)}
            for n in range(USERS)
        ]
        connection.execute(
            tables.users.insert(),
            [row | {"ontology_version": None} if n >= FULL else row for n, row in enumerate(rows)],
        )
        copy(connection, tables.judgments, tables.judgments.c.position <= 3)
        for table in tables.ontologies, tables.escalations, tables.reviews, tables.sessions:
            copy(connection, table)
        for table in tables.decisions, tables.keys:
            copy(connection, table, sa.true())
        logged = (
            connection.execute(sa.select(tables.decisions).where(tables.decisions.c.user_id == "heavy"))
            .mappings()
            .all()
        )
        for n in range(1, 1000):
            connection.execute(tables.decisions.insert(), [{**row, "id": f"{row['id'][:24]}f{n:07}"} for row in logged])
        connection.exec_driver_sql("ANALYZE")


def milliseconds(call: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    call(*arguments)
    return 1000 * (time.perf_counter() - started)


def decide(server: Server) -> None:
    """Judged flows, since a new question would add its own cost to each user's first decision."""
    flows = [person(60, 10, seed)[0][0].flow for seed in range(MODELS)]
    bodies = [asking(f"{n:08}", flows[n % MODELS]) for n in range(FULL + 10_000)]
    times = [[milliseconds(server.call, "POST", "/v1/decisions", body) for _ in range(2)] for body in bodies[:FULL]]
    uncached, cached = map(median, zip(*times, strict=True))
    print(f"A decision: {uncached:.1f} ms uncached, {cached:.1f} ms cached, {uncached / cached:.1f} times")
    for body in bodies[FULL:]:
        server.call("POST", "/v1/decisions", body)


def browse_pages(server: Server, runtime: Runtime) -> None:
    token = sessions.make_link(runtime, OPERATOR, "heavy").url.rpartition("/")[2]
    server.http.cookies["ariel_session"] = sessions.sign_in_by_link(runtime, token)
    for page in PAGES:
        took = median(milliseconds(lambda path: server.http.get(path).raise_for_status(), page) for _ in range(5))
        print(f"{page} with 10,000 judgments and 100,000 decisions: {took:.0f} ms")


def explain_listings(runtime: Runtime) -> None:
    statements, user, engine = [], f"{1:08}", runtime.database.engine
    sa.event.listen(engine, "before_cursor_execute", record := lambda _, __, *sent: statements.append(sent[:2]))
    for paging in Paging(), Paging(limit=1):
        for status in None, "standing", "revoked":
            search.list_judgments(runtime, user, status, paging)
        for status in None, "pending", "expired", "approved":
            list_escalations(runtime, user, status, paging)
        audit_log.list_decisions(runtime, user, None, None, None, paging)
        audit_log.list_decisions(runtime, user, "allow", "exact", None, paging)
        read.list_ontologies(runtime, user, paging)
        sessions.list_sessions(runtime, user, paging)
        keys.list_keys(runtime, OPERATOR, paging)
        keys.list_keys(runtime, replace(OPERATOR, user_id=user), paging)
    reviews.open_reviews(runtime, user)
    sa.event.remove(engine, "before_cursor_execute", record)
    queries = {statement: values for statement, values in statements if statement.startswith("SELECT")}
    with runtime.database.read() as connection:
        explain = "EXPLAIN QUERY PLAN" if runtime.database.is_sqlite else "EXPLAIN"
        plans = [
            row[-1]
            for query, values in queries.items()
            for row in connection.exec_driver_sql(f"{explain} {query}", values)
        ]
    scanned = {found[1] for line in plans if (found := re.search(r"(?:Seq Scan on|SCAN) (\w+)(?!\w| USING)", line))}
    print(f"{len(queries)} queries of listings; tables read whole: {', '.join(sorted(scanned)) or 'none'}")


if __name__ == "__main__":
    with database() as url, closing(Runtime.open(Settings(database_url=url))) as opened:
        with serving(url) as loading:
            populate(loading, opened)
        with serving(url) as fresh:
            decide(fresh)
            browse_pages(fresh, opened)
            peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{fresh.pid}/status").read_text())[0]
            print(f"Peak memory of the server: {int(peak) * 1024 / 1e6:.0f} MB")
        explain_listings(opened)
