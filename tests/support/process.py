"""Real `ariel` processes."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import httpx

from tests.support.api import ADMIN_KEY, Api, eventually

ARIEL = (sys.executable, "-m", "ariel")


def environment(database_url, **settings):
    """Settings are named as in `Settings`; an empty one is unset."""
    settings = {"database_url": database_url, "admin_key": ADMIN_KEY, "embeddings": False, **settings}
    return os.environ | {f"ARIEL_{name.upper()}": str(value) for name, value in settings.items()}


class Process:
    """`ariel serve` or `ariel worker`, on a free port unless the arguments name one."""

    def __init__(self, arguments, env, log):
        self.log = log
        with log.open("wb") as file:
            command = [*ARIEL, arguments[0], "--port", "0", *arguments[1:]]
            self.child = subprocess.Popen(command, env=env, stdout=file, stderr=file, start_new_session=True)

    def ready(self):
        def address():
            assert self.child.poll() is None, self.output
            return re.search(r" is at (\S+)\n", self.output)

        self.url = eventually(address, 120)[1]
        self.api = Api(httpx.Client(base_url=self.url, timeout=120))
        self.api.call("GET", "/readyz")
        return self

    @property
    def output(self):
        return self.log.read_text()

    def stop(self):
        self.child.terminate()
        return self.child.wait(60)

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.child.pid, signal.SIGKILL)
        self.child.wait()
