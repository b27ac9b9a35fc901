"""Exclusions, busy waiters and numbered offers"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "results", sa.Column("exclusions", sa.String(), server_default="[]", nullable=False)
    )
    op.drop_index("ix_seekers_wants_alerts", "seekers")
    op.create_index("ix_seekers_wants_alerts_alerted_at", "seekers", ["wants_alerts", "alerted_at"])
    op.add_column("tickets", sa.Column("busy", sa.String(32), nullable=True))
    op.add_column("wave", sa.Column("last_offer", sa.Integer(), server_default="0", nullable=False))
    op.execute('UPDATE wave SET last_offer = (SELECT coalesce(max("offer"), 0) FROM tickets)')
