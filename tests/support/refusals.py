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
    with api.runtime.database.read() as connection:
        return {name: sorted(map(repr, connection.execute(table.select()))) for name, table in metadata.tables.items()}


@contextmanager
def nothing_stored(api):
    before = stored(api)
    yield
    assert stored(api) == before
