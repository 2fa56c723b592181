"""Keep an operator's rules, and judgments that hold for a time or for one key"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "rules",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("effect", sa.Text(), nullable=False),
        sa.Column("data_type", sa.Text(), nullable=True),
        sa.Column("data_recipient", sa.Text(), nullable=True),
        sa.Column("transmission_principle", sa.Text(), nullable=True),
        sa.Column("except_recipients", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("rules_pkey")),
    )
    rule_book = op.create_table(
        "rule_book",
        sa.Column("revision", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("revision", name=op.f("rule_book_pkey")),
    )
    op.bulk_insert(rule_book, [{"revision": ""}])
    op.add_column("judgments", sa.Column("expires_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("judgments", sa.Column("key_id", sa.Text(), nullable=True))
    limited = sa.text("expires_at IS NOT NULL OR key_id IS NOT NULL")
    op.create_index("judgments_limited", "judgments", ["user_id"], sqlite_where=limited, postgresql_where=limited)
    dry_run = sa.text("dry_run")
    op.create_index("decisions_dry_runs", "decisions", ["id"], sqlite_where=dry_run, postgresql_where=dry_run)
