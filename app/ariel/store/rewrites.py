"""Takes judgments out of a history and brings ended ones back. Everything else only adds to a history."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import sqlalchemy as sa

from ariel.records.changes import Rewrite
from ariel.store import builds, users
from ariel.store.database import Connection
from ariel.store.judgments import with_status
from ariel.store.tables import judgments, reviews
from ariel.store.users import UserState
from ariel.terms.flow import TERMS

_CHUNK = 5000
_TIMES = ("created_at", "expires_at")
_ENDED = judgments.c.status.in_(["superseded", "revoked"])


def ended(connection: Connection, user_id: str, up_to: int) -> set[int]:
    """The positions of the judgments that were replaced or revoked."""
    query = sa.select(judgments.c.position).where(judgments.c.user_id == user_id, _ENDED)
    return set(connection.scalars(query.where(judgments.c.position <= up_to)))


def changed_after(connection: Connection, user_id: str, position: int) -> bool:
    later = (judgments.c.position > position) | (judgments.c.revoked_at_position > position)
    return bool(connection.scalar(sa.select(sa.exists().where(judgments.c.user_id == user_id, later))))


def rewinding(connection: Connection, user_id: str, position: int, revived: Sequence[int]) -> Rewrite:
    """What leaves the judgments, and the reviews that they answered, as they were at that position."""
    later = sa.select(judgments.c.position).where(judgments.c.user_id == user_id, judgments.c.position > position)
    rows = [
        row | {"status": "limited" if row["expires_at"] or row["key_id"] else "standing", "revoked_at_position": None}
        for row in _rows_at(connection, user_id, revived)
    ]
    answered = sa.select(reviews.c.id).where(reviews.c.user_id == user_id, reviews.c.position > position)
    reopened = dict.fromkeys(connection.scalars(answered), ("open", None))
    return Rewrite([*connection.scalars(later), *revived], rows, dict(reopened))


def apply(connection: Connection, state: UserState, rewrite: Rewrite) -> Rewrite:
    """Returns the rewrite that takes it back."""
    user_id = state.user.id
    replaced = _rows_at(connection, user_id, rewrite.positions)
    for chosen in _at(user_id, rewrite.positions):
        connection.execute(judgments.delete().where(chosen))
    if rewrite.rows:
        rows = [
            row | {name: datetime.fromisoformat(str(row[name])) for name in _TIMES if row[name]} for row in rewrite.rows
        ]
        connection.execute(judgments.insert(), rows)
    own = reviews.c.user_id == user_id
    earlier = connection.execute(sa.select(reviews).where(own, reviews.c.id.in_(rewrite.reviews))).all()
    for review_id, (status, position) in rewrite.reviews.items():
        connection.execute(
            reviews.update().where(own, reviews.c.id == review_id).values(status=status, position=position)
        )
    _note_rewrite(connection, state)
    return Rewrite(rewrite.positions, replaced, {each.id: (each.status, each.position) for each in earlier})


def _rows_at(connection: Connection, user_id: str, positions: Sequence[int]) -> list[dict[str, str | int | None]]:
    found = (connection.execute(sa.select(judgments).where(chosen)).mappings() for chosen in _at(user_id, positions))
    return [{**row, **{name: row[name] and row[name].isoformat() for name in _TIMES}} for rows in found for row in rows]


def _at(user_id: str, positions: Sequence[int]) -> Iterator[sa.ColumnElement[bool]]:
    """A few thousand at a time, since a statement takes only so many values."""
    for start in range(0, len(positions), _CHUNK):
        yield (judgments.c.user_id == user_id) & judgments.c.position.in_(positions[start : start + _CHUNK])


def delete(connection: Connection, state: UserState, judgment_id: str) -> set[str]:
    """Deletes a judgment and the ended ones of its flow, and returns their ids."""
    own, itself = judgments.c.user_id == state.user.id, judgments.c.id == judgment_id
    row = connection.execute(sa.select(judgments).where(own, itself)).one()
    # An ended judgment keeps its digest when the norms change.
    same_words = sa.and_(*(judgments.c[name] == getattr(row, name) for name in TERMS))
    earlier = _ENDED & (same_words | (judgments.c.flow_digest == row.flow_digest))
    deleted = set(connection.scalars(judgments.delete().where(own, itself | earlier).returning(judgments.c.id)))
    _note_rewrite(connection, state)
    return deleted


def delete_expired(connection: Connection, state: UserState) -> None:
    connection.execute(judgments.delete().where(judgments.c.user_id == state.user.id, with_status("expired")))
    _note_rewrite(connection, state)


def ids(connection: Connection, user_id: str) -> set[str]:
    return set(connection.scalars(sa.select(judgments.c.id).where(judgments.c.user_id == user_id)))


def _note_rewrite(connection: Connection, state: UserState) -> None:
    position = state.history_revision + 1
    users.change(connection, state.user.id, history_revision=position, rewritten_at=position)
    builds.want(connection, state.user.id)
