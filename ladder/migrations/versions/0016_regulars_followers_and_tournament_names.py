"""Regulars, followers and tournament names"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "tournament_admins_only",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_tournament_admins_only_group_id")
        ),
        sa.PrimaryKeyConstraint("group_id", name=op.f("pk_tournament_admins_only")),
    )
    op.create_table(
        "tournament_followers",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_tournament_followers_player_id")
        ),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_tournament_followers")),
    )
    op.create_table(
        "tournament_regulars",
        sa.Column("series_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.Column("absences", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_tournament_regulars_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["series_id"], ["tournament_series.id"], name=op.f("fk_tournament_regulars_series_id")
        ),
        sa.PrimaryKeyConstraint("series_id", "player_id", name=op.f("pk_tournament_regulars")),
    )
    with op.batch_alter_table("tournament_drafts", schema=None) as batch_op:
        batch_op.add_column(sa.Column("name", sa.String(), nullable=True))

    with op.batch_alter_table("tournament_series", schema=None) as batch_op:
        batch_op.add_column(sa.Column("name", sa.String(), nullable=True))
        batch_op.add_column(
            sa.Column("too_few_in_a_row", sa.Integer(), server_default="0", nullable=False)
        )

    with op.batch_alter_table("tournaments", schema=None) as batch_op:
        batch_op.add_column(sa.Column("name", sa.String(), nullable=True))
        batch_op.add_column(sa.Column("invite_at", sa.DateTime(timezone=True), nullable=True))
        batch_op.add_column(
            sa.Column("invited_up_to", sa.Integer(), server_default="0", nullable=False)
        )
        batch_op.create_index(batch_op.f("ix_tournaments_invite_at"), ["invite_at"], unique=False)
