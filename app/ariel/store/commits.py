"""Stores what calls for decisions have planned: each call whole, and only if what it was planned on still holds."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic_core import to_json
from sqlalchemy.dialects import postgresql

from ariel.records.accounts import ENVIRONMENT_KEY_ID
from ariel.store import tables
from ariel.store.database import Connection
from ariel.store.rows import NewRow, insert
from ariel.store.tables import escalations, users

_Shape = tuple[sa.Table, tuple[str, ...]]


class Basis(NamedTuple):
    """What a call assumed of its key and of one user. A new field needs its type and its condition below."""

    user_id: str
    key_id: str
    revision: str
    ontology_version: int | None
    rules_revision: str


class Change(NamedTuple):
    """How a call changes a user, by opening escalations or spending one-time answers."""

    user_id: str
    key_id: str
    revision_before: str
    revision: str
    opened_before: int
    opened: int
    spent: Sequence[str]


class Commit(NamedTuple):
    bases: Sequence[Basis]
    changes: Sequence[Change]
    attempts: Sequence[NewRow]  # The idempotency record, whose token must be free.
    rows: Sequence[NewRow]  # Of any table. They must not be able to conflict, since that would fail the whole group.

    @property
    def claims(self) -> set[tuple[str, str]]:
        """One statement cannot see its own writes, so two commits that share a claim must not go into one group."""
        changed = {("user", change.user_id) for change in self.changes}
        return changed | {("token", row.values["token"]) for row in self.attempts}


_BASIS = "user_id text, key_id text, revision text, ontology_version integer, rules_revision text"
_CHANGE = (
    "user_id text, key_id text, revision_before text, revision text, opened_before int8, opened int8, spent text[]"
)
_BASIS_HOLDS = f"""
    EXISTS (
        SELECT 1 FROM users u WHERE u.id = r.user_id AND u.revision = r.revision
            AND coalesce(u.ontology_version, 0) = coalesce(r.ontology_version, 0) {{lock}}
    ) AND r.rules_revision = (SELECT revision FROM rule_book)
    AND (r.key_id = '{ENVIRONMENT_KEY_ID}' OR (SELECT k.revoked_at IS NULL FROM keys k WHERE k.id = r.key_id))
"""
# A row that is locked counts as changed, so that one user's long transaction never delays the group.
# The lock on the key makes its revocation wait, and so see the escalations that it must withdraw.
_CHANGE_HOLDS = f"""
    EXISTS (
        SELECT FROM users u WHERE u.id = r.user_id AND u.revision = r.revision_before
            AND u.escalations_opened = r.opened_before FOR NO KEY UPDATE SKIP LOCKED
    ) AND (r.key_id = '{ENVIRONMENT_KEY_ID}' OR EXISTS (
        SELECT FROM keys k WHERE k.id = r.key_id AND k.revoked_at IS NULL FOR SHARE SKIP LOCKED
    ))
"""


def store(connection: Connection, commits: Sequence[Commit]) -> set[int]:
    """Returns the positions of the commits that were stored. The others were stale."""
    if connection.dialect.name == "postgresql":
        statement, parameters = for_postgresql(commits)
        stale = set(connection.exec_driver_sql(statement, tuple(parameters)).scalars())
        return set(range(len(commits))) - stale
    return {call for call, commit in enumerate(commits) if _store_on_sqlite(connection, commit)}


def for_postgresql(commits: Sequence[Commit]) -> tuple[str, list[str]]:
    """One statement for the whole group, with its parameters. It returns the positions of the stale commits."""
    bases, changes, attempts = [], [], []
    rows: dict[_Shape, list[dict[str, Any]]] = defaultdict(list)
    for call, commit in enumerate(commits):
        bases += [{"call": call, **basis._asdict()} for basis in commit.bases]
        changes += [{"call": call, **change._asdict()} for change in commit.changes]
        attempts += [{"call": call, **row.values} for row in commit.attempts]
        for table, values in commit.rows:
            rows[table, tuple(values)].append({"call": call, **values})
    several_parts = any(commit.attempts[1:] for commit in commits)
    parameters = [to_json(each).decode() for each in (bases, changes, attempts, *rows.values()) if each]
    statement = _statement(tuple(rows), changes=bool(changes), attempts=bool(attempts), several_parts=several_parts)
    return statement, parameters


@cache
def _statement(shapes: Sequence[_Shape], *, changes: bool, attempts: bool, several_parts: bool) -> str:
    """Has only the steps that the group needs, since the server pays for each one."""
    steps = {"bases": f"SELECT * FROM {_records(_BASIS)}"}
    holds = _BASIS_HOLDS.format(lock="FOR KEY SHARE SKIP LOCKED")
    stale = f"SELECT call FROM bases r WHERE ({holds}) IS NOT TRUE"
    if changes:
        steps["changes"] = f"SELECT * FROM {_records(_CHANGE)}"
        stale += f" UNION ALL SELECT call FROM changes r WHERE ({_CHANGE_HOLDS}) IS NOT TRUE"
    if attempts:
        steps |= _claim_tokens(stale, several_parts=several_parts)
    else:
        steps["stale"] = stale
    current = _not_in("stale")
    for number, (table, names) in enumerate(shapes):
        steps[f"insert_{number}"] = f"{_insert(table, names)} FROM {_records(_typed(table, names))} WHERE {current}"
    if changes:
        steps["changed"] = f"""
            UPDATE users u SET revision = r.revision, escalations_opened = r.opened
            FROM changes r WHERE u.id = r.user_id AND u.id = ANY (ARRAY(SELECT user_id FROM changes)) AND {current}
        """
        steps["spent"] = f"""
            UPDATE escalations SET spent = true
            WHERE id = ANY (ARRAY(SELECT unnest(spent) FROM changes WHERE {current}))
        """
    listed = ", ".join(f"{name} AS ({step})" for name, step in steps.items())
    return f"WITH {listed} SELECT call FROM stale"


def _claim_tokens(outdated: str, *, several_parts: bool) -> dict[str, str]:
    """Whoever inserts a token's first part has the token. All take them in one order, so none can deadlock."""
    names = tables.attempts.c.keys()
    adding = f"{_insert(tables.attempts, names)} FROM tried WHERE"
    steps = {
        "outdated": outdated,
        "tried": f"SELECT * FROM {_records(_typed(tables.attempts, names))}",
        "claimed": f"""
            {adding} {_not_in("outdated")} AND part = 0 ORDER BY token ON CONFLICT DO NOTHING RETURNING token
        """,
        "stale": """
            SELECT call FROM outdated
            UNION ALL SELECT call FROM tried WHERE token NOT IN (SELECT token FROM claimed)
        """,
    }
    if several_parts:
        steps["other_parts"] = f"{adding} {_not_in('stale')} AND part > 0 ON CONFLICT DO NOTHING"
    return steps


def _not_in(step: str) -> str:
    """The step is nearly always empty, and NOT IN would build a hash table for it."""
    return f"call <> ALL (ARRAY(SELECT call FROM {step}))"


def _records(columns: str) -> str:
    return f"json_to_recordset(%s) AS r(call integer, {columns})"


def _typed(table: sa.Table, names: Sequence[str]) -> str:
    dialect = postgresql.dialect()  # type: ignore[no-untyped-call]
    return ", ".join(f'"{name}" {table.c[name].type.compile(dialect)}' for name in names)


def _insert(table: sa.Table, names: Sequence[str]) -> str:
    listed = ", ".join(f'"{name}"' for name in names)
    return f"INSERT INTO {table.name} ({listed}) SELECT {listed}"


_BASIS_HOLDS_ON_SQLITE = (
    f"WITH r{Basis._fields} AS (VALUES ({', '.join('?' for _ in Basis._fields)})) "
    f"SELECT {_BASIS_HOLDS.format(lock='')} FROM r"
)
_OPENED = sa.select(users.c.escalations_opened).where(users.c.id == sa.bindparam("owner"))
_CHANGE_USER = users.update().where(users.c.id == sa.bindparam("owner"))
_SPEND = escalations.update().where(escalations.c.id == sa.bindparam("answer")).values(spent=True)
_TAKEN = sa.select(tables.attempts.c.token).where(tables.attempts.c.token == sa.bindparam("token"))


def _store_on_sqlite(connection: Connection, commit: Commit) -> bool:
    """There is one writer at a time, so nothing can change between the checks and the writes."""
    if (
        not all(connection.exec_driver_sql(_BASIS_HOLDS_ON_SQLITE, tuple(basis)).scalar() for basis in commit.bases)
        or any(connection.scalar(_OPENED, {"owner": each.user_id}) != each.opened_before for each in commit.changes)
        or any(connection.scalar(_TAKEN, {"token": row.values["token"]}) for row in commit.attempts)
    ):
        return False
    insert(connection, [*commit.attempts, *commit.rows])
    for change in commit.changes:
        changed = {"revision": change.revision, "escalations_opened": change.opened}
        connection.execute(_CHANGE_USER, {"owner": change.user_id, **changed})
        for answer in change.spent:
            connection.execute(_SPEND, {"answer": answer})
    return True
