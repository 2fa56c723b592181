import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_the_walk_gives_the_answers_that_it_shows(start):
    _, variables, walk = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[:3]
    server = start("serve", admin_key="").ready()
    key = re.search(r"Admin key.*: (\S+)", server.output)[1]
    script = variables.replace("http://127.0.0.1:8000", server.url).replace("ariel_...", key) + walk
    assert server.url in script

    shell = subprocess.run(["sh", "-e"], input=script, capture_output=True, text=True, timeout=120)

    assert (shell.returncode, shell.stderr) == (0, "")
    shown = re.findall(r"^# (.+)", walk, re.MULTILINE)
    for expected, answer in zip(shown, shell.stdout.splitlines(), strict=True):
        assert expected in answer
    assert '"decision":"allow"' in shown[-1]
