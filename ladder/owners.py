"""Who owns the bot: those who have claimed it, and those whom the operator lists by Telegram id."""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from sqlmodel import Field, Session, col, delete, select

from ladder.players import Player, PlayerInfo
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.storage.rows import Row

CLAIM_LIFE = timedelta(hours=24)


class Owner(Row, table=True):
    __tablename__ = "owners"

    player_id: int = Field(primary_key=True, foreign_key="players.id")


class OpenClaim(Row, table=True):
    """A link by which the bot can be claimed. Only a hash of its secret is stored."""

    __tablename__ = "open_claim"

    digest: str = Field(primary_key=True)
    expires_at: datetime
    replaces_owners: bool


@dataclass(frozen=True, slots=True)
class OwnersChanged:
    """Somebody has claimed the bot."""


class Refusal(Enum):
    NO_SUCH_CLAIM = auto()
    OWNS_ALREADY = auto()


def everyone(session: Session, listed: Collection[int]) -> list[PlayerInfo]:
    """A listed id counts once its user has met the bot."""
    claimed = session.exec(select(Player).where(col(Player.id).in_(select(Owner.player_id)))).all()
    named = session.exec(select(Player).where(col(Player.telegram_id).in_(listed))).all()
    by_id = {player.id: player for player in (*claimed, *named)}
    return [by_id[player_id].info() for player_id in sorted(by_id)]


def includes(session: Session, listed: Collection[int], person: PlayerInfo) -> bool:
    return person.telegram_id in listed or has_claimed(session, person.id)


def has_claimed(session: Session, player_id: int) -> bool:
    return session.get(Owner, player_id) is not None


def open_claim(tx: Transaction, *, replaces_owners: bool = False) -> str:
    """Returns the secret of a new link.

    Earlier links go on working, since a tap on one may still be waiting for the bot to start.
    """
    secret = secrets.token_hex(16)
    if replaces_owners:
        tx.session.exec(delete(OpenClaim))
    expires_at = tx.now + CLAIM_LIFE
    tx.insert(
        OpenClaim(digest=_digest(secret), expires_at=expires_at, replaces_owners=replaces_owners)
    )
    return secret


def claim(tx: Transaction, player_id: int, secret: str, sent_at: datetime) -> None:
    """Uses up every link. This one must have been followed in time, however late that is heard."""
    session = tx.session
    found = session.get(OpenClaim, _digest(secret))
    is_open = found is not None and sent_at <= found.expires_at
    if found and is_open and found.replaces_owners:
        session.exec(delete(Owner))
    elif has_claimed(session, player_id):  # the link stays, for the one that it was meant for
        raise RefusedError(Refusal.OWNS_ALREADY)
    elif not is_open:
        raise RefusedError(Refusal.NO_SUCH_CLAIM)
    session.exec(delete(OpenClaim))
    session.add(Owner(player_id=player_id))
    tx.changed(OwnersChanged())


def forget(tx: Transaction, player_id: int) -> None:
    tx.session.exec(delete(Owner).where(col(Owner.player_id) == player_id))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
