"""The last calls to groups, kept so that their next owner knows how much allowance is left."""

import json
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import Field, col, delete, insert, select

from ladder.shards import Shards
from ladder.storage.database import Transaction
from ladder.storage.prepared import Prepared
from ladder.storage.rows import Row, serial

KEPT_FOR = timedelta(minutes=2)


class StoredSpending(Row, table=True):
    __tablename__ = "spending"

    id: int = serial()
    at: datetime = Field(index=True)
    entry: str


@dataclass(frozen=True)
class Spending:
    """What one process has done since its last entry. Times are Unix times."""

    at: float
    calls: list[tuple[int, float, bool]] = field(default_factory=list)
    """The chat, the time, and whether the message is public."""
    rushed: list[int] = field(default_factory=list)
    """The chats that begin to borrow from the rest of their minute."""
    taken: list[int] = field(default_factory=list)
    released: list[int] = field(default_factory=list)
    """The shards that it has made its last call to."""


_DROP_OLD = Prepared(delete(StoredSpending).where(col(StoredSpending.at) < bindparam("before")))
_ADD = Prepared(insert(StoredSpending).inline())


def note(tx: Transaction, spending: Spending) -> None:
    _DROP_OLD.run(tx.session, before=tx.now - KEPT_FOR)
    _ADD.run(tx.session, at=tx.now, entry=json.dumps(vars(spending)))


def take_over(tx: Transaction, shards: Shards) -> list[Spending]:
    """All recent entries, oldest first. The last is that of this takeover."""
    # Entries from the future are left by a system clock that was set back.
    tx.session.exec(delete(StoredSpending).where(col(StoredSpending.at) > tx.now + KEPT_FOR))
    note(tx, Spending(tx.now.timestamp(), taken=sorted(shards)))
    entries = select(StoredSpending.entry).order_by(col(StoredSpending.id))
    return [Spending(**json.loads(entry)) for entry in tx.session.exec(entries)]
