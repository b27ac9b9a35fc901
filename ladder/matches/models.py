from datetime import datetime
from enum import Enum, StrEnum, auto

from sqlalchemy import Index, false, true
from sqlmodel import Field, col

from core.computer import Level
from ladder.clocks.countdown import Countdown
from ladder.clocks.timed import Timed, countdown
from ladder.due import Deadlines
from ladder.storage.rows import Row, serial, word
from ladder.storage.serials import public_serial

SLOW_CLOCK_SECONDS = 3600
"""With a turn this long nobody sits at the table, and there is time for a whole other game."""


class Kind(StrEnum):
    GROUP = auto()
    PRACTICE = auto()
    CHALLENGE = auto()
    RANKED = auto()
    TOURNAMENT = auto()
    FRIENDLY = auto()
    """Unrated and without a group. An invitation leads to its lobby."""
    SOLO = auto()
    """Rated, against a computer. It is never void, so walking away loses it."""


class Status(StrEnum):
    LOBBY = auto()
    PLAYING = auto()
    FINISHED = auto()
    VOID = auto()


class EndReason(StrEnum):
    """Why a match ended."""

    PLAYED_OUT = auto()
    WALKOVER = auto()
    TIME_CAP = auto()
    DESERTED = auto()
    """Somebody had gone out, and the rest stopped playing."""
    # The rest leave it void.
    ABANDONED = auto()
    NOT_RESUMED = auto()
    """It was adjourned, and not everybody came back."""
    STOPPED = auto()
    DAMAGED = auto()
    EXPIRED = auto()
    CLOSED = auto()


class Departure(StrEnum):
    RESIGNED = auto()
    REMOVED = auto()
    REPLACED = auto()
    EXPELLED = auto()
    """An admin put them out of the group."""
    FORFEITED = auto()
    """They put an opponent out of the group."""
    KICKED = auto()
    """An admin took them out. A computer plays on for them, so they have conceded nothing."""


class Pace(StrEnum):
    """Whether a player keeps the others waiting. `stalling.py` decides it."""

    FINE = auto()
    WARNED = auto()
    HURRIED = auto()
    """They have the short clock."""


class Cause(StrEnum):
    """Who or what made a move."""

    PLAYER = auto()
    COMPUTER = auto()
    NO_CHOICE = auto()
    TIMEOUT = auto()
    # These two are logged without a move.
    TAKEOVER = auto()
    TIME_CAP = auto()


class Refusal(Enum):
    NO_SUCH_MATCH = auto()
    NO_TABLE = auto()
    NOT_A_MEMBER = auto()
    MATCH_OVER = auto()
    NOT_DEALT = auto()
    ALREADY_DEALT = auto()
    DEALT_WITH_YOU = auto()
    DEALT_WITHOUT_YOU = auto()
    CANNOT_REJOIN = auto()
    NOT_SEATED = auto()
    ALREADY_OUT = auto()
    OUTDATED = auto()
    TABLE_IN_USE = auto()
    TABLE_FULL = auto()
    LOBBY_LOCKED = auto()
    UNSEATED = auto()
    TOO_MANY_TABLES = auto()
    TOO_FEW_PLAYERS = auto()
    TOO_MANY_FOR_RULES = auto()
    HOST_ONLY = auto()
    MAY_NOT_STOP = auto()
    NO_TAKEOVER = auto()


class Match(Timed, table=True):
    __tablename__ = "matches"

    id: int = public_serial()
    kind: Kind = word(Kind)
    status: Status = word(Status, default=Status.LOBBY)
    ending: EndReason | None = word(EndReason, default=None)
    ending_owed: bool = Field(default=False, index=True)
    """Over, but its screens do not say so yet."""
    group_id: int | None = Field(default=None, foreign_key="groups.id")
    thread_id: int | None = None
    has_board: bool = False
    topic: str | None = Field(default=None, unique=True)
    """Held while the match is the one table of its group's topic."""
    host_id: int | None = Field(default=None, foreign_key="players.id")
    variant: str
    options: str
    rated: bool
    turn_seconds: float
    cap_seconds: float | None = None
    best_of: int = 1
    game_number: int = 1
    snapshot: str | None = None
    version: int = 0
    """Counts writes."""
    turn: int = 0
    """Counts turn moves and deals; the turn buttons carry it."""
    logged_moves: int = 0
    created_at: datetime
    ended_at: datetime | None = None
    clock: Countdown | None = countdown()
    """Until the lobby expires, the player times out, or the computer moves."""
    nudge: Countdown | None = countdown()
    cap: Countdown | None = countdown()
    adjournment: Countdown | None = countdown()
    prompt: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """Counts the times that the player to move has had to be shown the turn."""
    nudges: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    needs_chat: bool = Field(default=True, sa_column_kwargs={"server_default": true()})
    """False while the turn is played at a front end that an outage of Telegram leaves alone."""
    is_followed_anywhere: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """Every worker hears of each move, and not only those that have one of its chats."""
    is_locked: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """The lobby is closed to newcomers."""
    unseated: str = Field(default="", sa_column_kwargs={"server_default": ""})
    """The ids of those who were taken out of the lobby, with spaces between them."""


class Seat(Row, table=True):
    __tablename__ = "seats"
    __table_args__ = (Index(None, "player_id", "live"),)

    id: int = serial()
    match_id: int = Field(foreign_key="matches.id", index=True)
    number: int
    player_id: int | None = Field(default=None, foreign_key="players.id")
    level: Level | None = word(Level, default=None)
    """Set while a computer plays the seat."""
    live: bool = True
    """Whether the match is still open."""
    departure: Departure | None = word(Departure, default=None)
    kicked_by: int | None = None
    """A bit for the seat of each admin who played in this match then."""
    moves: int = 0
    """The turns that its player took themselves."""
    timeouts: int = 0
    """In a row."""
    pace: Pace = word(Pace, default=Pace.FINE, sa_column_kwargs={"server_default": "fine"})
    overtime: float = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """What its turns took beyond their allowances, in the table's clocks."""
    exposed_at: datetime | None = None
    announced: bool = False
    """Makaó goes with the play of this turn. Only its player knows."""
    wins: int = 0
    place: int | None = None
    rating: int | None = None
    """At the deal, where the table shows ratings."""
    in_private: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """Its panel has moved from the group to the private chat."""
    is_away: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """The match is adjourned, and this player is not back yet."""
    coaching: str | None = None
    """Set while a beginner is told what the cards do. `coaching.py` reads it."""


class LoggedMove(Row, table=True):
    __tablename__ = "moves"

    match_id: int = Field(foreign_key="matches.id", primary_key=True)
    number: int = Field(primary_key=True)
    game_number: int
    seat: int | None
    move: str | None
    cause: Cause = word(Cause)
    at: datetime


class EarlierGame(Row, table=True):
    """The last position of a game in a best-of-N that went on to another."""

    __tablename__ = "earlier_games"

    match_id: int = Field(foreign_key="matches.id", primary_key=True)
    number: int = Field(primary_key=True)
    snapshot: str


DEADLINES = Deadlines(col(Match.wake_at), col(Match.id))
IS_OPEN = DEADLINES.is_set
