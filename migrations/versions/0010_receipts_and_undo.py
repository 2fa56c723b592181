"""Keeps what came of each sent form, and when a user's history was last rewritten."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("users", sa.Column("rewritten_at", sa.BigInteger, nullable=False, server_default="0"))
    op.create_table(
        "receipts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("user_id", sa.Text, sa.ForeignKey("users.id", ondelete="CASCADE")),
        sa.Column("sealed", sa.LargeBinary),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("receipts_by_user", "receipts", ["user_id", "expires_at"])
    op.create_index("receipts_expiring", "receipts", ["expires_at"])
