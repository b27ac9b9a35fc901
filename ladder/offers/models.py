from datetime import datetime
from enum import Enum, StrEnum, auto

from sqlmodel import Field, col

from ladder.clocks.countdown import Countdown
from ladder.clocks.timed import Timed, countdown
from ladder.due import Deadlines
from ladder.matches.models import Kind
from ladder.storage.rows import Row, serial, word

LENGTHS = (1, 3, 5)


class Purpose(StrEnum):
    CHALLENGE = auto()
    REMATCH = auto()
    QUEUE = auto()
    NEXT_SEAT = auto()
    OTHER_TABLE = auto()
    FIXTURE = auto()


class Outcome(StrEnum):
    ACCEPTED = auto()
    DECLINED = auto()
    WITHDRAWN = auto()
    EXPIRED = auto()
    MET = auto()
    """Its parties were dealt a game together in another way."""
    CALLED_OFF = auto()
    """A party can no longer take it."""
    STOPPED = auto()
    """The owner stopped new deals."""


class Reply(StrEnum):
    ACCEPTED = auto()
    DECLINED = auto()
    MISSED = auto()


class Refusal(Enum):
    OFFER_CLOSED = auto()
    CHALLENGE_CLOSED = auto()
    TABLE_CLOSED = auto()
    LENGTH_CHANGED = auto()
    OWN_CHALLENGE = auto()
    NOT_CHALLENGED = auto()
    NOT_CHALLENGER = auto()
    RESTING = auto()
    ASKED_ALREADY = auto()
    TOO_LATE = auto()
    NEXT_IS_FULL = auto()
    BUSY = auto()
    CHALLENGER_BUSY = auto()
    OTHER_BUSY = auto()
    OPPONENT_BANNED = auto()
    OPPONENT_AT_TOO_MANY_TABLES = auto()
    NOT_AVAILABLE = auto()


class Offer(Row, table=True):
    __tablename__ = "offers"
    # Offers taken over from older tables have negative ids, from which SQLite would count on.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = serial()
    purpose: Purpose = word(Purpose)
    proposer_id: int | None = Field(default=None, foreign_key="players.id")
    """Null where the bot proposes."""
    kind: Kind = word(Kind)
    group_id: int | None = Field(default=None, foreign_key="groups.id")
    thread_id: int | None = None
    variant: str
    options: str = "{}"
    best_of: int = 1
    turn_seconds: float | None = None
    """Null means whatever is usual at the deal."""
    rematch_of: int | None = Field(default=None, foreign_key="matches.id", index=True)
    waits_for: int | None = Field(default=None, foreign_key="matches.id", index=True)
    """An offer without a clock lasts as long as this match."""
    met_after: int | None = None
    """A match with a higher id that seats all its parties meets the wish. Null if none does."""
    created_at: datetime
    closed_at: datetime | None = Field(default=None, index=True)
    outcome: Outcome | None = word(Outcome, default=None)
    match_id: int | None = Field(default=None, foreign_key="matches.id")
    """The match that it dealt."""


class Party(Timed, table=True):
    __tablename__ = "offer_parties"

    offer_id: int = Field(foreign_key="offers.id", primary_key=True)
    player_id: int = Field(foreign_key="players.id", primary_key=True, index=True)
    reply: Reply | None = word(Reply, default=None)
    time_to_answer: Countdown | None = countdown()


class NoRematches(Row, table=True):
    """A player who wants no offers of a rematch."""

    __tablename__ = "no_rematches"

    player_id: int = Field(foreign_key="players.id", primary_key=True)


IS_OPEN = col(Offer.closed_at).is_(None)
HAS_CLOCK = col(Offer.waits_for).is_(None)
DEADLINES = Deadlines(col(Party.wake_at), col(Party.offer_id))
