"""Shelved house rules and host choices"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "host_choices",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=True),
        sa.Column("shelved_rules", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_host_choices_match_id")
        ),
        sa.PrimaryKeyConstraint("match_id", name=op.f("pk_host_choices")),
    )
    op.add_column(
        "groups", sa.Column("shelved_rules", sa.String(), server_default="{}", nullable=False)
    )
