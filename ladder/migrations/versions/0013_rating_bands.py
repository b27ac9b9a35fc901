"""Rating bands"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_IS_COUNTED = sa.text("band IS NOT NULL")


def upgrade() -> None:
    op.create_table(
        "rating_bands",
        sa.Column("ladder", sa.String(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("band", sa.Integer(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("ladder", "listed", "band", name=op.f("pk_rating_bands")),
    )
    op.add_column("ratings", sa.Column("band", sa.Integer(), nullable=True))
    op.drop_index("ix_ratings_ladder_listed_rating_player_id_played_at", "ratings")
    op.execute(
        "UPDATE ratings SET band = floor(rating / 4) WHERE player_id IN"
        " (SELECT id FROM players WHERE NOT banned AND telegram_id IS NOT NULL)"
    )
    op.execute(
        "INSERT INTO rating_bands SELECT ladder, listed, band, count(*) FROM ratings"
        " WHERE band IS NOT NULL GROUP BY ladder, listed, band"
    )
    for name, columns in (
        ("ix_ratings_order", ["ladder", "listed", "band", "rating", "player_id", "played_at"]),
        ("ix_ratings_idle", ["ladder", "played_at", "listed", "band", "player_id"]),
    ):
        op.create_index(
            name, "ratings", columns, sqlite_where=_IS_COUNTED, postgresql_where=_IS_COUNTED
        )

    op.drop_index("ix_placings_career", "placings")
    op.create_index(
        "ix_placings_player_id_ladder_sequence", "placings", ["player_id", "ladder", "sequence"]
    )
    op.create_index(
        "ix_placings_places",
        "placings",
        ["player_id", "ladder", "variant", "place", "rating_after"],
    )
