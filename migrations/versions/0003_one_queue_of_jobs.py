"""One queue of jobs. What was queued keeps its due time and its count of failures."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

QUEUED = (
    """SELECT id, 'build', '', NULL, coalesce(lagging_since, build_due_at),
        CASE WHEN leased_until > build_due_at THEN leased_until ELSE build_due_at END, build_failures
    FROM users WHERE build_due_at IS NOT NULL""",
    "SELECT user_id, 'draft', '', NULL, due_at, due_at, failures FROM drafts WHERE due_at IS NOT NULL",
    "SELECT user_id, 'mapping', token, NULL, asked_until, due_at, failures FROM mappings WHERE due_at IS NOT NULL",
    "SELECT user_id, 'webhook', id, body, created_at, due_at, failures FROM outbox",
)
OLD_COLUMNS = {
    "users": ("lagging_since", "build_due_at", "leased_until"),
    "drafts": ("token", "due_at", "failures"),
    "mappings": ("due_at", "failures"),
}


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("claim", sa.Text(), nullable=True),
        sa.Column("again_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("jobs_user_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("user_id", "kind", "name", name=op.f("jobs_pkey")),
    )
    for queued in QUEUED:
        op.execute(f"INSERT INTO jobs (user_id, kind, name, body, created_at, due_at, failures) {queued}")
    op.create_index("jobs_due", "jobs", ["kind", "due_at"])

    op.drop_table("outbox")
    for index in "users_lagging", "drafts_due", "mappings_due":
        op.drop_index(index)
    # Not in a batch: on SQLite that drops the table of users, and with it all that belongs to them.
    for table, columns in OLD_COLUMNS.items():
        for column in columns:
            op.drop_column(table, column)
