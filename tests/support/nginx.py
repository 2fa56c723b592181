"""A throwaway nginx that serves a test's server under a path."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.support.api import eventually

CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    server {{
        listen 127.0.0.1:{port};
        location / {{ return 418; }}
        {locations}
    }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def nginx(folder, port, locations):
    """Whatever the locations do not take gets 418, and shows so in the folder's access.log."""
    if not (program := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    (folder / "nginx.conf").write_text(CONFIG.format(port=port, locations=locations))

    def answers():
        assert child.poll() is None, "nginx has stopped"
        with suppress(httpx.ConnectError):
            return httpx.get(f"http://127.0.0.1:{port}/started")

    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as child:
        try:
            eventually(answers)
            (folder / "access.log").write_text("")
            yield
        finally:
            child.kill()
