"""Whether the database can serve: it answers, and has room for writes."""

from ariel.store.database import Database

# A small write may fit in a page or a log that is already allocated, so these each take about a megabyte of new space.
_FILLING = {"sqlite": "SELECT zeroblob(1000000)", "postgresql": "SELECT generate_series(1, 30000)"}


def check(database: Database) -> None:
    """Raises Unavailable if it cannot. It writes only after another write has found the disk full."""
    with database.read() as connection:
        connection.exec_driver_sql("SELECT version_num FROM alembic_version")
    if database.out_of_space:
        with database.write() as connection:
            connection.exec_driver_sql(f"CREATE TABLE room_check AS {_FILLING[connection.dialect.name]}")
            connection.exec_driver_sql("DROP TABLE room_check")
        database.out_of_space = False
