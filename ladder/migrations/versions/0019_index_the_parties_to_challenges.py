"""Index the parties to challenges"""

from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    for column in ("challenger_id", "opponent_id"):
        op.create_index(op.f(f"ix_challenges_{column}"), "challenges", [column])
