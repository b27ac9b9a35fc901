"""Updates that Telegram will not send again, and that are not handled yet."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import BigInteger, bindparam
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Field, Session, col, delete, select

from ladder.groups import Group
from ladder.matches.models import Match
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


_SETTLE = delete(InboxRow).where(col(InboxRow.id).in_(bindparam("ids", expanding=True)))
# After a crash, Telegram may send one again that is kept already.
_KEEP = {
    "sqlite": sqlite.insert(InboxRow).on_conflict_do_nothing(),
    "postgresql": postgresql.insert(InboxRow).on_conflict_do_nothing(),
}


def keep(tx: Transaction, updates: Sequence[KeptUpdate], matches: Mapping[int, int]) -> None:
    """`matches` has, by update, the match of each press that does not say where it was made."""
    updates = [
        replace(each, chat_id=_chat_of(tx.session, matches[each.id]))
        if each.id in matches
        else each
        for each in updates
    ]
    connection = tx.session.connection()
    rows = [{name: getattr(each, name) for name in InboxRow.model_fields} for each in updates]
    connection.execute(_KEEP[connection.dialect.name], rows)
    for each in updates:
        tx.changed(each)


def waiting(session: Session, shards: Shards) -> list[KeptUpdate]:
    rows = session.exec(select(InboxRow).order_by(col(InboxRow.id)))
    return [KeptUpdate(**row.model_dump()) for row in rows if shard_of(row.chat_id) in shards]


def has_any_until(session: Session, moment: datetime) -> bool:
    return (
        session.exec(select(InboxRow.id).where(InboxRow.received_at <= moment)).first() is not None
    )


def settle(tx: Transaction, update_ids: Collection[int]) -> None:
    tx.session.connection().execute(_SETTLE, {"ids": list(update_ids)})


def _chat_of(session: Session, match_id: int) -> int:
    return (
        session.exec(
            select(Group.chat_id).join_from(Group, Match).where(Match.id == match_id)
        ).first()
        or 0
    )
