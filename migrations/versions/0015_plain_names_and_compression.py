"""Compresses each ontology version whole, in place of patches, and gives tables and columns the names of the code."""

import json
import zlib
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

Document = dict[str, Any]

_ONTOLOGIES = sa.table(
    "ontologies",
    sa.column("user_id"),
    sa.column("version"),
    sa.column("document"),
    sa.column("base"),
    sa.column("patch", sa.LargeBinary),
)


def upgrade() -> None:
    _compress_versions()
    op.drop_column("ontologies", "document")
    op.drop_column("ontologies", "base")
    op.alter_column("ontologies", "patch", new_column_name="compressed")
    op.drop_column("users", "build_failures")
    op.alter_column("users", "turn_after", new_column_name="mind_change_after")
    op.alter_column("users", "turn_noticed", new_column_name="mind_change_noticed")
    op.rename_table("retries", "attempts")
    for name, column in ("by_user", "user_id"), ("expiring", "expires_at"):
        op.drop_index(f"retries_{name}", "attempts")
        op.create_index(f"attempts_{name}", "attempts", [column])
    if op.get_bind().dialect.name == "postgresql":
        for name in "pkey", "user_id_fkey":
            op.execute(f"ALTER TABLE attempts RENAME CONSTRAINT retries_{name} TO attempts_{name}")


def _compress_versions() -> None:
    """Newest first, since a patch is on the next version. One version at a time is in memory."""
    connection, column = op.get_bind(), _ONTOLOGIES.c
    document: Document = {}
    for user_id in connection.scalars(sa.select(column.user_id).distinct()).all():
        own = column.user_id == user_id
        for version in connection.scalars(sa.select(column.version).where(own).order_by(column.version.desc())).all():
            row = connection.execute(_ONTOLOGIES.select().where(own, column.version == version)).one()
            document = json.loads(row.document) if row.document else _patched(document if row.base else {}, row.patch)
            compressed = zlib.compress(json.dumps(_renamed(document), separators=(",", ":")).encode())
            connection.execute(_ONTOLOGIES.update().where(own, column.version == version).values(patch=compressed))


def _renamed(fit: Document) -> Document:
    renamed = {{"stances": "attitudes", "aid": "llm"}.get(name, name): value for name, value in fit.items()}
    return renamed | {name: _renamed(renamed[name]) for name in ("llm", "baseline") if renamed.get(name)}


def _patched(base: Document, patch: bytes) -> Document:
    fields = json.loads(zlib.decompress(patch))
    base = base | {name: base if model is None else base[model] for name, model in fields["models"].items()}
    document: Document = _changed(base, fields["change"])
    return document


def _changed(old: Any, change: Any) -> Any:
    """A change is thousandths to add, changes to each of an object's values, those with new keys, or a new value."""
    if isinstance(change, int):
        return (round(old * 1000) + change) / 1000 if change else old
    if isinstance(change, list):
        keys, values = list(old), change
    elif "keys" in change:
        known = list(old)
        keys = [key for run in change["keys"] for key in ([run] if isinstance(run, str) else known[run[0] : run[1]])]
        values = change["values"]
    else:
        return change["new"]
    return {key: _changed(old.get(key), each) for key, each in zip(keys, values, strict=True)}
