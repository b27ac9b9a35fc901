"""Private panels and time given back"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    with op.batch_alter_table("matches", schema=None) as batch_op:
        batch_op.add_column(sa.Column("resumed_at", sa.DateTime(timezone=True), nullable=True))

    with op.batch_alter_table("seats", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("in_private", sa.Boolean(), server_default=sa.false(), nullable=False)
        )

    op.execute(
        "UPDATE seats SET in_private = TRUE"
        " WHERE 'panel/' || match_id || '/' || player_id IN (SELECT key FROM posts)"
    )
