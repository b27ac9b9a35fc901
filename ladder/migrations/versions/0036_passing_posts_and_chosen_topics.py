"""Passing posts and chosen topics"""

import sqlalchemy as sa
from alembic import op

revision = "0036"
down_revision = "0035"


def upgrade() -> None:
    op.create_table(
        "passing_posts",
        sa.Column("wake_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("chat_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("thread_id", sa.BigInteger(), nullable=True),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("checksum", sa.BigInteger(), nullable=True),
        sa.Column("stay", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_passing_posts")),
    )
    op.create_index("ix_passing_posts_message", "passing_posts", ["chat_id", "message_id"])
    op.create_index("ix_passing_posts_wake_at", "passing_posts", ["wake_at"])
    op.add_column("groups", sa.Column("topics", sa.String(), server_default="[]", nullable=False))
