import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from ariel.errors import ArielError, Unavailable
from ariel.services.runtime import Runtime
from ariel.settings import Settings
from ariel.store import schema
from ariel.store.database import Database
from ariel.store.tables import metadata

pytestmark = pytest.mark.no_tables

# It starts on cue and is slow to commit, so that the migrations themselves overlap.
MIGRATE_ON_CUE = """
import sys, time, sqlalchemy
from ariel.store import database, schema
opened = database.Database(sys.argv[1])
sqlalchemy.event.listen(opened.engine, "commit", lambda _: time.sleep(0.5))
print("waiting", flush=True)
sys.stdin.read()
schema.migrate(opened)
"""


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        yield opened


def drift(database):
    with database.read() as connection:
        return compare_metadata(MigrationContext.configure(connection, opts={"compare_server_default": True}), metadata)


def test_two_processes_can_migrate_at_once(database_url):
    command = [sys.executable, "-c", MIGRATE_ON_CUE, database_url]
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        children = [stack.enter_context(subprocess.Popen(command, **pipes)) for _ in range(2)]
        for child in children:
            child.stdout.readline()
        for child in children:
            child.stdin.close()
        assert [child.wait(60) for child in children] == [0, 0]
    with closing(Database(database_url)) as database:
        assert drift(database) == []


def test_the_migrations_make_the_tables_that_the_code_describes(database):
    schema.migrate(database)
    assert drift(database) == []

    with database.write() as connection:
        connection.exec_driver_sql("ALTER TABLE users ADD COLUMN stray TEXT")
    assert [change[0] for change in drift(database)] == ["remove_column"]


def test_a_migration_that_fails_halfway_leaves_nothing(database):
    with database.write() as connection:
        connection.exec_driver_sql("CREATE TABLE retries (other TEXT)")
    with pytest.raises(Unavailable, match=r"retries.* already exists"):
        schema.migrate(database)
    with database.read() as connection:
        assert sa.inspect(connection).get_table_names() == ["retries"]


def test_a_newer_schema_is_refused_and_left_alone(database):
    schema.migrate(database)
    with database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Unavailable, match=r"\(9999\) is from a newer Ariel"):
        schema.migrate(database)
    with database.read() as connection:
        assert MigrationContext.configure(connection).get_current_revision() == "9999"


def test_an_unusable_file_is_named_as_the_cause_and_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database.\n" * 100)
    for path, cause in {notes: "not a database", tmp_path: "unable to open", notes / "ariel.db": "cannot open"}.items():
        with pytest.raises(ArielError, match=f"^ARIEL_DATABASE_URL: .*{cause}"):
            Runtime.open(Settings(database_url=f"sqlite:///{path}"))
    assert notes.read_text() == "Not a database.\n" * 100
