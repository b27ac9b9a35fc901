"""Players seen in groups"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "sightings",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name=op.f("fk_sightings_group_id")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_sightings_player_id")),
        sa.PrimaryKeyConstraint("player_id", "group_id", name=op.f("pk_sightings")),
    )
