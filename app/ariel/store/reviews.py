"""Inferred decisions that the user is asked to check."""

from collections.abc import Mapping
from dataclasses import fields
from datetime import datetime

import sqlalchemy as sa

from ariel.advice.mind_change import Reviewed
from ariel.engine.ruling import outcome_of
from ariel.errors import NotFound
from ariel.records.judgments import Review
from ariel.store.database import Connection
from ariel.store.rows import Row, columns_of, flow_of
from ariel.store.tables import reviews
from ariel.terms.flow import Verdict

_PLAIN_FIELDS = [field.name for field in fields(Review) if field.name != "flow"]


def _review(row: Row) -> Review:
    return Review(flow=flow_of(row), **{name: getattr(row, name) for name in _PLAIN_FIELDS})


def add(connection: Connection, user_id: str, review: Review, flow_digest: str) -> None:
    values = {name: getattr(review, name) for name in _PLAIN_FIELDS} | columns_of(review.flow)
    connection.execute(reviews.insert(), values | {"user_id": user_id, "flow_digest": flow_digest})


def get(connection: Connection, user_id: str, review_id: str) -> Review:
    row = connection.execute(sa.select(reviews).where(reviews.c.user_id == user_id, reviews.c.id == review_id)).first()
    if row is None:
        raise NotFound("review")
    return _review(row)


def since(connection: Connection, user_id: str, moment: datetime) -> list[Review]:
    query = sa.select(reviews).where(reviews.c.user_id == user_id, reviews.c.created_at > moment)
    return [_review(row) for row in connection.execute(query.order_by(reviews.c.id.desc()))]


def digests(connection: Connection, user_id: str) -> set[str]:
    return set(connection.scalars(sa.select(reviews.c.flow_digest).where(reviews.c.user_id == user_id)))


def close(connection: Connection, user_id: str, verdicts: Mapping[str, Verdict], position: int) -> bool:
    """Closes the open reviews of the flows just judged, and returns whether there were any."""
    own = reviews.c.user_id == user_id
    waiting = connection.execute(sa.select(reviews).where(own, reviews.c.status == "open")).all()
    judged = [row for row in waiting if row.flow_digest in verdicts]
    for row in judged:
        status = "confirmed" if outcome_of(verdicts[row.flow_digest]) == row.decision else "overturned"
        connection.execute(reviews.update().where(own, reviews.c.id == row.id).values(status=status, position=position))
    return bool(judged)


def checks(connection: Connection, user_id: str, after: int, count: int) -> list[Reviewed]:
    """The latest reviews that were answered past this position in the history."""
    query = sa.select(reviews).where(reviews.c.user_id == user_id, reviews.c.position > after)
    rows = connection.execute(query.order_by(reviews.c.position.desc()).limit(count))
    return [Reviewed(row.confidence, row.position if row.status == "overturned" else None) for row in rows]
