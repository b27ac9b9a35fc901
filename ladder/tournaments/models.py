from datetime import date, datetime, timedelta
from enum import Enum, StrEnum, auto
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from sqlalchemy import UniqueConstraint, false
from sqlmodel import Field, col

from ladder.clocks.countdown import Countdown
from ladder.clocks.timed import Timed, countdown
from ladder.due import Deadlines
from ladder.groups import stored_options, stored_rules
from ladder.matches.lobby import Setup
from ladder.matches.models import Kind
from ladder.storage.rows import Row, serial, word
from ladder.storage.serials import public_serial
from ladder.tournaments.formats.format import Format, Seats
from ladder.tournaments.plan import USUAL_MINUTES, League, Plan, System


class Phase(StrEnum):
    PLANNED = auto()
    ANNOUNCED = auto()
    CHECK_IN = auto()
    RUNNING = auto()
    FINISHED = auto()
    # The rest were called off.
    TOO_FEW = auto()
    TOO_FEW_AGAIN = auto()
    """So many times running that its series paused itself."""
    MISSED = auto()
    SKIPPED = auto()
    PAUSED = auto()
    CUT_OFF = auto()
    """Its series paused itself, as the bot no longer serves the group."""
    RIVAL_OUT = auto()
    """The other group's half of its match was called off."""
    CANCELLED = auto()
    """Its series was deleted, or it was called off while under way."""

    @property
    def is_coming(self) -> bool:
        return self in COMING

    @property
    def is_over(self) -> bool:
        return self not in (*COMING, Phase.RUNNING)

    @property
    def is_called_off(self) -> bool:
        return self not in (*COMING, Phase.RUNNING, Phase.FINISHED)


COMING = (Phase.PLANNED, Phase.ANNOUNCED, Phase.CHECK_IN)


class SeriesState(StrEnum):
    ACTIVE = auto()
    PAUSED = auto()
    ENDED = auto()


class Refusal(Enum):
    GONE = auto()
    PAUSED = auto()
    SET_UP_CLOSED = auto()
    NOT_ON_OFFER = auto()
    TIME_HAS_PASSED = auto()
    TOO_MANY_SERIES = auto()
    TOO_MANY_SIGNED_UP = auto()
    FULL = auto()
    TOO_EARLY = auto()
    TOO_LATE = auto()
    TIME_IS_UP = auto()
    NOT_ENTERED = auto()
    CANNOT_RETURN = auto()
    NO_GAME_LEFT = auto()
    BANNED = auto()
    MEMBERS_MAY_NOT_START = auto()
    ONE_AT_A_TIME = auto()


class Planned(Row):
    """Where and how a tournament is played. A public one has no group."""

    group_id: int | None = Field(foreign_key="groups.id", index=True)
    thread_id: int | None
    system: System = word(System)
    variant: str
    options: str
    best_of: int
    turn_seconds: int
    cap_minutes: int
    name: str | None = None
    minutes: int = Field(default=USUAL_MINUTES, sa_column_kwargs={"server_default": "30"})
    round_days: int | None = None
    """Of a league, as is `recurs`."""
    last_day: date | None = None
    """Of a league, or of a schedule that repeats until then."""
    recurs: bool = Field(default=False, sa_column_kwargs={"server_default": false()})

    @property
    def league(self) -> League | None:
        return League(self.round_days, self.last_day, self.recurs) if self.round_days else None

    def plan(self) -> Plan:
        rules = stored_rules(self.variant, self.options)
        return Plan(
            rules,
            self.system,
            self.best_of,
            self.turn_seconds,
            self.cap_minutes,
            self.name,
            self.minutes,
            self.league,
        )

    def planned_columns(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Planned.model_fields}


def plan_columns(plan: Plan) -> dict[str, Any]:
    league = plan.league
    return {
        "system": plan.system,
        "variant": plan.rules.name,
        "options": stored_options(plan.rules),
        "best_of": plan.best_of,
        "turn_seconds": plan.turn_seconds,
        "cap_minutes": plan.cap_minutes,
        "name": plan.name,
        "minutes": plan.minutes,
        "round_days": league.round_days if league else None,
        "last_day": league.last_day if league else None,
        "recurs": bool(league and league.recurs),
    }


class Series(Planned, table=True):
    __tablename__ = "tournament_series"

    id: int = public_serial()
    schedule: str
    """The `str` of a recurrence."""
    time_zone: str
    state: SeriesState = word(SeriesState, default=SeriesState.ACTIVE)
    too_few_in_a_row: int = Field(default=0, sa_column_kwargs={"server_default": "0"})

    def is_over_by(self, start: datetime) -> bool:
        day = start.astimezone(ZoneInfo(self.time_zone)).date()
        return self.last_day is not None and day > self.last_day


class Draft(Planned, table=True):
    """A series being set up or edited; one for each group, and one for each owner."""

    __tablename__ = "tournament_drafts"
    # The buttons of a dropped draft must not reach a later one that got its id.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = serial()
    owner_id: int | None = Field(default=None, foreign_key="players.id")
    series_id: int | None = Field(default=None, foreign_key="tournament_series.id")
    schedule: str | None = None
    """A recurrence's `str`, or as much of a schedule as has been given so far."""
    time_zone: str | None = None
    ending: str | None = None
    """As `schedule.endings` reads it. `last_day` follows from it once the first day is known."""


class Tournament(Planned, Timed, table=True):
    """One occurrence. An active series has exactly one that is still to come."""

    __tablename__ = "tournaments"
    __table_args__ = (UniqueConstraint("series_id", "starts_at"),)
    LOOK_AGAIN: ClassVar[timedelta] = timedelta(seconds=2)

    id: int = public_serial()
    series_id: int | None = Field(foreign_key="tournament_series.id")
    """Null for an impromptu one; and if paused or deleted before its start, to free that start."""
    starts_at: datetime
    time_zone: str
    phase: Phase = word(Phase, default=Phase.PLANNED, index=True)
    step: Countdown | None = countdown()
    """From the check-in on: until the start, a round or a deal. Null while tables are playing."""
    time_to_tap: Countdown | None = countdown()
    """The least that people get for Ready. It waits until every call to tap it has been sent."""
    owes_group_call: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    on_show: bool = Field(default=False, index=True)
    """Its group has, or is owed, a message that is not final yet."""
    starters: int = 0
    round: int = 0
    dealing: Countdown | None = countdown()
    """For how long an arena, or a league's round, still deals games."""
    deals_adjourned: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """There was a long outage, so the next round's games wait until their players are back."""
    held_since: datetime | None = None
    """Deals are stopped, and it has no deadline until they are resumed."""
    was_postponed: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """Maintenance moved its start, so a poor turnout is held against nobody."""
    champion_id: int | None = Field(default=None, foreign_key="players.id", index=True)
    invite_at: datetime | None = Field(default=None, index=True)
    """When more of those who follow public tournaments are told of this one."""
    invited_up_to: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """A player's id."""

    @property
    def start(self) -> datetime:
        """Later than `starts_at` if the check-in was held up."""
        return self.step.ends_at if self.phase is Phase.CHECK_IN and self.step else self.starts_at

    @property
    def format(self) -> Format:
        """Of one that has rounds."""
        if league := self.league:
            first_day = self.starts_at.astimezone(ZoneInfo(self.time_zone)).date()
            return league.format(self.system, first_day)
        return self.system.as_format

    @property
    def ends_at(self) -> datetime | None:
        return self.dealing.ends_at if self.dealing else None

    @property
    def is_held(self) -> bool:
        return self.held_since is not None and not self.phase.is_over

    @property
    def is_one_sitting(self) -> bool:
        """Its players wait for each round, and would lose by being away for one."""
        return self.system.has_rounds and self.league is None

    def step_at(self, moment: datetime, now: datetime) -> None:
        self.step = Countdown.running(max(moment - now, timedelta(0)), now)

    def step_now(self, now: datetime) -> None:
        self.step_at(now, now)

    def falls_due(self) -> datetime | None:
        """Before the check-in, `wake_at` is a date in the calendar, which no outage moves."""
        if self.phase.is_over or self.held_since:
            self.wake_at = None
        elif self.phase in (Phase.CHECK_IN, Phase.RUNNING):
            super().falls_due()
        return min(filter(None, (self.wake_at, self.invite_at)), default=None)

    def setup(self, *, has_board: bool = False) -> Setup:
        """Of each of its matches."""
        return Setup(
            kind=Kind.TOURNAMENT,
            rules=self.plan().rules,
            turn_seconds=self.turn_seconds,
            rated=True,
            group_id=self.group_id,
            thread_id=self.thread_id,
            has_board=has_board,
            best_of=self.best_of,
            cap_seconds=self.cap_minutes * 60,
            is_promised=self.is_one_sitting,
        )


class Entrant(Row, table=True):
    __tablename__ = "tournament_entrants"
    __table_args__ = (UniqueConstraint("tournament_id", "player_id"),)

    id: int = serial()
    tournament_id: int = Field(foreign_key="tournaments.id")
    player_id: int = Field(foreign_key="players.id", index=True)
    ready: bool = False
    seed: int = 0
    """From the start on."""
    withdrawn: bool = False


class Regular(Row, table=True):
    """Signed up for every tournament of a series."""

    __tablename__ = "tournament_regulars"

    series_id: int = Field(foreign_key="tournament_series.id", primary_key=True)
    player_id: int = Field(foreign_key="players.id", primary_key=True)
    since: datetime
    absences: int = 0
    """In a row."""


class Follower(Row, table=True):
    """Wants to hear of public tournaments."""

    __tablename__ = "tournament_followers"

    player_id: int = Field(foreign_key="players.id", primary_key=True)


class AdminsOnly(Row, table=True):
    """A group whose members may not start an impromptu tournament."""

    __tablename__ = "tournament_admins_only"

    group_id: int = Field(foreign_key="groups.id", primary_key=True)


class Pairing(Row, table=True):
    """One table of one round. Seeds are stored with spaces between them."""

    __tablename__ = "tournament_pairings"

    tournament_id: int = Field(foreign_key="tournaments.id", primary_key=True)
    round: int = Field(primary_key=True)
    number: int = Field(primary_key=True)
    seeds: str
    match_id: int | None = Field(default=None, foreign_key="matches.id", unique=True)
    ranking: str | None = None
    """Null until the table is decided."""
    is_void: bool = Field(default=False, sa_column_kwargs={"server_default": false()})

    def seats(self) -> Seats:
        return read_seeds(self.seeds)


def stored_seeds(seeds: Seats) -> str:
    return " ".join(map(str, seeds))


def read_seeds(stored: str) -> Seats:
    return tuple(map(int, stored.split()))


DEADLINES = Deadlines(col(Tournament.wake_at), col(Tournament.id))
INVITATIONS = Deadlines(col(Tournament.invite_at), col(Tournament.id))
