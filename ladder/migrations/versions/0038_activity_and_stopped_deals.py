"""Activity and stopped deals"""

import sqlalchemy as sa
from alembic import op

revision = "0038"
down_revision = "0037"


def upgrade() -> None:
    op.create_table(
        "activity",
        sa.Column("period", sa.String(32), nullable=False),
        sa.Column("start", sa.Date(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.Column("groups", sa.Integer(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("last_result", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("period", "start", name=op.f("pk_activity")),
    )
    op.create_table(
        "deal_stop",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("line", sa.String(), nullable=False),
        sa.Column("is_quiet", sa.Boolean(), nullable=False),
        sa.Column("reminded_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deal_stop")),
    )
    op.create_table(
        "last_group_games",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_last_group_games_group_id")
        ),
        sa.PrimaryKeyConstraint("group_id", name=op.f("pk_last_group_games")),
    )
    op.add_column("tournaments", sa.Column("held_since", sa.DateTime(timezone=True), nullable=True))
    op.add_column(
        "tournaments",
        sa.Column("was_postponed", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
