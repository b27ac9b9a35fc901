"""The gate that every new game passes. `maintenance.py` closes and opens it."""

from datetime import datetime
from enum import Enum, auto

from sqlmodel import Field, Session

from ladder.refusal import RefusedError
from ladder.storage.rows import Row


class Refusal(Enum):
    DEALS_STOPPED = auto()


class DealStop(Row, table=True):
    """One row while deals are stopped, and else none."""

    __tablename__ = "deal_stop"

    id: int = Field(default=1, primary_key=True)
    line: str = ""
    """The owner's words to whoever tries."""
    is_quiet: bool = False
    """The last quick game has ended, and the owners have been told."""
    reminded_at: datetime | None = None


def current(session: Session) -> DealStop | None:
    return session.get(DealStop, 1)


def require_none(session: Session) -> None:
    if stop := current(session):
        raise RefusedError(Refusal.DEALS_STOPPED, line=stop.line)
