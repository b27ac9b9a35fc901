"""Dates of leagues"""

import sqlalchemy as sa
from alembic import op

revision = "0039"
down_revision = "0038"


def upgrade() -> None:
    for table in ("tournament_drafts", "tournament_series", "tournaments"):
        op.add_column(table, sa.Column("round_days", sa.Integer(), nullable=True))
        op.add_column(table, sa.Column("last_day", sa.Date(), nullable=True))
        op.add_column(
            table, sa.Column("recurs", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
