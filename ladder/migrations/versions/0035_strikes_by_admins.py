"""Strikes by admins"""

import sqlalchemy as sa
from alembic import op

revision = "0035"
down_revision = "0034"


def upgrade() -> None:
    op.create_table(
        "recounts",
        sa.Column("wake_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("start", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name=op.f("fk_recounts_group_id")),
        sa.PrimaryKeyConstraint("group_id", name=op.f("pk_recounts")),
    )
    op.create_index("ix_recounts_wake_at", "recounts", ["wake_at"])
    op.add_column("results", sa.Column("struck_by", sa.Integer(), nullable=True))
    op.create_index("ix_results_group_id_sequence", "results", ["group_id", "sequence"])
