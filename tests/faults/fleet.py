"""Two API replicas and two workers on one database, and the ways to kill them."""

import signal
from contextlib import closing

import sqlalchemy as sa

from ariel.store.database import Database
from ariel.store.tables import jobs, users
from tests.support.api import eventually, flow
from tests.support.process import Process, environment

REPLICAS = ("replica-1", "replica-2")
WORKERS = ("worker-1", "worker-2")
# Its history is long enough for a worker to be caught building it, and the load leaves it alone.
SLOW_USER = "slow"


class Fleet:
    def __init__(self, database_url, folder):
        self._database_url = database_url
        self._folder = folder
        self._started = []
        self.running = {}

    def start(self, *names):
        settings = environment(self._database_url, lease_seconds=2, log_level="warning")
        starting = {}
        for name in names:
            arguments = ["serve", "--no-worker"] if name in REPLICAS else ["worker"]
            starting[name] = Process(arguments, settings, self._folder / f"{len(self._started)}-{name}.log")
            self._started.append(starting[name])
        for name, process in starting.items():
            self.running[name] = process.ready()

    def kill(self, *names):
        victims = [self.running.pop(name) for name in names]
        for victim in victims:
            assert victim.child.poll() is None, victim.output
            victim.child.kill()
        for victim in victims:
            victim.kill()

    def close(self):
        for process in self._started:
            process.kill()

    def replicas(self):
        return [process for name in REPLICAS if (process := self.running.get(name))]

    @property
    def api(self):
        return self.replicas()[0].api

    def kill_holding_a_claim(self, name):
        """It must be the only worker, so that the claim is its own."""
        assert self.running.keys() & WORKERS == {name}
        rows = "".join(f"name,user,agent,shop{n}.example,delivery,appropriate\n" for n in range(1000))
        table = f"data_type,data_subject,data_sender,data_recipient,transmission_principle,judgment\n{rows}"
        path = f"/v1/users/{self.api.user(SLOW_USER)}/judgments/import"
        self.api.call("POST", path, content=table, headers={"Content-Type": "text/csv"})
        worker = self.running[name].child
        building = sa.select(users, jobs.c.claim).outerjoin(
            jobs, (jobs.c.user_id == users.c.id) & (jobs.c.kind == "build")
        )

        with closing(Database(self._database_url)) as database:

            def queued():
                with database.read() as connection:
                    return connection.execute(building.where(users.c.id == SLOW_USER)).one()

            def stopped_with_the_claim():
                row = queued()
                if row.claim:
                    worker.send_signal(signal.SIGSTOP)
                    if queued().claim:
                        return True
                    worker.send_signal(signal.SIGCONT)
                elif row.built_revision == row.history_revision:
                    self.api.judge(SLOW_USER, flow())
                return False

            while True:
                eventually(stopped_with_the_claim, 120)
                self.kill(name)
                if queued().claim:
                    return
                # Its last commit was already on the way.
                self.start(name)
                worker = self.running[name].child
