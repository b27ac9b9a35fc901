"""Seasons and solo games"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "season_quiet_groups",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_season_quiet_groups_group_id")
        ),
        sa.PrimaryKeyConstraint("group_id", name=op.f("pk_season_quiet_groups")),
    )
    op.create_table(
        "seasons",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("month", sa.Date(), nullable=False),
        sa.Column("thread_id", sa.Integer(), nullable=True),
        sa.Column("closes_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name=op.f("fk_seasons_group_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_seasons")),
        sa.UniqueConstraint("group_id", "month", name=op.f("uq_seasons_group_id_month")),
    )
    with op.batch_alter_table("seasons", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_seasons_closes_at"), ["closes_at"], unique=False)

    op.create_table(
        "season_scores",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_season_scores_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["season_id"], ["seasons.id"], name=op.f("fk_season_scores_season_id")
        ),
        sa.PrimaryKeyConstraint("season_id", "player_id", name=op.f("pk_season_scores")),
    )
    with op.batch_alter_table("season_scores", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_season_scores_player_id"), ["player_id"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_season_scores_season_id_points_player_id"),
            ["season_id", "points", "player_id"],
            unique=False,
        )

    op.create_table(
        "season_bonuses",
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_season_bonuses_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["season_id"], ["seasons.id"], name=op.f("fk_season_bonuses_season_id")
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_season_bonuses_tournament_id")
        ),
        sa.PrimaryKeyConstraint("tournament_id", "player_id", name=op.f("pk_season_bonuses")),
    )
    with op.batch_alter_table("season_bonuses", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_season_bonuses_season_id"), ["season_id"], unique=False
        )

    op.create_table(
        "season_games",
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("worth", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_season_games_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["season_id"], ["seasons.id"], name=op.f("fk_season_games_season_id")
        ),
        sa.ForeignKeyConstraint(
            ["sequence"], ["results.sequence"], name=op.f("fk_season_games_sequence")
        ),
        sa.PrimaryKeyConstraint("sequence", "player_id", name=op.f("pk_season_games")),
    )
    with op.batch_alter_table("season_games", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_season_games_season_id_player_id_day"),
            ["season_id", "player_id", "day"],
            unique=False,
        )

    with op.batch_alter_table("players", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_players_banned"), ["banned"], unique=False)

    with op.batch_alter_table("results", schema=None) as batch_op:
        batch_op.add_column(sa.Column("computer_rating", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("computer_place", sa.Integer(), nullable=True))

    with op.batch_alter_table("seats", schema=None) as batch_op:
        batch_op.add_column(sa.Column("rating", sa.Integer(), nullable=True))
