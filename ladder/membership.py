"""Who is in which chat, as far as the bot has seen: the bot itself, and its players."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlmodel import Field, col, delete

from ladder import groups, notices, players
from ladder.storage.database import Transaction
from ladder.storage.rows import Row

WELCOME = "welcome"
# A bot that is no admin does not hear of everyone who leaves.
PROOF_LASTS = timedelta(days=30)


class Sighting(Row, table=True):
    """A player pressed a button or sent a command in a group."""

    __tablename__ = "sightings"

    player_id: int = Field(foreign_key="players.id", primary_key=True)
    group_id: int = Field(foreign_key="groups.id", primary_key=True, index=True)
    seen_at: datetime


class Removal(Row, table=True):
    """An admin put a player out of a group. They are off its lists until they are seen in it."""

    __tablename__ = "removals"

    group_id: int = Field(foreign_key="groups.id", primary_key=True)
    player_id: int = Field(foreign_key="players.id", primary_key=True)
    month: date
    """The first season in whose final table they have no place."""
    admin_id: int | None = None
    """Who removed them, if Telegram said so."""


@dataclass(frozen=True, slots=True)
class Departed:
    """A player has left one of their groups, or has been removed from it."""

    player_id: int


def welcome(tx: Transaction, chat_id: int, title: str, language: str) -> None:
    notices.tell_group(tx, groups.meet(tx, chat_id, title, language).id, None, WELCOME)


def note_removal(tx: Transaction, chat_id: int) -> None:
    if (group := groups.find(tx.session, chat_id)) and group.chat_id == chat_id:
        groups.update(tx, group.id, has_bot=False)


def set_reachable(tx: Transaction, telegram_id: int, *, reachable: bool) -> None:
    if (player := players.find(tx.session, telegram_id)) and player.reachable != reachable:
        players.update(tx, player.id, reachable=reachable)


def note_sighting(tx: Transaction, chat_id: int, telegram_id: int) -> None:
    group, player = groups.find(tx.session, chat_id), players.find(tx.session, telegram_id)
    if group and player:
        tx.session.merge(Sighting(player_id=player.id, group_id=group.id, seen_at=tx.now))


def note_departure(tx: Transaction, chat_id: int, telegram_id: int) -> None:
    note_absence(tx, chat_id, telegram_id)
    if player := players.find(tx.session, telegram_id):
        tx.changed(Departed(player.id))


def note_absence(tx: Transaction, chat_id: int, telegram_id: int) -> None:
    group, player = groups.find(tx.session, chat_id), players.find(tx.session, telegram_id)
    if group and player and (sighting := tx.session.get(Sighting, (player.id, group.id))):
        tx.session.delete(sighting)


def was_seen(tx: Transaction, group_id: int, player_id: int) -> bool:
    sighting = tx.session.get(Sighting, (player_id, group_id))
    return sighting is not None and tx.now - sighting.seen_at < PROOF_LASTS


def forget(tx: Transaction, player_id: int) -> None:
    tx.session.exec(delete(Sighting).where(col(Sighting.player_id) == player_id))
