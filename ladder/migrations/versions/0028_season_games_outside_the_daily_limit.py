"""Season games outside the daily limit"""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    with op.batch_alter_table("season_games") as batch_op:
        batch_op.add_column(
            sa.Column("is_limited", sa.Boolean(), server_default=sa.true(), nullable=False)
        )
