"""What has fallen due, and for how long the bot was not there to see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from sqlalchemy import BindParameter, ColumnElement, bindparam, func
from sqlalchemy.orm import Mapped
from sqlmodel import Field, Session, select
from sqlmodel.sql.expression import SelectOfScalar

from ladder.storage.database import Transaction
from ladder.storage.prepared import Prepared
from ladder.storage.rows import Row

_NOW: BindParameter[datetime] = bindparam("now")


@dataclass(frozen=True, eq=False)
class Deadlines:
    """An indexed time column, null when nothing is due, and the ids of its rows."""

    times: Mapped[Any]
    ids: Mapped[int]

    @cached_property
    def is_set(self) -> ColumnElement[bool]:
        """For a plain IS NOT NULL, SQLite passes over the index and reads every row ever stored."""
        return self.ids.in_(self._ids_where(self.times.is_not(None)))

    @cached_property
    def passed(self) -> Prepared:
        return Prepared(select(self.ids, self.times).where(self.times <= _NOW).order_by(self.times))

    @cached_property
    def next(self) -> Prepared:
        return Prepared(select(func.min(self.times)).where(self.times > _NOW))

    def _ids_where(self, condition: ColumnElement[bool]) -> SelectOfScalar[int]:
        return select(self.ids).where(condition).correlate(None)


class Heartbeat(Row, table=True):
    """One row: when the bot last knew that players could reach it."""

    __tablename__ = "heartbeat"

    id: int = Field(default=1, primary_key=True)
    at: datetime


def survey(
    session: Session, kinds: Sequence[Deadlines], now: datetime
) -> tuple[list[dict[int, datetime]], datetime | None]:
    """For each kind the ids that are due and since when, oldest first; and the next deadline."""
    due = [dict(kind.passed.run(session, now=now)) for kind in kinds]
    upcoming = [kind.next.scalar(session, now=now) for kind in kinds]
    return due, min(filter(None, upcoming), default=None)


def beat(tx: Transaction) -> None:
    tx.session.merge(Heartbeat(at=tx.now))


def last_beat(session: Session) -> datetime | None:
    """None if the bot has never run."""
    heartbeat = session.get(Heartbeat, 1)
    return heartbeat.at if heartbeat else None
