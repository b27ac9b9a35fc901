"""Matches between groups"""

import sqlalchemy as sa
from alembic import op

revision = "0041"
down_revision = "0040"


def upgrade() -> None:
    op.create_table(
        "group_challenges",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("thread_id", sa.Integer(), nullable=True),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("starts_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("accepted_by", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["accepted_by"], ["groups.id"], name=op.f("fk_group_challenges_accepted_by")
        ),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_group_challenges_group_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_group_challenges")),
        sa.UniqueConstraint("group_id", name=op.f("uq_group_challenges_group_id")),
        sa.UniqueConstraint("token", name=op.f("uq_group_challenges_token")),
    )
    op.create_table(
        "match_sides",
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("rival_id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("rival_group_id", sa.Integer(), nullable=False),
        sa.Column("short_since", sa.Float(), nullable=True),
        sa.Column("walkovers", sa.Integer(), nullable=False),
        sa.Column("has_conceded", sa.Boolean(), nullable=False),
        sa.Column("outcome", sa.String(32), nullable=True),
        sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name=op.f("fk_match_sides_group_id")),
        sa.ForeignKeyConstraint(
            ["rival_group_id"], ["groups.id"], name=op.f("fk_match_sides_rival_group_id")
        ),
        sa.ForeignKeyConstraint(
            ["rival_id"], ["tournaments.id"], name=op.f("fk_match_sides_rival_id")
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_match_sides_tournament_id")
        ),
        sa.PrimaryKeyConstraint("tournament_id", name=op.f("pk_match_sides")),
    )
    with op.batch_alter_table("match_sides", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_match_sides_group_id"), ["group_id"], unique=False)
