import resource

import psycopg
import pytest

from tests.support.api import flow

# What PostgreSQL answers when a file cannot grow.
FILL = """
CREATE FUNCTION no_row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
CREATE FUNCTION no_table() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
CREATE TRIGGER filled BEFORE INSERT ON decisions EXECUTE FUNCTION no_row();
CREATE EVENT TRIGGER filled ON ddl_command_start WHEN TAG IN ('CREATE TABLE AS') EXECUTE FUNCTION no_table();
"""


def signs(api):
    """The probes come first, so that they are seen to recover with no other write."""
    up = "\nariel_database_up 1" in api.request("GET", "/metrics").text
    ready = api.request("GET", "/readyz").status_code
    return up, ready, api.request("POST", "/v1/decisions", json={"user_id": "u1", "flow": flow()}).status_code


def check_full_then_freed(api, fill, free):
    api.judge(api.user(), flow())
    assert signs(api) == (True, 200, 200)
    fill()
    assert signs(api)[2] == 503
    assert signs(api) == signs(api) == (False, 503, 503)
    assert api.request("GET", "/healthz").status_code == 200
    free()
    assert signs(api) == (True, 200, 200)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_full_disk_shows_until_it_has_room_again(start, tmp_path):
    server = start("serve", "--no-worker").ready()

    def limit_files(size):
        resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    check_full_then_freed(
        server.api,
        lambda: limit_files((tmp_path / "ariel.db-wal").stat().st_size + 5000),
        lambda: limit_files(resource.RLIM_INFINITY),
    )


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_so_does_a_full_server(api, database_url):
    with psycopg.connect(database_url, autocommit=True) as connection:
        check_full_then_freed(
            api, lambda: connection.execute(FILL), lambda: connection.execute("DROP FUNCTION no_row, no_table CASCADE")
        )
