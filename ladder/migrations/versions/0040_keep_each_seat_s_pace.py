"""Keep each seat's pace"""

import sqlalchemy as sa
from alembic import op

revision = "0040"
down_revision = "0039"


def upgrade() -> None:
    op.add_column("seats", sa.Column("pace", sa.String(32), server_default="fine", nullable=False))
    op.add_column("seats", sa.Column("overtime", sa.Float(), server_default="0", nullable=False))
