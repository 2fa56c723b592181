import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.api import ADMIN_KEY
from tests.support.process import environment

GUIDE = (Path(__file__).parent.parent / "docs/platform.md").read_text()


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_the_guide_prints_what_it_shows(start, database_url, tmp_path):
    _, variables, *steps = re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
    (tmp_path / "assistant.py").write_text(re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1])
    server = start("serve").ready()
    script = variables.replace("http://127.0.0.1:8000", server.url).replace("ariel_...", ADMIN_KEY) + "".join(steps)
    assert server.url in script
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = environment(database_url) | {"PATH": path, "ARIEL_CALL_SECRET": "the secret of the tests"}

    shell = subprocess.run(["sh", "-e"], input=script, env=env, cwd=tmp_path, capture_output=True, text=True)

    assert shell.returncode == 0, shell.stderr
    assert shell.stderr.count("SHADOW MODE") == 2
    shown = re.findall(r"^# (.+)", script, re.MULTILINE)
    assert re.search(".*".join(map(re.escape, shown)), shell.stdout, re.DOTALL), shell.stdout
