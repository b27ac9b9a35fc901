"""Numbers of namesakes"""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    with op.batch_alter_table("players") as batch_op:
        batch_op.add_column(sa.Column("namesake", sa.Integer(), nullable=True))

    with op.batch_alter_table("sightings") as batch_op:
        batch_op.create_index(batch_op.f("ix_sightings_group_id"), ["group_id"], unique=False)
