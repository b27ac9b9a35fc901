"""One-off messages, written in the transaction that causes them and kept until they are sent."""

import json
from dataclasses import dataclass
from typing import Any

from sqlmodel import Field, Session, col, delete, select

from ladder.groups import Group
from ladder.players import Player
from ladder.storage.database import Transaction
from ladder.storage.rows import Row, serial


@dataclass(frozen=True, slots=True)
class Notice:
    id: int
    kind: str
    facts: dict[str, Any]
    chat_id: int | None
    thread_id: int | None
    language: str


class OwedNotice(Row, table=True):
    __tablename__ = "notices"

    id: int = serial()
    kind: str
    facts: str
    player_id: int | None = Field(default=None, foreign_key="players.id")
    group_id: int | None = Field(default=None, foreign_key="groups.id")
    thread_id: int | None = None


def tell_player(tx: Transaction, player_id: int, kind: str, /, **facts: object) -> None:
    _owe(tx, OwedNotice(kind=kind, facts=json.dumps(facts), player_id=player_id))


def tell_group(
    tx: Transaction, group_id: int, thread_id: int | None, kind: str, /, **facts: object
) -> None:
    _owe(tx, OwedNotice(kind=kind, facts=json.dumps(facts), group_id=group_id, thread_id=thread_id))


def owed(session: Session) -> list[Notice]:
    rows = session.exec(select(OwedNotice).order_by(col(OwedNotice.id))).all()
    return [_addressed(session, row) for row in rows]


def settle(tx: Transaction, notice_id: int) -> None:
    tx.session.exec(delete(OwedNotice).where(col(OwedNotice.id) == notice_id))


def _owe(tx: Transaction, row: OwedNotice) -> None:
    tx.changed(_addressed(tx.session, tx.insert(row)))


def _addressed(session: Session, row: OwedNotice) -> Notice:
    if row.player_id is not None:
        person = session.get_one(Player, row.player_id).info()
        chat_id, language = person.telegram_id, person.language
    else:
        group = session.get_one(Group, row.group_id)
        chat_id, language = group.chat_id, group.language
    return Notice(row.id, row.kind, json.loads(row.facts), chat_id, row.thread_id, language)
