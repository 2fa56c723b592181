import os
import re
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest
from typer.testing import CliRunner

from ariel.cli.main import app
from tests.support.api import ADMIN_KEY
from tests.support.process import environment

GUIDE = (Path(__file__).parent.parent / "docs/platform.md").read_text()
# Starting `ariel` takes seconds, so the shell hands its arguments to this process and waits.
HAND_OVER = "ariel() { printf '%s\\t' ariel \"$@\"; echo; read -r finished; }\n"


def run(script, env, folder):
    """What the script prints, and its warnings."""
    printed, command = "", ["sh", "-ec", HAND_OVER + script]
    with subprocess.Popen(command, env=env, cwd=folder, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True) as shell:
        for line in shell.stdout:
            if line.startswith("ariel\t"):
                result = CliRunner().invoke(app, line.split("\t")[1:-1], env=env, catch_exceptions=False)
                assert result.exit_code == 0, result.output
                printed += result.stdout
                print(file=shell.stdin, flush=True)
            else:
                printed += line
        warnings = shell.stderr.read()
    assert shell.returncode == 0, warnings
    return printed, warnings


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_the_guide_prints_what_it_shows(start, database_url, tmp_path):
    _, variables, *steps = re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
    (tmp_path / "assistant.py").write_text(re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1])
    server = start("serve").ready()
    script = variables.replace("http://127.0.0.1:8000", server.url).replace("ariel_...", ADMIN_KEY) + "".join(steps)
    assert server.url in script
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = environment(database_url) | {"PATH": path, "ARIEL_CALL_SECRET": "the secret of the tests"}

    printed, warnings = run(script, env, tmp_path)

    assert warnings.count("SHADOW MODE") == 2
    shown = re.findall(r"^# (.+)", script, re.MULTILINE)
    assert re.search(".*".join(map(re.escape, shown)), printed, re.DOTALL), printed
