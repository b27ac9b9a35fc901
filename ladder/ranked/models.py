from datetime import datetime
from enum import Enum, StrEnum, auto

from sqlalchemy import Index
from sqlmodel import Field, col

from ladder.clocks.countdown import Countdown
from ladder.clocks.timed import Timed, countdown
from ladder.due import Deadlines
from ladder.engagements import Busy
from ladder.groups import DEFAULT_VARIANT
from ladder.storage.rows import Row, word

TABLE_SIZES = (2, 4)


class Refusal(Enum):
    BANNED = auto()
    COOLING_DOWN = auto()
    STILL_PLAYING = auto()
    NOTHING_CHOSEN = auto()
    ALREADY_QUEUED = auto()
    MATCH_FOUND = auto()
    MATCH_BEGUN = auto()


class NoticeKind(StrEnum):
    LET_GO = "ranked.let_go"
    MISSED = "ranked.missed"
    DECLINED = "ranked.declined"
    EXCUSED = "ranked.excused"
    BANNED = "ranked.banned"
    LEFT = "ranked.left"
    UNPAID = "ranked.unpaid"
    """No longer written, since the result says it; an older release may have stored one."""
    SOMEONE_WAITS = "ranked.someone_waits"


class RankedPlayer(Row, table=True):
    """Someone who has opened the ranked menu: their choices and their conduct."""

    __tablename__ = "seekers"
    __table_args__ = (Index(None, "wants_alerts", "alerted_at"),)

    player_id: int = Field(foreign_key="players.id", primary_key=True)
    variants: str = DEFAULT_VARIANT
    """Separated by spaces, like the next two."""
    sizes: str = "2"
    last_opponents: str = ""
    wants_alerts: bool = False
    alerted_at: datetime | None = None
    strikes: int = 0
    cooldown_until: datetime | None = None


class QueueEntry(Timed, table=True):
    """A place in the queue. The wave ends it when its wait has run out."""

    __tablename__ = "tickets"

    player_id: int = Field(foreign_key="players.id", primary_key=True)
    joined_at: datetime
    wait: Countdown = countdown()
    announced: bool = False
    """Whether those who asked to be told have been."""
    was_stood_up: bool = False
    busy: Busy | None = word(Busy, default=None)
    """Why the player is offered nothing for now."""
    offer: int | None = Field(default=None, index=True)
    """The id of the offer of a table that they are asked to press Ready for."""


class Wave(Timed, table=True):
    """One row: when the next wave is due, a wave being one look at the queue and the offers."""

    __tablename__ = "wave"

    id: int = Field(default=1, primary_key=True)
    pause: Countdown | None = countdown()


WAVES = Deadlines(col(Wave.wake_at), col(Wave.id))
