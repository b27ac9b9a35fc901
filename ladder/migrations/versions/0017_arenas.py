"""Arenas"""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "arena_games",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("verdict", sa.String(32), nullable=False),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("is_struck", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name=op.f("fk_arena_games_match_id")),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_arena_games_tournament_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_arena_games")),
    )
    with op.batch_alter_table("arena_games", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_arena_games_match_id"), ["match_id"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_arena_games_tournament_id"), ["tournament_id"], unique=False
        )

    op.create_table(
        "arena_players",
        sa.Column("entrant_id", sa.Integer(), nullable=False),
        sa.Column("free_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=True),
        sa.Column("last_opponent", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["entrant_id"], ["tournament_entrants.id"], name=op.f("fk_arena_players_entrant_id")
        ),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_arena_players_match_id")
        ),
        sa.PrimaryKeyConstraint("entrant_id", name=op.f("pk_arena_players")),
    )
    with op.batch_alter_table("arena_players", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_arena_players_match_id"), ["match_id"], unique=False)

    for table in ("tournament_drafts", "tournament_series", "tournaments"):
        op.add_column(
            table, sa.Column("minutes", sa.Integer(), server_default="30", nullable=False)
        )
    op.add_column("tournaments", sa.Column("ends_at", sa.DateTime(timezone=True), nullable=True))
