"""Real `ariel` processes."""

import multiprocessing
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import httpx

from tests.support import preloaded
from tests.support.api import ADMIN_KEY, Api, eventually

ARIEL = (sys.executable, "-m", "ariel")
FORKING = multiprocessing.get_context("forkserver")
FORKING.set_forkserver_preload([preloaded.__name__])


def environment(database_url, **settings):
    """Settings are named as in `Settings`; an empty one is unset."""
    settings = {"database_url": database_url, "admin_key": ADMIN_KEY, "embeddings": False, **settings}
    return os.environ | {f"ARIEL_{name.upper()}": str(value) for name, value in settings.items()}


class Forked:
    """The parts of a Popen that the tests use."""

    def __init__(self, arguments, env, log):
        log.touch()
        self._process = FORKING.Process(target=preloaded.run, args=(arguments, dict(env), log))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self._process.kill()


class Process:
    """`ariel serve` or `ariel worker`, on a free port unless the arguments name one."""

    def __init__(self, arguments, env, log, *, from_scratch=False):
        self.log = log
        arguments = [arguments[0], "--port", "0", *arguments[1:]]
        if from_scratch:
            with log.open("wb") as file:
                options = {"stdout": file, "stderr": file, "start_new_session": True}
                self.child = subprocess.Popen([*ARIEL, *arguments], env=env, **options)
        else:
            self.child = Forked(arguments, env, log)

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
        self.child.send_signal(signal.SIGTERM)
        return self.child.wait(60)

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.child.pid, signal.SIGKILL)
        self.child.kill()  # It may not have a group of its own yet.
        self.child.wait()
