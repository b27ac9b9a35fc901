from typing import Literal

from alembic import context
from sqlalchemy import DateTime, Enum, String, TypeDecorator

from ladder.schema import METADATA


def _plain_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """Revisions name plain SQL types, so that they outlive our enums and SQLModel's classes."""
    if kind == "type" and isinstance(item, Enum):
        return f"sa.String({item.length})"
    if kind == "type" and isinstance(item, TypeDecorator):
        if isinstance(item.impl_instance, DateTime):
            return "sa.DateTime(timezone=True)"
        if isinstance(item.impl_instance, String):
            return "sa.String()"
    return False


# Drafts use no batches: on SQLite one may rebuild a table, which its foreign keys refuse.
context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=METADATA,
    render_item=_plain_type,
)
context.run_migrations()
