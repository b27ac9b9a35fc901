"""Who keeps a member out"""

import sqlalchemy as sa
from alembic import op

revision = "0043"
down_revision = "0042"


def upgrade() -> None:
    op.add_column("bars", sa.Column("admin_id", sa.Integer(), nullable=True))
    op.add_column("removals", sa.Column("admin_id", sa.Integer(), nullable=True))
    op.add_column(
        "season_games",
        sa.Column("is_paused", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
