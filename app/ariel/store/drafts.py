"""Each user's latest ladders by an LLM, and the queue of users who are due new ones."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from pydantic import TypeAdapter

from ariel.engine.ontology import Draft
from ariel.errors import NotFound
from ariel.records import new_id, now
from ariel.store.database import Connection
from ariel.store.tables import drafts

_DOCUMENT = TypeAdapter(Draft)


@dataclass(frozen=True)
class Claim:
    user_id: str
    token: str
    source: str
    failures: int


def get(connection: Connection, user_id: str) -> Draft | None:
    document = connection.scalar(sa.select(drafts.c.document).where(drafts.c.user_id == user_id))
    return _DOCUMENT.validate_json(document) if document else None


def want(connection: Connection, user_id: str, source: str) -> None:
    """Queues a draft, unless the last one was from this same source. The caller holds the user's lock."""
    own = drafts.c.user_id == user_id
    if connection.scalar(sa.select(drafts.c.source).where(own)) is None:
        connection.execute(drafts.insert().values(user_id=user_id, source=source, due_at=now(), failures=0))
    else:
        due_at = sa.func.coalesce(drafts.c.due_at, drafts.c.not_before)
        connection.execute(drafts.update().where(own, drafts.c.source != source).values(source=source, due_at=due_at))


def claim(connection: Connection, until: datetime) -> Claim | None:
    due = sa.select(*drafts.c["user_id", "source", "failures"]).where(drafts.c.due_at <= now())
    row = connection.execute(due.order_by(drafts.c.due_at).limit(1).with_for_update(skip_locked=True)).first()
    if row is None:
        return None
    token = new_id()
    connection.execute(drafts.update().where(drafts.c.user_id == row.user_id).values(token=token, due_at=until))
    return Claim(row.user_id, token, row.source, row.failures)


def check(connection: Connection, claim: Claim) -> None:
    if connection.scalar(sa.select(drafts.c.token).where(drafts.c.user_id == claim.user_id)) != claim.token:
        raise NotFound("claim")


def _still_held(claim: Claim) -> sa.Update:
    return drafts.update().where(drafts.c.user_id == claim.user_id, drafts.c.token == claim.token)


def finish(connection: Connection, claim: Claim, draft: Draft | None, not_before: datetime) -> bool:
    """Returns whether the draft was kept, which it is not once another worker has taken the claim over."""
    statement = _still_held(claim).values(
        document=draft and _DOCUMENT.dump_json(draft).decode(),
        due_at=sa.case((drafts.c.source == claim.source, None), else_=sa.literal(not_before, drafts.c.due_at.type)),
        not_before=not_before,
        failures=0,
    )
    return bool(connection.execute(statement).rowcount)


def fail(connection: Connection, claim: Claim, retry_at: datetime) -> None:
    connection.execute(_still_held(claim).values(due_at=retry_at, failures=claim.failures + 1))
