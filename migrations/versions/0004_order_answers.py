"""Puts withdrawals and one-time answers in the history's order, and keeps a request's flags on its escalation."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("judgments", sa.Column("revoked_at_position", sa.BigInteger))
    op.add_column("escalations", sa.Column("ask", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("escalations", sa.Column("infer", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column("escalations", sa.Column("position", sa.BigInteger))
    op.execute("UPDATE escalations SET ask = true WHERE reason = 'asked'")
    op.execute("UPDATE escalations SET infer = false WHERE reason = 'not_inferred'")
    # When a one-time answer was given is not known, so a yes yields to every refusal and a no to no approval.
    op.execute("""
        UPDATE escalations SET position = CASE status
            WHEN 'approved' THEN 0 ELSE (SELECT history_revision FROM users WHERE users.id = escalations.user_id)
        END WHERE once_until IS NOT NULL
    """)
