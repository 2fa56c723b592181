"""The worker's queue: the users whose ontology lags behind their history."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from ariel.records import now
from ariel.store.database import Connection
from ariel.store.tables import drafts, users


@dataclass(frozen=True)
class Claim:
    user_id: str
    user_created_at: datetime  # Tells this user from a later one with the same id.
    history_revision: int
    build_failures: int
    claimed_at: datetime


def outdate(connection: Connection, norms: str, *, llm: bool) -> None:
    """Queues the users whose ladders were made under other norms or, with an LLM, who were never put to it."""
    outdated = users.c.norms != norms
    if llm:
        outdated |= users.c.ontology_version.is_not(None) & ~sa.exists().where(drafts.c.user_id == users.c.id)
    stale = users.update().where(outdated, users.c.build_due_at.is_(None))
    connection.execute(
        stale.values(history_revision=users.c.history_revision + 1, lagging_since=now(), build_due_at=now())
    )


def claim(connection: Connection, until: datetime) -> Claim | None:
    moment = now()
    due = (
        sa.select(users.c.id, users.c.created_at, users.c.history_revision, users.c.build_failures)
        .where(users.c.build_due_at <= moment, sa.or_(users.c.leased_until.is_(None), users.c.leased_until <= moment))
        .order_by(users.c.build_due_at)
        .limit(1)
        .with_for_update(key_share=True, skip_locked=True)
    )
    if (row := connection.execute(due).first()) is None:
        return None
    connection.execute(users.update().where(users.c.id == row.id).values(leased_until=until))
    return Claim(row.id, row.created_at, row.history_revision, row.build_failures, moment)


def _still_wanted(claim: Claim) -> sa.Update:
    return users.update().where(
        users.c.id == claim.user_id,
        users.c.created_at == claim.user_created_at,
        users.c.built_revision < claim.history_revision,
    )


def finish(connection: Connection, claim: Claim) -> int | None:
    """Returns the version that the build becomes, or None if one as new exists or the user is gone."""
    caught_up = users.c.history_revision == claim.history_revision
    statement = _still_wanted(claim).values(
        built_revision=claim.history_revision,
        ontology_version=sa.func.coalesce(users.c.ontology_version, 0) + 1,
        lagging_since=sa.case((caught_up, None), else_=sa.literal(claim.claimed_at, users.c.lagging_since.type)),
        build_due_at=sa.case((caught_up, None), else_=users.c.build_due_at),
        leased_until=None,
        build_failures=0,
    )
    version: int | None = connection.scalar(statement.returning(users.c.ontology_version))
    return version


def fail(connection: Connection, claim: Claim, retry_at: datetime) -> None:
    connection.execute(_still_wanted(claim).values(leased_until=retry_at, build_failures=claim.build_failures + 1))


def backlog(connection: Connection) -> tuple[int, datetime | None]:
    """How many users lag, and since when the first of them has."""
    query = sa.select(sa.func.count(), sa.func.min(users.c.lagging_since)).where(users.c.build_due_at.is_not(None))
    count, oldest = connection.execute(query).one()
    return count, oldest
