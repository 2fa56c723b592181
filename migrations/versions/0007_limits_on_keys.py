"""Lets a key expire and have a fixed sender, and keeps its last characters and last use."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("keys", sa.Column("data_sender", sa.Text))
    op.add_column("keys", sa.Column("expires_at", sa.DateTime(timezone=True)))
    op.add_column("keys", sa.Column("ends_with", sa.Text))
    op.add_column("keys", sa.Column("last_used_at", sa.DateTime(timezone=True)))
