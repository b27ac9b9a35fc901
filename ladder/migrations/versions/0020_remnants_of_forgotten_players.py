"""Remnants of forgotten players"""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "remnant_key",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_remnant_key")),
    )
    op.create_table(
        "remnants",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_remnants_player_id")),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_remnants")),
    )
    with op.batch_alter_table("remnants", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_remnants_digest"), ["digest"], unique=False)
        batch_op.create_index(batch_op.f("ix_remnants_expires_at"), ["expires_at"], unique=False)
