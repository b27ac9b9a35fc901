from datetime import datetime
from enum import Enum, StrEnum, auto
from typing import cast

from sqlalchemy import Index, false
from sqlalchemy.orm import Mapped
from sqlmodel import Field, col

from ladder.due import Deadlines
from ladder.groups import DEFAULT_VARIANT
from ladder.storage.rows import Row, serial, word

TABLE_SIZES = (2, 4)


class Refusal(Enum):
    BANNED = auto()
    COOLING_DOWN = auto()
    STILL_PLAYING = auto()
    NOTHING_CHOSEN = auto()
    ALREADY_QUEUED = auto()
    MATCH_FOUND = auto()
    MATCH_BEGUN = auto()
    NO_OFFER = auto()
    OWN_CHALLENGE = auto()
    OPPONENT_BANNED = auto()
    OPPONENT_AT_TOO_MANY_TABLES = auto()
    BUSY = auto()
    CHALLENGER_BUSY = auto()
    CHALLENGE_CLOSED = auto()
    CHALLENGE_CHANGED = auto()
    NOT_CHALLENGED = auto()
    NOT_CHALLENGER = auto()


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


class Busy(StrEnum):
    IN_GAME = auto()
    IN_TOURNAMENT = auto()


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


class QueueEntry(Row, table=True):
    """A place in the queue."""

    __tablename__ = "tickets"

    player_id: int = Field(foreign_key="players.id", primary_key=True)
    joined_at: datetime
    expires_at: datetime
    announced: bool = False
    """Whether those who asked to be told have been."""
    was_stood_up: bool = False
    busy: Busy | None = word(Busy, default=None)
    """Why the player is offered nothing for now."""
    offer: int | None = Field(default=None, index=True)
    """Shared by those who are asked to press Ready for one table. The rest describe that offer."""
    variant: str | None = None
    ready_by: datetime | None = Field(default=None, index=True)
    is_ready: bool = False
    unrated_against: int = 0
    """How many at the table this player has met too often today."""

    def falls_due(self) -> datetime | None:
        return self.ready_by


class Wave(Row, table=True):
    """One row: when the next wave is due, a wave being one look at the whole queue."""

    __tablename__ = "wave"

    id: int = Field(default=1, primary_key=True)
    due_at: datetime | None = None
    last_offer: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """Offers are numbered, so that a button answers only the one that it was under."""

    def falls_due(self) -> datetime | None:
        return self.due_at


class Answer(StrEnum):
    ACCEPTED = auto()
    DECLINED = auto()
    WITHDRAWN = auto()
    EXPIRED = auto()


class Challenge(Row, table=True):
    __tablename__ = "challenges"

    id: int = serial()
    group_id: int = Field(foreign_key="groups.id")
    thread_id: int | None
    challenger_id: int = Field(foreign_key="players.id", index=True)
    opponent_id: int = Field(foreign_key="players.id", index=True)
    variant: str
    options: str
    best_of: int
    expires_at: datetime | None = Field(index=True)
    """Null once it has an answer."""
    answer: Answer | None = word(Answer, default=None)
    awaits_challenger: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """Accepted for another table, but the challenger has yet to open the private chat."""

    def falls_due(self) -> datetime | None:
        return self.expires_at


WAVES = Deadlines(col(Wave.due_at), col(Wave.id))
OFFERS = Deadlines(col(QueueEntry.ready_by), cast(Mapped[int], col(QueueEntry.offer)))
CHALLENGES = Deadlines(col(Challenge.expires_at), col(Challenge.id))
