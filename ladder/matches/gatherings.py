"""What brings people to a group's lobby: whom it names, and whom it calls."""

from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Field, Session, col, select

from ladder.due import Deadlines
from ladder.players import Player, PlayerInfo
from ladder.storage.plain import PlainRows
from ladder.storage.prepared import Prepared
from ladder.storage.rows import Row


class Gathering(Row, table=True):
    """One for each lobby in a group."""

    __tablename__ = "gatherings"

    match_id: int = Field(foreign_key="matches.id", primary_key=True)
    rematch_of: int | None = Field(default=None, foreign_key="matches.id", index=True)
    call_at: datetime | None = Field(default=None, index=True)
    """Null once those who asked to be called have been."""

    def falls_due(self) -> datetime | None:
        return self.call_at


class Invitation(Row, table=True):
    """The lobby calls this player by name."""

    __tablename__ = "invitations"

    match_id: int = Field(foreign_key="matches.id", primary_key=True)
    player_id: int = Field(foreign_key="players.id", primary_key=True, index=True)


CALLS = Deadlines(col(Gathering.call_at), col(Gathering.match_id))
PLAYERS = PlainRows(Player, "info", "name_in")
_INVITED = Prepared(
    select(*PLAYERS.columns)
    .join(Invitation)
    .where(Invitation.match_id == bindparam("match_id"))
    .order_by(col(Player.id))
)


def invited(session: Session, match_id: int, group_id: int | None) -> tuple[PlayerInfo, ...]:
    found = map(PLAYERS.make, _INVITED.run(session, match_id=match_id))
    return tuple(player.info(group_id) for player in found if player)
