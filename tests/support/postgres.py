"""A throwaway PostgreSQL cluster, made from the machine's own binaries."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from tests.support.api import eventually


def binaries():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = debian[-1] if debian else shutil.which("initdb")
    return found and Path(found).resolve().parent


def _parents():
    """The parent of each living process, on Linux."""
    parents = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = path.read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                parents[int(path.parent.name)] = int(parent)
    return parents


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


class Cluster:
    def __init__(self, *, durable=False):
        # PostgreSQL refuses to run as root.
        self.owner = "nobody" if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="ariel-postgres-"))
        if self.owner:
            shutil.chown(self.folder, self.owner)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={'on' if durable else 'off'}"
        self._run("initdb", "-U", "ariel", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()

    def _run(self, program, *arguments, check=True):
        command = [binaries() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=check, user=self.owner, cwd=self.folder, stdout=subprocess.DEVNULL)

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", self.options)

    def crash(self):
        self._run("pg_ctl", "stop", "-w", "-m", "immediate", check=False)

    def kill(self):
        """SIGKILL, which unlike `crash` lets no process say goodbye to its client."""
        pids = self._freeze()
        _signal(pids, signal.SIGKILL)
        eventually(lambda: not pids & _parents().keys())
        # PostgreSQL would take a dead server that nobody has reaped for a running one.
        (self.folder / "data" / "postmaster.pid").unlink()
        (self.folder / f".s.PGSQL.{self.port}.lock").unlink()

    @contextmanager
    def frozen(self):
        """The connections stay open and new ones are accepted, but nothing answers."""
        pids = self._freeze()
        try:
            yield
        finally:
            _signal(pids, signal.SIGCONT)

    def _freeze(self):
        # Each child leads a process group of its own. The server stops first, so that it starts no more.
        server = int((self.folder / "data" / "postmaster.pid").read_text().split()[0])
        os.kill(server, signal.SIGSTOP)
        eventually(lambda: Path(f"/proc/{server}/stat").read_text().rpartition(")")[2].split()[0] == "T")
        children = {pid for pid, parent in _parents().items() if parent == server}
        _signal(children, signal.SIGSTOP)
        return {server, *children}

    def remove(self):
        self.crash()
        shutil.rmtree(self.folder)

    def url(self, name="postgres"):
        return f"postgresql://ariel@127.0.0.1:{self.port}/{name}"

    @contextmanager
    def database(self, template="template1"):
        name = f"test_{uuid.uuid4().hex}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        yield self.url(name)
        self._execute(f"DROP DATABASE {name} WITH (FORCE)")

    def _execute(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)
