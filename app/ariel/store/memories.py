"""What checks are to know of earlier calls, by keyed digests."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from ariel import limits
from ariel.records import now
from ariel.store.database import Connection
from ariel.store.tables import memories


def recall(connection: Connection, user_id: str, digests: Collection[str]) -> dict[str, Any]:
    current = memories.c.expires_at.is_(None) | (memories.c.expires_at > now())
    wanted = (memories.c.user_id == user_id) & memories.c.digest.in_(digests) & current
    return {row.digest: row.facts for row in connection.execute(sa.select(memories).where(wanted))}


def keep(connection: Connection, user_id: str, facts: Mapping[str, Any], until: datetime | None) -> None:
    """Past the limit, those that would expire first are forgotten. The caller holds the user's lock."""
    if not facts:
        return
    own = memories.c.user_id == user_id
    connection.execute(memories.delete().where(own & memories.c.digest.in_(facts)))
    rows = [
        {"user_id": user_id, "digest": digest, "facts": each, "expires_at": until} for digest, each in facts.items()
    ]
    connection.execute(memories.insert(), rows)
    beyond = sa.select(memories.c.digest).where(own).order_by(memories.c.expires_at.desc().nulls_first())
    connection.execute(memories.delete().where(own & memories.c.digest.in_(beyond.offset(limits.MEMORIES))))


def lasting(connection: Connection, user_id: str) -> list[str]:
    own = sa.select(memories.c.digest).where(memories.c.user_id == user_id, memories.c.expires_at.is_(None))
    return sorted(connection.scalars(own))


def forget(connection: Connection, user_id: str, digests: Collection[str]) -> None:
    connection.execute(memories.delete().where(memories.c.user_id == user_id, memories.c.digest.in_(digests)))


def forget_expired(connection: Connection) -> None:
    connection.execute(memories.delete().where(memories.c.expires_at <= now()))
