"""Ontology versions as patches. Those that exist stay whole, and are read as they are."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    with op.batch_alter_table("ontologies") as table:
        table.alter_column("document", existing_type=sa.Text(), nullable=True)
        table.add_column(sa.Column("base", sa.Integer(), nullable=True))
        table.add_column(sa.Column("patch", sa.LargeBinary(), nullable=True))
