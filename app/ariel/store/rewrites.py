"""Takes judgments out of a history and brings ended ones back. Everything else only adds to a history."""

from collections.abc import Sequence

import sqlalchemy as sa

from ariel.store import builds, users
from ariel.store.database import Connection
from ariel.store.judgments import HAS_A_LIMIT, with_status
from ariel.store.tables import judgments, reviews
from ariel.store.users import UserState
from ariel.terms.flow import TERMS

_CHUNK = 5000
_ENDED = judgments.c.status.in_(["superseded", "revoked"])


def ended(connection: Connection, user_id: str, up_to: int) -> set[int]:
    """The positions of the judgments that were replaced or revoked."""
    query = sa.select(judgments.c.position).where(judgments.c.user_id == user_id, _ENDED)
    return set(connection.scalars(query.where(judgments.c.position <= up_to)))


def changed_after(connection: Connection, user_id: str, position: int) -> bool:
    later = (judgments.c.position > position) | (judgments.c.revoked_at_position > position)
    return bool(connection.scalar(sa.select(sa.exists().where(judgments.c.user_id == user_id, later))))


def rewind(connection: Connection, state: UserState, position: int, revived: Sequence[int]) -> None:
    """Leaves the judgments, and the reviews that they answered, as they were at that position."""
    own = judgments.c.user_id == state.user.id
    connection.execute(judgments.delete().where(own, judgments.c.position > position))
    status = sa.case((HAS_A_LIMIT, "limited"), else_="standing")
    revive = judgments.update().values(status=status, revoked_at_position=None)
    for start in range(0, len(revived), _CHUNK):
        connection.execute(revive.where(own, judgments.c.position.in_(revived[start : start + _CHUNK])))
    answered = reviews.update().where(reviews.c.user_id == state.user.id, reviews.c.position > position)
    connection.execute(answered.values(status="open", position=None))
    _note_rewrite(connection, state)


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
