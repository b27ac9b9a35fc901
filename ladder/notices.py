"""One-off messages, written in the transaction that causes them and kept until they are sent."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlmodel import Field, Session, col, delete, insert, select

from ladder.groups import Group
from ladder.players import Player
from ladder.storage.database import Transaction
from ladder.storage.rows import Row, serial
from ladder.unreadable import each_readable, reading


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


def tell_players(tx: Transaction, kind: str, facts_of: Mapping[int, Mapping[str, object]]) -> None:
    """By player id. Two statements however many they are, since moves wait meanwhile."""
    if not facts_of:
        return
    stored = {player_id: json.dumps(facts) for player_id, facts in facts_of.items()}
    rows = [{"kind": kind, "facts": facts, "player_id": each} for each, facts in stored.items()]
    statement = insert(OwedNotice).returning(col(OwedNotice.player_id), col(OwedNotice.id))
    ids = {row.player_id: row.id for row in tx.session.connection().execute(statement, rows)}
    for player in tx.session.exec(select(Player).where(col(Player.id).in_(stored))):
        person, facts = player.info(), json.loads(stored[player.id])
        tx.changed(Notice(ids[player.id], kind, facts, person.telegram_id, None, person.language))


def tell_group(
    tx: Transaction, group_id: int, thread_id: int | None, kind: str, /, **facts: object
) -> None:
    _owe(tx, OwedNotice(kind=kind, facts=json.dumps(facts), group_id=group_id, thread_id=thread_id))


def owed(session: Session) -> list[Notice]:
    # Joined, so that each addressee is at hand and needs no query of its own.
    rows = (
        select(OwedNotice, Player, Group)
        .select_from(OwedNotice)
        .outerjoin(Player, col(Player.id) == OwedNotice.player_id)
        .outerjoin(Group, col(Group.id) == OwedNotice.group_id)
    )
    found = session.exec(rows.order_by(col(OwedNotice.id))).all()
    return each_readable(session, _addressed, [row for row, _player, _group in found])


def is_any_owed(session: Session, kind: str, fact: str, number: int) -> bool:
    """With that number for a fact that is not the last of its facts."""
    has_fact = col(OwedNotice.facts).contains(f'"{fact}": {number},')
    return bool(
        session.exec(select(OwedNotice.id).where(OwedNotice.kind == kind, has_fact)).first()
    )


def settle(tx: Transaction, notice_id: int) -> None:
    tx.session.exec(delete(OwedNotice).where(col(OwedNotice.id) == notice_id))


def _owe(tx: Transaction, row: OwedNotice) -> None:
    tx.changed(_addressed(tx.session, tx.insert(row)))


def _addressed(session: Session, row: OwedNotice) -> Notice:
    if row.player_id is not None:
        person = session.get_one(Player, row.player_id).info()
        chat_id, thread_id, language = person.telegram_id, None, person.language
    else:
        group = session.get_one(Group, row.group_id).info()
        chat_id, thread_id, language = group.chat_id, group.topic_for(row.thread_id), group.language
    with reading("notices", row.id):
        return Notice(row.id, row.kind, json.loads(row.facts), chat_id, thread_id, language)
