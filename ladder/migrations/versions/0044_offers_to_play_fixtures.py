"""Offers to play fixtures"""

import sqlalchemy as sa
from alembic import op

revision = "0044"
down_revision = "0043"


def upgrade() -> None:
    op.create_table(
        "league_offers",
        sa.Column("offer_id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("flaw", sa.String(32), nullable=True),
        sa.Column("has_counted", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["offer_id"], ["offers.id"], name=op.f("fk_league_offers_offer_id")
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_league_offers_tournament_id")
        ),
        sa.PrimaryKeyConstraint("offer_id", name=op.f("pk_league_offers")),
    )
    op.create_index(
        op.f("ix_league_offers_tournament_id"), "league_offers", ["tournament_id"], unique=False
    )
