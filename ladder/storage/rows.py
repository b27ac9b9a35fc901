"""What all tables have in common."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import Enum
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
}


class Row(SQLModel):
    """The base of every table."""

    def falls_due(self) -> datetime | None:
        """The row's deadline. A transaction that writes the row announces it."""
        return None


def serial() -> Any:
    """A primary key that the database hands out: an `int` from the row's first flush on."""
    return Field(default=None, primary_key=True)


def upsert(dialect: str, model: type[Row]) -> sqlite.Insert | postgresql.Insert:
    """An insert that has `on_conflict_do_update`, which both databases spell alike."""
    insert = sqlite.insert(model) if dialect == "sqlite" else postgresql.insert(model)
    return insert.inline()


def word(kind: type[StrEnum], **field: Any) -> Any:
    """An enum stored as plain text, so that a new member needs no migration."""
    column: Any = Enum(
        kind, native_enum=False, length=32, values_callable=lambda kind: [m.value for m in kind]
    )
    return Field(sa_type=column, **field)
