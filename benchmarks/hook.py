"""The time of `ariel-hook` on local calls, beside a bare Python start: python benchmarks/hook.py"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

HOOK = [Path(sys.executable).with_name("ariel-hook"), "claude-code"]
CALLS = {"Edit": {"file_path": "app.py"}, "Bash": {"command": "git status && make test | tail"}}


def milliseconds(command: list, given: str = "") -> float:
    times = []
    for _ in range(31):
        started = time.perf_counter()
        subprocess.run(command, input=given, text=True, capture_output=True, check=True)
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


if __name__ == "__main__":
    print(f"Python alone: {(bare := milliseconds([sys.executable, '-c', 'pass'])):.0f} ms")
    for tool, arguments in CALLS.items():
        taken = milliseconds(
            HOOK, json.dumps({"hook_event_name": "PreToolUse", "tool_name": tool, "tool_input": arguments})
        )
        print(f"{tool}: {taken:.0f} ms, {taken / bare:.1f} times that")
