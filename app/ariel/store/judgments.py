"""The history of judgments. A row never changes but for its status."""

import sys
from collections.abc import Collection, Mapping, Sequence
from heapq import nlargest

import sqlalchemy as sa

from ariel.engine.flow import TERMS, Flow, Judgment
from ariel.errors import NotFound
from ariel.records import Page, Paging
from ariel.records.judgments import JudgmentRecord, JudgmentStatus
from ariel.store.database import Connection
from ariel.store.rows import Row, columns_of, constant, flow_of, page
from ariel.store.tables import judgments

_STANDING = judgments.c.status == constant("standing")
_LOAD = sa.select(*judgments.c["id", "judgment", "position", *TERMS]).where(
    judgments.c.user_id == sa.bindparam("owner"), _STANDING
)
_CHUNK = 5000


def _record(row: Row) -> JudgmentRecord:
    return JudgmentRecord(row.id, flow_of(row), row.judgment, row.status, row.source, row.created_at)


def standing(connection: Connection, user_id: str) -> list[Judgment]:
    # Terms recur within and across cached histories, so each is kept once.
    return [
        Judgment(judgment_id, Flow(*map(sys.intern, terms)), verdict, position)
        for judgment_id, verdict, position, *terms in connection.execute(_LOAD, {"owner": user_id}).all()
    ]


def of_flows(connection: Connection, user_id: str, digests: Collection[str]) -> dict[str, Judgment]:
    """The standing judgments of these flows, by digest."""
    query = sa.select(judgments).where(judgments.c.user_id == user_id, _STANDING, judgments.c.flow_digest.in_(digests))
    return {
        row.flow_digest: Judgment(row.id, flow_of(row), row.judgment, row.position) for row in connection.execute(query)
    }


def count_standing(connection: Connection, user_id: str) -> int:
    return connection.execute(sa.select(sa.func.count()).where(judgments.c.user_id == user_id, _STANDING)).scalar_one()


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


def refile(connection: Connection, user_id: str, digests: Mapping[str, str | None]) -> None:
    """Gives judgments their new digests, by id. None marks one that a later judgment turns out to have replaced."""
    update = judgments.update().where(judgments.c.user_id == user_id, judgments.c.id == sa.bindparam("which"))
    if kept := [{"which": which, "flow_digest": digest} for which, digest in digests.items() if digest]:
        connection.execute(update, kept)
    if replaced := [{"which": which, "status": "superseded"} for which, digest in digests.items() if not digest]:
        connection.execute(update, replaced)


def add(connection: Connection, user_id: str, first_position: int, rows: Sequence[tuple[str, JudgmentRecord]]) -> None:
    """Appends judgments, each with the digest of its flow."""
    for start in range(0, len(rows), _CHUNK):
        values = [
            {"id": new.id, "user_id": user_id, "position": position, "flow_digest": digest, **columns_of(new.flow)}
            | {"judgment": new.judgment, "status": new.status, "source": new.source, "created_at": new.created_at}
            for position, (digest, new) in enumerate(rows[start : start + _CHUNK], first_position + start)
        ]
        connection.execute(judgments.insert(), values)


def get(connection: Connection, user_id: str, judgment_id: str) -> JudgmentRecord:
    query = sa.select(judgments).where(judgments.c.user_id == user_id, judgments.c.id == judgment_id)
    if (row := connection.execute(query).first()) is None:
        raise NotFound("judgment")
    return _record(row)


def revoke(connection: Connection, user_id: str, judgment_id: str) -> None:
    own = judgments.update().where(judgments.c.user_id == user_id, judgments.c.id == judgment_id)
    connection.execute(own.values(status="revoked"))


def listing(
    connection: Connection, user_id: str, status: JudgmentStatus | None, paging: Paging
) -> Page[JudgmentRecord]:
    query = sa.select(judgments).where(judgments.c.user_id == user_id)
    if status:
        query = query.where(judgments.c.status == status)
    return page(connection, query, judgments.c.position, paging, _record)


def among(connection: Connection, user_id: str, positions: Collection[int], paging: Paging) -> Page[JudgmentRecord]:
    """One page of the judgments at these positions."""
    before = (
        int(paging.cursor) if paging.cursor and paging.cursor.isascii() and paging.cursor.isdigit() else sys.maxsize
    )
    shown = nlargest(paging.limit + 1, (position for position in positions if position < before))
    query = sa.select(judgments).where(judgments.c.user_id == user_id, judgments.c.position.in_(shown))
    return page(connection, query, judgments.c.position, paging, _record)
