"""Keeps each user's two choices about the community, and the community file that each ontology was built with."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("users", sa.Column("contribute", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("users", sa.Column("use_community", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column("ontologies", sa.Column("community", sa.Text))
