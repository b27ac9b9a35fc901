"""Numbers of namesakes by group"""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    op.execute(
        "UPDATE players"
        " SET name = substr(name, 1, length(name) - 1 - length(CAST(namesake AS TEXT)))"
        " WHERE namesake IS NOT NULL"
    )
    op.drop_column("players", "namesake")
    op.add_column("players", sa.Column("namesake_numbers", sa.String(), nullable=True))
