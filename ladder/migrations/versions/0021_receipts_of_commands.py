"""Receipts of commands"""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.create_table(
        "receipts",
        sa.Column("sent_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("update_id", sa.BigInteger(), nullable=False),
        sa.Column("progress", sa.String(32), nullable=False),
        sa.PrimaryKeyConstraint("sent_at", "update_id", name=op.f("pk_receipts")),
    )
