"""What outlives `/forget` for a while, so that being forgotten resets no limit.

A forgotten player's row stays, nameless, and whoever returns gets a new one. A remnant ties the old
row to a keyed hash of the Telegram id until it expires. A limit that counts a player's rows asks
`selves` for their ids. Store no link between those ids: it would outlive the remnant.
"""

import hmac
import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from sqlmodel import Field, Session, col, delete, select, update

from ladder.due import Deadlines
from ladder.players import Player
from ladder.storage.database import Transaction
from ladder.storage.prepared import Prepared
from ladder.storage.rows import Row, serial

KEPT_FOR = timedelta(days=30)


class RemnantKey(Row, table=True):
    """One row. Without it the hashes cannot be matched to anything outside this database."""

    __tablename__ = "remnant_key"

    id: int = serial()
    key: str


class Remnant(Row, table=True):
    __tablename__ = "remnants"

    player_id: int = Field(foreign_key="players.id", primary_key=True)
    digest: str = Field(index=True)
    expires_at: datetime = Field(index=True)

    def falls_due(self) -> datetime | None:
        return self.expires_at


DEADLINES = Deadlines(col(Remnant.expires_at), col(Remnant.player_id))
_KEYS = Prepared(select(RemnantKey.key))


def keep(tx: Transaction, player_id: int, telegram_id: int) -> None:
    """A person's earlier remnants expire with their latest."""
    hashed, expires_at = digest_of(tx, telegram_id), tx.now + KEPT_FOR
    earlier = update(Remnant).where(col(Remnant.digest) == hashed)
    tx.session.exec(earlier.values(expires_at=expires_at))
    tx.session.add(Remnant(player_id=player_id, digest=hashed, expires_at=expires_at))


def digest_of(tx: Transaction, telegram_id: int) -> str:
    key = _key(tx.session) or tx.insert(RemnantKey(key=secrets.token_hex(32))).key
    return digest(key, telegram_id)


def selves(session: Session, player_id: int) -> list[int]:
    """This id, followed by those under which the same person was lately forgotten."""
    return [player_id, *sorted(identities(session, [player_id]).keys() - {player_id}, reverse=True)]


def identities(session: Session, player_ids: Collection[int]) -> dict[int, int]:
    """Maps these ids, and their people's forgotten ones, to the newest known for that person."""
    newest = {player_id: player_id for player_id in player_ids}
    key = _key(session)
    if key is None:
        return newest
    rows = select(Player.id, Player.telegram_id, Remnant.digest).outerjoin(Remnant)
    by_digest = {
        digest(key, telegram_id) if telegram_id else hashed: player_id
        for player_id, telegram_id, hashed in session.exec(
            rows.where(col(Player.id).in_(player_ids)).order_by(col(Player.id))
        )
    }
    former = session.exec(select(Remnant).where(col(Remnant.digest).in_(by_digest)))
    return newest | {each.player_id: by_digest[each.digest] for each in former}


def expire(tx: Transaction, player_id: int) -> bool:
    """Erase a forgotten player's remnant if its time is up. Returns whether it was."""
    is_due = col(Remnant.player_id) == player_id, col(Remnant.expires_at) <= tx.now
    return tx.session.exec(delete(Remnant).where(*is_due)).rowcount > 0


def _key(session: Session) -> str | None:
    found: str | None = _KEYS.scalar(session)
    return found


def digest(key: str, telegram_id: int) -> str:
    return hmac.new(key.encode(), str(telegram_id).encode(), "sha256").hexdigest()
