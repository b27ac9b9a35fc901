"""Index the deadlines of offers"""

from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_index(op.f("ix_tickets_ready_by"), "tickets", ["ready_by"])
