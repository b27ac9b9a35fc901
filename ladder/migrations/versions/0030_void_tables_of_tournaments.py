"""Void tables of tournaments"""

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    op.add_column(
        "tournament_pairings",
        sa.Column("is_void", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
