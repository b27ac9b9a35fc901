"""Who is barred from a group's tables and lists. `moderation/barring.py` imposes and lifts bars."""

from datetime import UTC, datetime
from enum import Enum, auto

from sqlalchemy import BindParameter, UniqueConstraint, bindparam
from sqlalchemy.orm import Mapped
from sqlmodel import Field, Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from ladder import remnants
from ladder.due import Deadlines
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.storage.prepared import Prepared
from ladder.storage.rows import Row, serial


class Refusal(Enum):
    BARRED_UNTIL = auto()
    BARRED_FOR_GOOD = auto()
    OPPONENT_BARRED = auto()


class Bar(Row, table=True):
    """It is in force for as long as it is stored."""

    __tablename__ = "bars"
    __table_args__ = (UniqueConstraint("group_id", "player_id"),)

    id: int = serial()
    group_id: int = Field(foreign_key="groups.id")
    player_id: int = Field(foreign_key="players.id", index=True)
    until: datetime | None = Field(default=None, index=True)
    """None is for good."""
    admin_id: int | None = None
    """Who imposed it."""
    digest: str | None = Field(default=None, index=True)
    """Once the player is forgotten, the keyed hash by which the bar finds them if they return."""

    def falls_due(self) -> datetime | None:
        return self.until


DEADLINES = Deadlines(col(Bar.until), col(Bar.id))
_GroupId = int | Mapped[int] | BindParameter[int] | None


def barred_from(group_id: _GroupId) -> SelectOfScalar[int]:
    """Their ids, for use inside another query."""
    return select(Bar.player_id).where(col(Bar.group_id) == group_id)


_OWN = Prepared(
    select(Bar.id).where(
        Bar.group_id == bindparam("group_id"), Bar.player_id == bindparam("player_id")
    )
)


def find(session: Session, group_id: int | None, player_id: int) -> Bar | None:
    bar_id = _OWN.scalar(session, group_id=group_id, player_id=player_id)
    return session.get(Bar, bar_id) if bar_id else None


def require_none(session: Session, group_id: int | None, player_id: int) -> None:
    if (bar := find(session, group_id, player_id)) is None:
        return
    if bar.until is None:
        raise RefusedError(Refusal.BARRED_FOR_GOOD)
    raise RefusedError(Refusal.BARRED_UNTIL, time=f"{bar.until.astimezone(UTC):%Y-%m-%d %H:%M} UTC")


def outlive_forgetting(tx: Transaction, player_id: int, telegram_id: int) -> None:
    for bar in tx.session.exec(select(Bar).where(Bar.player_id == player_id)).all():
        bar.digest = remnants.digest_of(tx, telegram_id)


def pass_to_returner(tx: Transaction, player_id: int, telegram_id: int) -> None:
    """A new player may be a barred one who asked to be forgotten."""
    forgotten = select(Bar).where(col(Bar.digest).is_not(None))
    if tx.session.exec(forgotten.limit(1)).first():
        theirs = forgotten.where(Bar.digest == remnants.digest_of(tx, telegram_id))
        for bar in tx.session.exec(theirs).all():
            bar.player_id, bar.digest = player_id, None
