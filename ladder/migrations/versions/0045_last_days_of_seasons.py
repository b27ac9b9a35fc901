"""Last days of seasons"""

import sqlalchemy as sa
from alembic import op

revision = "0045"
down_revision = "0044"


def upgrade() -> None:
    op.add_column("seasons", sa.Column("last_day", sa.Date(), nullable=True))
