"""Results and ratings"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "ratings",
        sa.Column("ladder", sa.String(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("rating", sa.Float(), nullable=False),
        sa.Column("peak", sa.Float(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("played_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("first_opponents", sa.String(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_ratings_player_id")),
        sa.PrimaryKeyConstraint("ladder", "player_id", name=op.f("pk_ratings")),
    )
    with op.batch_alter_table("ratings", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_ratings_ladder_listed_rating_player_id_played_at"),
            ["ladder", "listed", "rating", "player_id", "played_at"],
            unique=False,
        )
        batch_op.create_index(batch_op.f("ix_ratings_player_id"), ["player_id"], unique=False)

    op.create_table(
        "results",
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=True),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("ending", sa.String(32), nullable=False),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("ladder", sa.String(), nullable=True),
        sa.Column("rated_seats", sa.Integer(), nullable=False),
        sa.Column("voided", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name=op.f("fk_results_group_id")),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name=op.f("fk_results_match_id")),
        sa.PrimaryKeyConstraint("sequence", name=op.f("pk_results")),
        sa.UniqueConstraint("match_id", name=op.f("uq_results_match_id")),
    )
    with op.batch_alter_table("results", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_results_ended_at"), ["ended_at"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_results_ladder_sequence"), ["ladder", "sequence"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_results_voided"), ["voided"], unique=False)

    op.create_table(
        "placings",
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("ladder", sa.String(), nullable=True),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("scored_against", sa.Integer(), nullable=False),
        sa.Column("rating_before", sa.Float(), nullable=True),
        sa.Column("rating_after", sa.Float(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_placings_player_id")),
        sa.ForeignKeyConstraint(
            ["sequence"], ["results.sequence"], name=op.f("fk_placings_sequence")
        ),
        sa.PrimaryKeyConstraint("sequence", "seat", name=op.f("pk_placings")),
    )
    with op.batch_alter_table("placings", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_placings_player_id_sequence"), ["player_id", "sequence"], unique=False
        )
        batch_op.create_index(
            "ix_placings_career",
            ["player_id", "ladder", "sequence", "variant", "place", "rating_after"],
            unique=False,
        )
