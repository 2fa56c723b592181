"""Says when a user's ontology is rebuilt, and which build becomes a version."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from ariel.records import now
from ariel.store import jobs
from ariel.store.database import Connection
from ariel.store.jobs import Job
from ariel.store.tables import drafts, ontologies, users

# A build starts once the history has been quiet this long, or has lagged this long.
_QUIET = timedelta(seconds=0.3)
_LONGEST_DELAY = timedelta(seconds=5)


@dataclass(frozen=True)
class Claim:
    job: Job
    user_id: str
    user_created_at: datetime  # Tells this user from a later one with the same id.
    history_revision: int


def want(connection: Connection, user_id: str) -> None:
    """The caller holds the user's lock."""
    moment = now()
    since = jobs.waiting_since(connection, "build", user_id) or moment
    jobs.add(connection, "build", user_id, due_at=min(moment + _QUIET, since + _LONGEST_DELAY))


def outdate(connection: Connection, norms: str, *, llm: bool, community: str | None = None) -> None:
    """Queues the users whose ladders were made under other norms or another community, or who are new to the LLM."""
    outdated = users.c.norms != norms
    outdated |= sa.exists().where(
        ontologies.c.user_id == users.c.id,
        ontologies.c.version == users.c.ontology_version,
        sa.func.coalesce(ontologies.c.community, "") != sa.case((users.c.use_community, community or ""), else_=""),
    )
    if llm:
        outdated |= users.c.ontology_version.is_not(None) & ~sa.exists().where(drafts.c.user_id == users.c.id)
    stale = users.update().where(outdated, users.c.built_revision == users.c.history_revision)
    user_ids = connection.scalars(stale.values(history_revision=users.c.history_revision + 1).returning(users.c.id))
    jobs.add_for_each(connection, "build", user_ids.all())


def claim(connection: Connection, until: datetime) -> Claim | None:
    if (job := jobs.claim(connection, "build", until)) is None:
        return None
    user = connection.execute(sa.select(users).where(users.c.id == job.user_id)).one()
    return Claim(job, user.id, user.created_at, user.history_revision)


def finish(connection: Connection, claim: Claim) -> int | None:
    """Returns the version that the build becomes, or None if one as new exists or the user is gone.

    A build that outlasted its lease counts too. Otherwise two workers could take a long one from each other for ever.
    """
    newest = users.update().where(
        users.c.id == claim.user_id,
        users.c.created_at == claim.user_created_at,
        users.c.built_revision < claim.history_revision,
    )
    built = newest.values(
        built_revision=claim.history_revision,
        ontology_version=sa.func.coalesce(users.c.ontology_version, 0) + 1,
    )
    user = connection.execute(built.returning(users.c.ontology_version, users.c.history_revision)).first()
    if user and user.history_revision == claim.history_revision:
        jobs.remove(connection, "build", claim.user_id)
    else:
        jobs.finish(connection, claim.job)
    return user.ontology_version if user else None
