"""Last visits to puzzles"""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    with op.batch_alter_table("puzzle_attempts", schema=None) as batch_op:
        batch_op.add_column(sa.Column("visited_at", sa.DateTime(timezone=True), nullable=True))
