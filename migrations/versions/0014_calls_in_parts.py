"""Keeps the digest of a question's call and of its parts, in place of one digest for each way of trimming it."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("escalations", sa.Column("call_digest", sa.Text))
    op.add_column("escalations", sa.Column("call_parts", sa.JSON))
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    whole_call = "json_extract(bindings, '$[0][1]')" if is_sqlite else "bindings -> 0 ->> 1"
    op.execute(f"UPDATE escalations SET call_digest = {whole_call} WHERE bindings IS NOT NULL")
    op.drop_column("escalations", "bindings")
