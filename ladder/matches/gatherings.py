"""What brings people to a group's lobby: whom it names, and whom it calls."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam, insert
from sqlmodel import Field, Session, col, select

from ladder.due import Deadlines
from ladder.players import Player, PlayerInfo
from ladder.storage.database import DeadlineSet, Transaction
from ladder.storage.plain import PlainRows
from ladder.storage.prepared import Prepared
from ladder.storage.rows import Row


class Gathering(Row, table=True):
    """One for each lobby in a group."""

    __tablename__ = "gatherings"

    match_id: int = Field(foreign_key="matches.id", primary_key=True)
    rematch_of: int | None = Field(default=None, foreign_key="matches.id", index=True)
    call_at: datetime | None = Field(default=None, index=True)
    """Null unless somebody who asked to be called may still have to be."""


class Invitation(Row, table=True):
    """The lobby calls this player by name."""

    __tablename__ = "invitations"

    match_id: int = Field(foreign_key="matches.id", primary_key=True)
    player_id: int = Field(foreign_key="players.id", primary_key=True, index=True)


class CallWish(Row, table=True):
    """A player has asked to hear of a group's lobbies."""

    __tablename__ = "call_wishes"

    group_id: int = Field(foreign_key="groups.id", primary_key=True)
    player_id: int = Field(foreign_key="players.id", primary_key=True, index=True)
    is_wanted: bool = True
    """The row outlives a stop, so that asking again does not restart the hour."""
    called_at: datetime | None = None


CALLS = Deadlines(col(Gathering.call_at), col(Gathering.match_id))
PLAYERS = PlainRows(Player, "info", "name_in")
_INVITED = Prepared(
    select(*PLAYERS.columns)
    .join(Invitation)
    .where(Invitation.match_id == bindparam("match_id"))
    .order_by(col(Player.id))
)
_PERSON = Prepared(select(*PLAYERS.columns).where(Player.id == bindparam("player_id")))
_ANY_WISH = Prepared(
    select(CallWish.player_id)
    .where(CallWish.group_id == bindparam("group_id"), CallWish.is_wanted)
    .limit(1)
)
_GATHER, _INVITE = Prepared(insert(Gathering).inline()), Prepared(insert(Invitation).inline())


def begin(
    tx: Transaction, match_id: int, group_id: int, rematch_of: int | None, named: Sequence[int]
) -> None:
    call_at = tx.now if _ANY_WISH.scalar(tx.session, group_id=group_id) else None
    _GATHER.run(tx.session, match_id=match_id, rematch_of=rematch_of, call_at=call_at)
    _INVITE.run_many(tx.session, [{"match_id": match_id, "player_id": each} for each in named])
    if call_at:
        tx.changed(DeadlineSet(call_at))


def person(session: Session, player_id: int, group_id: int | None) -> PlayerInfo:
    player = PLAYERS.make(_PERSON.run(session, player_id=player_id)[0])
    assert player
    return player.info(group_id)


def invited(session: Session, match_id: int, group_id: int | None) -> tuple[PlayerInfo, ...]:
    found = map(PLAYERS.make, _INVITED.run(session, match_id=match_id))
    return tuple(player.info(group_id) for player in found if player)
