"""Decisions a second beside a FastAPI route that does nothing. Needs wrk: python benchmarks/throughput.py [URL]"""

import json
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
local requests, sent = {}, 0
function init(arguments)
  local headers = {["Content-Type"] = "application/json", Authorization = "Bearer " .. arguments[2]}
  for body in io.lines(arguments[1]) do table.insert(requests, wrk.format("POST", nil, headers, body)) end
end
function request() sent = sent + 1; return requests[sent % #requests + 1] end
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


def load(server: Server, connections: int, folder: Path, key: str) -> list[float]:
    """Requests a second, and the median and 99th percentile in milliseconds."""
    options = ["--threads=1", f"--connections={connections}", "--duration=2s", f"--script={folder}/load.lua"]
    command = ["wrk", *options, f"{server.url}/v1/decisions", "--", f"{folder}/bodies", key]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return [float(figure) for figure in output.splitlines()[-1].split()]


def main(ariel: Server, empty: Server, folder: Path) -> None:
    key, people = ariel.agent_key(), {f"u{seed}": person(60, 10, seed) for seed in range(PEOPLE)}
    for user, (history, _) in people.items():
        ariel.enrol(user, history)
    for user in people:
        ariel.await_build(user)
    bodies = [json.dumps(asking(user, flows[turn])) for turn in range(10) for user, (_, flows) in people.items()]
    (folder / "bodies").write_text("\n".join(bodies))
    (folder / "load.lua").write_text(SCRIPT)
    # The first round loads the users and opens their questions.
    rounds = [[load(each, n, folder, key) for n in (32, 1) for each in (ariel, empty)] for _ in range(ROUNDS + 2)][2:]
    print("| A second | Ratio | 99th percentile (ms) | Median alone (ms) | Ratio |")
    figures = [
        (busy[0], busy[0] / idle[0], busy[2], one[1], one[1] / idle_one[1]) for busy, idle, one, idle_one in rounds
    ]
    print("| {:,.0f} | {:.2f} | {:.0f} | {:.2f} | {:.1f} |".format(*map(median, zip(*figures, strict=True))))


if __name__ == "__main__":
    uvicorn = "-m", "uvicorn", "--app-dir", str(Path(__file__).parent), "--no-access-log", "throughput:idle", "--port"
    with (
        database() as url,
        serving(url) as ariel,
        listening(*uvicorn) as empty,
        tempfile.TemporaryDirectory() as folder,
    ):
        main(ariel, empty, Path(folder))
