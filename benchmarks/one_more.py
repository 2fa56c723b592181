"""What one more judgment costs a user who has 50,000, on Linux: python benchmarks/one_more.py [URL]"""

import os
import time
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from statistics import median

import sqlalchemy as sa
from people import generate
from server import asking, database, serving

from ariel.store.database import Database
from ariel.store.tables import ontologies
from ariel.terms.flow import Judgment

SIZE, ROUNDS = 50_000, 3


def history() -> list[Judgment]:
    """With about 10,000 recipients, which make a version large."""
    return [
        replace(each, flow=replace(each.flow, data_recipient=f"{each.flow.data_recipient} {each.position % 500}"))
        for each in generate(SIZE)
    ]


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    judgments, costs = history(), []
    with database() as url, serving(url) as server, closing(Database(url)) as opened:
        server.enrol("u1", judgments[:-ROUNDS])
        server.await_build("u1")
        server.call("POST", "/v1/decisions", asking("u1", judgments[0].flow))
        for judgment in judgments[-ROUNDS:]:
            before = cpu_seconds(server.pid)
            server.call("POST", "/v1/users/u1/judgments", {"flow": asdict(judgment.flow), "judgment": judgment.verdict})
            versions = server.call("GET", "/v1/users/u1/ontology/versions?limit=1")
            while server.call("GET", "/v1/users/u1/ontology/versions?limit=1") == versions:
                time.sleep(0.2)
            server.call("POST", "/v1/decisions", asking("u1", judgment.flow))
            costs.append(cpu_seconds(server.pid) - before)
        with opened.read() as connection:
            size = connection.scalar(sa.select(sa.func.max(sa.func.length(ontologies.c.compressed))))
    print(f"The judgment, its build and the next decision: {median(costs):.2f} CPU-seconds of the server")
    print(f"A version: {size / 1000:,.0f} kB")
