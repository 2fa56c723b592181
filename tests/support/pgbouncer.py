"""A throwaway PgBouncer in transaction mode, before a test's cluster."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

import psycopg
import pytest

from tests.support.api import eventually

# Taking the server connections in turn gives each transaction another, as load would.
CONFIG = """
[databases]
* = host=127.0.0.1 port={server}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = {users}
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""


@contextmanager
def pooled(cluster, url):
    """Gives the URL that reaches the same database through the pooler."""
    if not (program := shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("pgbouncer is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    users, config = cluster.folder / "pgbouncer.users", cluster.folder / "pgbouncer.ini"
    users.write_text('"ariel" ""\n')
    config.write_text(CONFIG.format(server=cluster.port, port=port, users=users))
    url = url.replace(f":{cluster.port}/", f":{port}/")

    def answers():
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True

    with subprocess.Popen([program, "--quiet", config], user=cluster.owner, cwd=cluster.folder) as child:
        try:
            eventually(answers)
            yield url
        finally:
            child.kill()
