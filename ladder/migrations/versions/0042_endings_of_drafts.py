"""Endings of drafts"""

import sqlalchemy as sa
from alembic import op

revision = "0042"
down_revision = "0041"


def upgrade() -> None:
    op.add_column("tournament_drafts", sa.Column("ending", sa.String(), nullable=True))
