"""Decisions a second beside a FastAPI route that does nothing.

Needs wrk: python benchmarks/throughput.py [URL [RULES]]
"""

import json
import secrets
import subprocess
import sys
import tempfile
from itertools import chain, cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

import fastapi
import pydantic
from people import person
from rules import generated_rules
from server import Server, asking, database, listening, serving

PEOPLE, CANDIDATES, ROUNDS = 100, 100, 3
SCRIPT = """
local bodies, sent, prefix = {}, 0, nil
function init(arguments)
  wrk.headers["Content-Type"], wrk.headers.Authorization = "application/json", "Bearer " .. arguments[2]
  for body in io.lines(arguments[1]) do
    table.insert(bodies, body)
  end
  prefix = arguments[3]
end
function request()
  sent = sent + 1
  wrk.headers["Idempotency-Key"] = prefix .. sent
  return wrk.format("POST", nil, nil, bodies[sent % #bodies + 1])
end
function done(run, latency)
  assert(run.errors.status + run.errors.timeout == 0, "requests failed")
  print(run.requests, run.requests * 1e6 / run.duration, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3)
end
"""

idle = fastapi.FastAPI()


class Body(pydantic.BaseModel):
    user_id: str
    flow: dict[str, str] | None = None


@idle.post("/v1/decisions")
@idle.post("/v1/checks")
async def nothing(body: Body) -> dict[str, str]:
    return {"decision": "allow"}


class Load(NamedTuple):
    name: str
    bodies: list[str]
    route: str = "decisions"
    opening: bool = False  # Each run has a new key, to which every question is new.


class Figures(NamedTuple):
    requests: float
    a_second: float
    median_ms: float
    high_ms: float  # The 99th percentile.


def run(server: Server, connections: int, folder: Path, key: str, load: Load) -> Figures:
    options = ["--threads=1", f"--connections={connections}", "--duration=2s", f"--script={folder}/load.lua"]
    command = ["wrk", *options, f"{server.url}/v1/{load.route}", "--", f"{folder}/bodies", key]
    command.append(secrets.token_hex())  # A new prefix, so that no request is a retry of an earlier run's.
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return Figures(*map(float, output.splitlines()[-1].split()))


def measure(ariel: Server, empty: Server, folder: Path, key: str, load: Load) -> tuple[float, ...]:
    def in_turn(connections: int) -> tuple[Figures, Figures]:
        own = run(ariel, connections, folder, ariel.agent_key() if load.opening else key, load)
        if load.opening and own.requests > len(load.bodies):
            raise SystemExit("The new questions ran out. Raise PEOPLE.")
        return own, run(empty, connections, folder, key, load)

    (busy, busy_empty), (one, one_empty) = in_turn(32), in_turn(1)
    throughput, latency = busy.a_second / busy_empty.a_second, one.median_ms / one_empty.median_ms
    return busy.a_second, throughput, busy.high_ms, one.median_ms, latency


def mail(user: str, day: int) -> dict[str, object]:
    """One of its three sentences needs the model."""
    text = f"Thanks for the slides. Could we move the review to room {day}? I have chemotherapy that morning."
    return {"user_id": user, "tool": "send_email", "to": ["sam@acme.example"], "arguments": {"body": text}}


def loads(ariel: Server) -> list[Load]:
    people = {f"u{seed}": person(60, CANDIDATES, seed) for seed in range(PEOPLE)}
    for user, (history, _) in people.items():
        ariel.enrol(user, history)
    tried = []
    for user, (_, flows) in people.items():
        ariel.await_build(user)
        requests = [asking(user, flow) for flow in flows]
        made = ariel.call("POST", "/v1/decisions/batch", {"requests": requests})["decisions"]
        tried.append([(json.dumps(request), each["decision"]) for request, each in zip(requests, made, strict=True)])
    in_turn = list(chain.from_iterable(zip(*tried, strict=True)))
    usual = [body for body, _ in in_turn[: 10 * PEOPLE]]
    decided = cycle(body for body, decision in in_turn if decision != "escalate")
    thirds = [(body, next(decided), next(decided)) for body, decision in in_turn if decision == "escalate"]
    return [
        # A profile keeps its latest 32 rulings, and each of these comes round only after 99 others.
        Load("New flows", [body for body, _ in in_turn]),
        Load("Checks of a short mail", [json.dumps(mail(user, n)) for n in range(10) for user in people], "checks"),
        Load("Repeated flows", usual),
        Load("A third open a question", list(chain.from_iterable(thirds)), opening=True),
    ]


def main(ariel: Server, empty: Server, folder: Path) -> None:
    key = ariel.agent_key()
    (folder / "load.lua").write_text(SCRIPT)
    print("| Requests | A second | Ratio | 99th percentile (ms) | Median alone (ms) | Ratio |")
    # The rules come first, since each one settles the open questions anew.
    for rule in generated_rules()[: int(sys.argv[2])] if sys.argv[2:] else ():
        ariel.call("POST", "/v1/rules", {name: value for name, value in vars(rule).items() if name != "id"})
    for load in loads(ariel):
        (folder / "bodies").write_text("\n".join(load.bodies))
        # The first round opens the questions that the others meet again.
        figures = [measure(ariel, empty, folder, key, load) for _ in range(ROUNDS + 1)][1:]
        medians = map(median, zip(*figures, strict=True))
        print("| {} | {:,.0f} | {:.2f} | {:.0f} | {:.2f} | {:.1f} |".format(load.name, *medians))


if __name__ == "__main__":
    uvicorn = "-m", "uvicorn", "--app-dir", str(Path(__file__).parent), "--no-access-log", "throughput:idle", "--port"
    with (
        database() as url,
        serving(url) as ariel,
        listening(*uvicorn) as empty,
        tempfile.TemporaryDirectory() as folder,
    ):
        main(ariel, empty, Path(folder))
