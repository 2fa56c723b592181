"""Decisions a second beside a FastAPI route that does nothing. Needs wrk: python benchmarks/throughput.py [URL]"""

import json
import secrets
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import fastapi
import pydantic
from people import person
from server import Server, asking, database, listening, serving

PEOPLE, ROUNDS = 100, 5
SCRIPT = """
local requests, bodies, sent, prefix = {}, {}, 0, nil
function init(arguments)
  wrk.headers["Content-Type"], wrk.headers.Authorization = "application/json", "Bearer " .. arguments[2]
  for body in io.lines(arguments[1]) do
    table.insert(bodies, body)
    table.insert(requests, wrk.format("POST", nil, nil, body))
  end
  prefix = arguments[3]
end
function request()
  sent = sent + 1
  if not prefix then return requests[sent % #bodies + 1] end
  wrk.headers["Idempotency-Key"] = prefix .. sent
  return wrk.format("POST", nil, nil, bodies[sent % #bodies + 1])
end
function done(run, latency)
  assert(run.errors.status + run.errors.timeout == 0, "requests failed")
  io.write(run.requests * 1e6 / run.duration, " ", latency:percentile(50) / 1e3, " ", latency:percentile(99) / 1e3)
end
"""

idle = fastapi.FastAPI()


class Body(pydantic.BaseModel):
    user_id: str
    flow: dict[str, str]


@idle.post("/v1/decisions")
async def nothing(body: Body) -> dict[str, str]:
    return {"decision": "allow"}


def load(server: Server, connections: int, folder: Path, key: str, idempotent: bool) -> list[float]:
    """Requests a second, and the median and 99th percentile in milliseconds."""
    options = ["--threads=1", f"--connections={connections}", "--duration=2s", f"--script={folder}/load.lua"]
    command = ["wrk", *options, f"{server.url}/v1/decisions", "--", f"{folder}/bodies", key]
    if idempotent:
        command.append(secrets.token_hex())  # A new prefix, so that no request is a retry of an earlier run's.
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return [float(figure) for figure in output.splitlines()[-1].split()]


def measure(ariel: Server, empty: Server, folder: Path, key: str, idempotent: bool) -> tuple[float, ...]:
    busy, busy_empty, one, one_empty = (
        load(server, connections, folder, key, idempotent) for connections in (32, 1) for server in (ariel, empty)
    )
    return busy[0], busy[0] / busy_empty[0], busy[2], one[1], one[1] / one_empty[1]


def main(ariel: Server, empty: Server, folder: Path) -> None:
    key, people = ariel.agent_key(), {f"u{seed}": person(60, 10, seed) for seed in range(PEOPLE)}
    for user, (history, _) in people.items():
        ariel.enrol(user, history)
    for user in people:
        ariel.await_build(user)
    bodies = [json.dumps(asking(user, flows[turn])) for turn in range(10) for user, (_, flows) in people.items()]
    (folder / "bodies").write_text("\n".join(bodies))
    (folder / "load.lua").write_text(SCRIPT)
    print("| Idempotency-Key | A second | Ratio | 99th percentile (ms) | Median alone (ms) | Ratio |")
    for idempotent in False, True:
        # The first rounds load the users and open their questions.
        figures = [measure(ariel, empty, folder, key, idempotent) for _ in range(ROUNDS + 2)][2:]
        medians = map(median, zip(*figures, strict=True))
        print("| {} | {:,.0f} | {:.2f} | {:.0f} | {:.2f} | {:.1f} |".format(idempotent, *medians))


if __name__ == "__main__":
    uvicorn = "-m", "uvicorn", "--app-dir", str(Path(__file__).parent), "--no-access-log", "throughput:idle", "--port"
    with (
        database() as url,
        serving(url) as ariel,
        listening(*uvicorn) as empty,
        tempfile.TemporaryDirectory() as folder,
    ):
        main(ariel, empty, Path(folder))
