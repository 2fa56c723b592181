"""Commit decisions together with their escalations and idempotency records"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("users", sa.Column("profile_revision", sa.Text(), nullable=False, server_default="none"))
    op.add_column("users", sa.Column("escalations_opened", sa.BigInteger(), nullable=False, server_default="0"))
    op.execute("UPDATE users SET profile_revision = revision")

    op.add_column("retries", sa.Column("part", sa.Integer(), nullable=False, server_default="0"))
    op.execute(
        "UPDATE retries SET part = "
        "(SELECT count(*) FROM retries other WHERE other.token = retries.token AND other.user_id < retries.user_id)"
    )
    with op.batch_alter_table("retries") as retries:
        retries.drop_constraint("retries_pkey", type_="primary")
        retries.create_primary_key("retries_pkey", ["token", "part"])
