"""What counted and who was removed"""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "removals",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("month", sa.Date(), nullable=False),
        sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name=op.f("fk_removals_group_id")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_removals_player_id")),
        sa.PrimaryKeyConstraint("group_id", "player_id", name=op.f("pk_removals")),
    )
    op.create_table(
        "season_spent_days",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("bonus", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_season_spent_days_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["season_id"], ["seasons.id"], name=op.f("fk_season_spent_days_season_id")
        ),
        sa.PrimaryKeyConstraint("player_id", "season_id", name=op.f("pk_season_spent_days")),
    )
    with op.batch_alter_table("placings", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("met_before", sa.Integer(), server_default="0", nullable=False)
        )
        batch_op.add_column(
            sa.Column("counted", sa.Boolean(), server_default=sa.true(), nullable=False)
        )

    with op.batch_alter_table("season_bonuses", schema=None) as batch_op:
        batch_op.add_column(sa.Column("day", sa.Date(), nullable=True))
        for name in ("points_spent", "withheld"):
            batch_op.add_column(sa.Column(name, sa.Integer(), server_default="0", nullable=False))

    with op.batch_alter_table("season_games", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("games_spent", sa.Integer(), server_default="0", nullable=False)
        )
