"""Time that a side was short"""

import sqlalchemy as sa
from alembic import op

revision = "0047"
down_revision = "0046"


def upgrade() -> None:
    op.add_column(
        "match_sides", sa.Column("missing", sa.Integer(), server_default="0", nullable=False)
    )
    op.add_column(
        "match_sides", sa.Column("missed_seconds", sa.Float(), server_default="0", nullable=False)
    )
