"""Tournaments"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "tournament_series",
        sa.Column("group_id", sa.Integer(), nullable=True),
        sa.Column("thread_id", sa.Integer(), nullable=True),
        sa.Column("system", sa.String(32), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("options", sa.String(), nullable=False),
        sa.Column("best_of", sa.Integer(), nullable=False),
        sa.Column("turn_seconds", sa.Integer(), nullable=False),
        sa.Column("cap_minutes", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("schedule", sa.String(), nullable=False),
        sa.Column("time_zone", sa.String(), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_tournament_series_group_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournament_series")),
    )
    with op.batch_alter_table("tournament_series", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_tournament_series_group_id"), ["group_id"], unique=False
        )

    op.create_table(
        "tournament_drafts",
        sa.Column("group_id", sa.Integer(), nullable=True),
        sa.Column("thread_id", sa.Integer(), nullable=True),
        sa.Column("system", sa.String(32), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("options", sa.String(), nullable=False),
        sa.Column("best_of", sa.Integer(), nullable=False),
        sa.Column("turn_seconds", sa.Integer(), nullable=False),
        sa.Column("cap_minutes", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("owner_id", sa.Integer(), nullable=True),
        sa.Column("series_id", sa.Integer(), nullable=True),
        sa.Column("schedule", sa.String(), nullable=True),
        sa.Column("time_zone", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_tournament_drafts_group_id")
        ),
        sa.ForeignKeyConstraint(
            ["owner_id"], ["players.id"], name=op.f("fk_tournament_drafts_owner_id")
        ),
        sa.ForeignKeyConstraint(
            ["series_id"], ["tournament_series.id"], name=op.f("fk_tournament_drafts_series_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournament_drafts")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("tournament_drafts", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_tournament_drafts_group_id"), ["group_id"], unique=False
        )

    op.create_table(
        "tournaments",
        sa.Column("group_id", sa.Integer(), nullable=True),
        sa.Column("thread_id", sa.Integer(), nullable=True),
        sa.Column("system", sa.String(32), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("options", sa.String(), nullable=False),
        sa.Column("best_of", sa.Integer(), nullable=False),
        sa.Column("turn_seconds", sa.Integer(), nullable=False),
        sa.Column("cap_minutes", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("series_id", sa.Integer(), nullable=True),
        sa.Column("starts_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("time_zone", sa.String(), nullable=False),
        sa.Column("phase", sa.String(32), nullable=False),
        sa.Column("wake_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("on_show", sa.Boolean(), nullable=False),
        sa.Column("starters", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("champion_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["champion_id"], ["players.id"], name=op.f("fk_tournaments_champion_id")
        ),
        sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name=op.f("fk_tournaments_group_id")),
        sa.ForeignKeyConstraint(
            ["series_id"], ["tournament_series.id"], name=op.f("fk_tournaments_series_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournaments")),
        sa.UniqueConstraint(
            "series_id", "starts_at", name=op.f("uq_tournaments_series_id_starts_at")
        ),
    )
    with op.batch_alter_table("tournaments", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_tournaments_champion_id"), ["champion_id"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_tournaments_group_id"), ["group_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_tournaments_on_show"), ["on_show"], unique=False)
        batch_op.create_index(batch_op.f("ix_tournaments_phase"), ["phase"], unique=False)
        batch_op.create_index(batch_op.f("ix_tournaments_wake_at"), ["wake_at"], unique=False)

    op.create_table(
        "tournament_entrants",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("ready", sa.Boolean(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_tournament_entrants_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_tournament_entrants_tournament_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournament_entrants")),
        sa.UniqueConstraint(
            "tournament_id",
            "player_id",
            name=op.f("uq_tournament_entrants_tournament_id_player_id"),
        ),
    )
    with op.batch_alter_table("tournament_entrants", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_tournament_entrants_player_id"), ["player_id"], unique=False
        )

    op.create_table(
        "tournament_pairings",
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("seeds", sa.String(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=True),
        sa.Column("ranking", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_tournament_pairings_match_id")
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_tournament_pairings_tournament_id")
        ),
        sa.PrimaryKeyConstraint(
            "tournament_id", "round", "number", name=op.f("pk_tournament_pairings")
        ),
        sa.UniqueConstraint("match_id", name=op.f("uq_tournament_pairings_match_id")),
    )
