"""Kicks, bars and closed lobbies"""

import sqlalchemy as sa
from alembic import op

revision = "0037"
down_revision = "0036"


def upgrade() -> None:
    op.create_table(
        "bars",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("until", sa.DateTime(timezone=True), nullable=True),
        sa.Column("digest", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name=op.f("fk_bars_group_id")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_bars_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_bars")),
        sa.UniqueConstraint("group_id", "player_id", name=op.f("uq_bars_group_id_player_id")),
    )
    for column in ("digest", "player_id", "until"):
        op.create_index(op.f(f"ix_bars_{column}"), "bars", [column])
    op.add_column(
        "matches", sa.Column("is_locked", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("matches", sa.Column("unseated", sa.String(), server_default="", nullable=False))
    op.add_column("seats", sa.Column("kicked_by", sa.Integer(), nullable=True))
