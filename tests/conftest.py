import gc
import os
import shutil
import signal
from contextlib import ExitStack, closing

import pytest
from hypothesis import settings as hypothesis
from starlette.testclient import TestClient

from ariel.api.app import create_app, state_for
from ariel.learning.embeddings import Embedder
from ariel.learning.resemblance import Resemblance
from ariel.norms.load import load_norms
from ariel.reading.arguments import Reader
from ariel.reading.disclosures import DisclosureReader
from ariel.services.runtime import Runtime
from ariel.settings import Settings
from ariel.store import schema
from ariel.store.database import Database
from ariel.web.app import add_pages
from tests.support import postgres
from tests.support.api import ADMIN_KEY, Api
from tests.support.oidc import Provider
from tests.support.process import Process, environment

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")

NO_POSTGRESQL = "PostgreSQL is not installed (no initdb), so NOTHING WAS TESTED ON POSTGRESQL"

# A developer's own settings must not reach the tests.
for name in [name for name in os.environ if name.startswith("ARIEL_")]:
    del os.environ[name]

# A shell's background job ignores Ctrl-C, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    # The frameworks that the tests import make each pass of the collector take a second.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_terminal_summary(terminalreporter):
    if not postgres.binaries():
        terminalreporter.write_sep("!", NO_POSTGRESQL, red=True, bold=True)


@pytest.fixture(scope="session")
def cluster():
    if not postgres.binaries():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_POSTGRESQL)
    cluster = postgres.Cluster()
    yield cluster
    cluster.remove()


@pytest.fixture
def own_cluster(cluster):
    """One to kill. The shared one is asked for because it knows what to do without PostgreSQL."""
    own = postgres.Cluster()
    yield own
    own.remove()


@pytest.fixture(scope="session")
def embedder():
    """The real embedding model, which the first run downloads."""
    return Embedder(Settings().model_folder)


@pytest.fixture(scope="session")
def resemblance(embedder):
    return Resemblance(load_norms(), embedder)


@pytest.fixture(scope="session")
def reader(embedder):
    return Reader(load_norms().data_types, DisclosureReader(embedder, Settings().model_folder))


@pytest.fixture(scope="session")
def provider():
    """A real OpenID provider. Its `settings` make a replica use it."""
    with Provider() as running:
        yield running


def migrate(url):
    with closing(Database(url)) as database:
        schema.migrate(database)


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "ariel.db"
    migrate(f"sqlite:///{path}")
    return path


@pytest.fixture(scope="session")
def postgresql_template(cluster):
    with cluster.database() as url:
        migrate(url)
        yield url.rpartition("/")[2]


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """A new database of each kind. Parametrize it indirectly to use one kind only.

    It is a copy of a migrated one, which is quicker, unless the test is marked `no_tables`.
    """
    template = not request.node.get_closest_marker("no_tables") and request.getfixturevalue(f"{request.param}_template")
    if request.param == "sqlite":
        if template:
            shutil.copy(template, tmp_path / "ariel.db")
        yield f"sqlite:///{tmp_path}/ariel.db"
    else:
        with request.getfixturevalue("cluster").database(template or "template1") as url:
            yield url


@pytest.fixture(scope="session")
def application():
    """One serves every replica, each with a state of its own: FastAPI takes a second to work out the routes."""
    return add_pages(create_app())


@pytest.fixture
def replica(application, database_url):
    """Opens an API in this process, with the given settings and no worker. Its `runtime` is for doing that work."""
    with ExitStack() as stack:

        def open_replica(**settings):
            chosen = Settings(**{"database_url": database_url, "admin_key": ADMIN_KEY, "embeddings": False, **settings})
            runtime = stack.enter_context(closing(Runtime.open(chosen, deciding=True)))
            api = Api(stack.enter_context(TestClient(application)))
            api.http.app_state.update(state_for(runtime))
            api.runtime = runtime
            return api

        yield open_replica


@pytest.fixture
def reading_replica(replica, reader, monkeypatch):
    """The same, with the model for checks alone: placing terms would cost each test seconds to start."""
    monkeypatch.setattr("ariel.services.runtime.Reader", lambda *_: reader)
    return replica


@pytest.fixture
def api(replica):
    return replica()


@pytest.fixture
def start(database_url, tmp_path):
    """Starts a real process, as in start("serve", "--no-worker", lease_seconds=1).ready()."""
    started = []

    def start_process(*arguments, from_scratch=False, **settings):
        log = tmp_path / f"process-{len(started)}.log"
        started.append(Process(arguments, environment(database_url, **settings), log, from_scratch=from_scratch))
        return started[-1]

    yield start_process
    for process in started:
        process.kill()
