import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

DOCKERFILE = (Path(__file__).parents[2] / "Dockerfile").read_text()


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_the_images_health_check_ignores_a_proxy_and_fails_without_a_server(start):
    server = start("serve", "--no-worker").ready()
    _, *arguments = json.loads(re.search(r"HEALTHCHECK[^[]*(\[.*\])", DOCKERFILE)[1])
    command = [sys.executable, *(each.replace("8000", server.url.rpartition(":")[2]) for each in arguments)]
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{refusing.getsockname()[1]}"
        env = os.environ | {"HTTP_PROXY": proxy, "http_proxy": proxy, "NO_PROXY": "", "no_proxy": ""}
        assert subprocess.run(command, env=env).returncode == 0
        server.kill()
        assert subprocess.run(command, env=env, capture_output=True).returncode == 1
