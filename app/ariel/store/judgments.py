"""The history of judgments. A row never changes but for its status."""

import sys
from collections.abc import Collection, Sequence
from heapq import nlargest

import sqlalchemy as sa

from ariel.engine.flow import TERMS, Flow, Judgment
from ariel.engine.timeline import last_approval
from ariel.errors import NotFound
from ariel.records import Page, Paging
from ariel.records.judgments import JudgmentRecord, JudgmentStatus
from ariel.store.database import Connection
from ariel.store.rows import Row, columns_of, constant, flow_of, page
from ariel.store.tables import judgments

_STANDING = judgments.c.status == constant("standing")
_OWN = judgments.c.user_id == sa.bindparam("owner")
_LOAD = sa.select(*judgments.c["id", "judgment", "position", "recipient_role", *TERMS]).where(_OWN, _STANDING)
_ENDED_OR_SINCE = sa.select(judgments).where(_OWN, ~_STANDING | (judgments.c.position >= sa.bindparam("since")))
_ENDED = sa.select(judgments).where(_OWN, judgments.c.status != "standing").order_by(judgments.c.position)
_CHUNK = 5000


def record_of(row: Row) -> JudgmentRecord:
    return JudgmentRecord(
        row.id, flow_of(row), row.judgment, row.status, row.source, row.created_at, row.recipient_role
    )


def standing(connection: Connection, user_id: str) -> list[Judgment]:
    # Terms recur within and across cached histories, so each is kept once.
    return [
        Judgment(judgment_id, Flow(*map(sys.intern, terms)), verdict, position, role=role)
        for judgment_id, verdict, position, role, *terms in connection.execute(_LOAD, {"owner": user_id}).all()
    ]


def _standing_after(connection: Connection, user_id: str, earlier: Sequence[Judgment]) -> list[Judgment]:
    """Reads only what has changed since an earlier timeline. Positions only grow, and no judgment comes back."""
    if stood := [each for each in earlier if not each.replaced and each.withdrawn_at is None]:
        last = max(stood, key=lambda each: each.position)
        rows = {row.id: row for row in connection.execute(_ENDED_OR_SINCE, {"owner": user_id, "since": last.position})}
        if last.id in rows:  # Otherwise that was of an erased user with the same id.
            added = [_judgment(row) for row in rows.values() if row.status == "standing"]
            return [each for each in stood if each.id not in rows] + added
    return standing(connection, user_id)


def timeline(connection: Connection, user_id: str, earlier: Sequence[Judgment] = ()) -> list[Judgment]:
    """The standing judgments, the withdrawn approvals, and what has been replaced since the last approval.

    An `earlier` result for this user, however old, saves reading its judgments again.
    """
    found = _standing_after(connection, user_id, earlier)
    ended = connection.execute(_ENDED, {"owner": user_id}).all()
    approved_at = max([last_approval(found), *(row.position for row in ended if row.judgment == "appropriate")])
    # Of each flow's rows, the one that was the latest just after that approval, if a later row has replaced it.
    replaced = {row.flow_digest: row for row in ended if row.position <= approved_at}
    if replaced:
        since = sa.select(judgments.c.flow_digest).where(
            judgments.c.user_id == user_id, judgments.c.position > approved_at
        )
        rows = (replaced.get(flow_digest) for flow_digest in set(connection.scalars(since)))
        found += [_judgment(row, replaced=True) for row in rows if row and row.status == "superseded"]
    withdrawn = (row for row in ended if (row.status, row.judgment) == ("revoked", "appropriate"))
    return found + [_judgment(row, withdrawn_at=row.revoked_at_position or row.position) for row in withdrawn]


def _judgment(row: Row, *, replaced: bool = False, withdrawn_at: int | None = None) -> Judgment:
    return Judgment(row.id, flow_of(row), row.judgment, row.position, replaced, withdrawn_at, row.recipient_role)


def of_flows(connection: Connection, user_id: str, digests: Collection[str]) -> dict[str, Judgment]:
    """The standing judgments of these flows, by digest."""
    query = sa.select(judgments).where(judgments.c.user_id == user_id, _STANDING, judgments.c.flow_digest.in_(digests))
    return {row.flow_digest: _judgment(row) for row in connection.execute(query)}


def count_standing(connection: Connection, user_id: str) -> int:
    return connection.execute(sa.select(sa.func.count()).where(judgments.c.user_id == user_id, _STANDING)).scalar_one()


def any_has_a_role(connection: Connection, user_id: str) -> bool:
    with_role = sa.exists().where(judgments.c.user_id == user_id, _STANDING, judgments.c.recipient_role.is_not(None))
    return bool(connection.scalar(sa.select(with_role)))


def fingerprint(connection: Connection, user_id: str) -> tuple[int, int | None]:
    """Changes whenever the standing judgments do, since positions only grow and none comes back."""
    query = sa.select(sa.func.count(), sa.func.max(judgments.c.position))
    count, latest = connection.execute(query.where(judgments.c.user_id == user_id, _STANDING)).one()
    return count, latest


def supersede(connection: Connection, user_id: str, digests: Collection[str]) -> None:
    update = judgments.update().where(judgments.c.user_id == user_id, _STANDING).values(status="superseded")
    listed = list(digests)
    for start in range(0, len(listed), _CHUNK):
        connection.execute(update.where(judgments.c.flow_digest.in_(listed[start : start + _CHUNK])))


def add(connection: Connection, user_id: str, first_position: int, rows: Sequence[tuple[str, JudgmentRecord]]) -> None:
    """Appends judgments, each with the digest of its flow."""
    for start in range(0, len(rows), _CHUNK):
        values = [
            {"id": new.id, "user_id": user_id, "position": position, "flow_digest": digest, **columns_of(new.flow)}
            | {"judgment": new.judgment, "status": new.status, "source": new.source, "created_at": new.created_at}
            | {"recipient_role": new.recipient_role}
            for position, (digest, new) in enumerate(rows[start : start + _CHUNK], first_position + start)
        ]
        connection.execute(judgments.insert(), values)


def get(connection: Connection, user_id: str, judgment_id: str) -> JudgmentRecord:
    query = sa.select(judgments).where(judgments.c.user_id == user_id, judgments.c.id == judgment_id)
    if (row := connection.execute(query).first()) is None:
        raise NotFound("judgment")
    return record_of(row)


def revoke(connection: Connection, user_id: str, judgment_id: str, position: int) -> None:
    """Also revokes any other that stands for its flow, as one can where new norms have merged two wordings."""
    own = judgments.c.user_id == user_id
    flow_digest = connection.scalar(sa.select(judgments.c.flow_digest).where(own, judgments.c.id == judgment_id))
    of_flow = judgments.update().where(own, _STANDING, judgments.c.flow_digest == flow_digest)
    connection.execute(of_flow.values(status="revoked", revoked_at_position=position))


def listing(
    connection: Connection, user_id: str, status: JudgmentStatus | None, paging: Paging
) -> Page[JudgmentRecord]:
    query = sa.select(judgments).where(judgments.c.user_id == user_id)
    if status:
        query = query.where(judgments.c.status == status)
    return page(connection, query, judgments.c.position, paging, record_of)


def among(connection: Connection, user_id: str, positions: Collection[int], paging: Paging) -> Page[JudgmentRecord]:
    """One page of the judgments at these positions."""
    before = (
        int(paging.cursor) if paging.cursor and paging.cursor.isascii() and paging.cursor.isdigit() else sys.maxsize
    )
    shown = nlargest(paging.limit + 1, (position for position in positions if position < before))
    query = sa.select(judgments).where(judgments.c.user_id == user_id, judgments.c.position.in_(shown))
    return page(connection, query, judgments.c.position, paging, record_of)
