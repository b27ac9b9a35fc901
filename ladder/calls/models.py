from datetime import datetime

from sqlmodel import Field

from ladder.storage.rows import Row


class CallWish(Row, table=True):
    """A player has asked to hear of a group's lobbies."""

    __tablename__ = "call_wishes"

    group_id: int = Field(foreign_key="groups.id", primary_key=True)
    player_id: int = Field(foreign_key="players.id", primary_key=True, index=True)
    is_wanted: bool = True
    """The row outlives a stop, so that asking again does not restart the hour."""
    called_at: datetime | None = None
