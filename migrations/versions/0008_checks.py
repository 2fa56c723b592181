"""Ask about a whole call, bind one-time answers to calls, and mark dry runs"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("escalations", sa.Column("asked_check", sa.JSON(none_as_null=True)))
    op.add_column("escalations", sa.Column("bindings", sa.JSON(none_as_null=True)))
    op.add_column("decisions", sa.Column("dry_run", sa.Boolean(), nullable=False, server_default=sa.false()))
