"""Updates that Telegram will not send again, and that are not handled yet."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, bindparam
from sqlmodel import Field, Session, col, delete, insert, select

from ladder.shards import Shards, shard_of
from ladder.storage.database import Transaction
from ladder.storage.rows import Row


@dataclass(frozen=True, slots=True)
class KeptUpdate:
    id: int
    chat_id: int
    body: str
    received_at: datetime


class InboxRow(Row, table=True):
    __tablename__ = "inbox"

    id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    chat_id: int = Field(sa_type=BigInteger)
    body: str
    received_at: datetime


_KEEP = insert(InboxRow)
_SETTLE = delete(InboxRow).where(col(InboxRow.id).in_(bindparam("ids", expanding=True)))


def keep(tx: Transaction, updates: Sequence[KeptUpdate]) -> None:
    """After a crash, Telegram may send one again that is kept already."""
    settle(tx, [each.id for each in updates])
    rows = [{name: getattr(each, name) for name in InboxRow.model_fields} for each in updates]
    tx.session.connection().execute(_KEEP, rows)
    for each in updates:
        tx.changed(each)


def waiting(session: Session, shards: Shards) -> list[KeptUpdate]:
    rows = session.exec(select(InboxRow).order_by(col(InboxRow.id)))
    return [KeptUpdate(**row.model_dump()) for row in rows if shard_of(row.chat_id) in shards]


def settle(tx: Transaction, update_ids: Collection[int]) -> None:
    tx.session.connection().execute(_SETTLE, {"ids": list(update_ids)})
