"""Adds what checks remember of tools' results, and of sentences that the user says were misread."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "memories",
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("facts", sa.JSON, nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True)),
        sa.PrimaryKeyConstraint("user_id", "digest", name="memories_pkey"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="memories_user_id_fkey", ondelete="CASCADE"),
    )
    op.create_index("memories_expiring", "memories", ["expires_at"])
