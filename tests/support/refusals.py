"""What every refusal has in common: a problem document, and a database that is left as it was."""

from contextlib import contextmanager

from ariel.store.tables import metadata


def problem(answer, status):
    assert answer.status_code == status, f"{answer.request.method} {answer.request.url}: {answer.text}"
    assert answer.headers["content-type"] == "application/problem+json"
    document = answer.json()
    assert document["status"] == status
    return document


def fields(answer):
    """The fields that a 422 names."""
    return [error["field"] for error in problem(answer, 422)["errors"]]


def stored(api):
    """Leaves out when keys were last used, which a thread stores in its own time."""
    queries = {
        name: table.select().with_only_columns(*(column for column in table.c if column.name != "last_used_at"))
        for name, table in metadata.tables.items()
    }
    with api.runtime.database.read() as connection:
        return {name: sorted(map(repr, connection.execute(query))) for name, query in queries.items()}


@contextmanager
def nothing_stored(api):
    before = stored(api)
    yield
    assert stored(api) == before
