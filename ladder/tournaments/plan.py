"""How a tournament is played, and how long that can take."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum, auto
from zoneinfo import ZoneInfo

from core.rules import Rules
from ladder.tournaments.formats.divisions import Divisions
from ladder.tournaments.formats.format import MOST_ENTRANTS, Format
from ladder.tournaments.formats.knockout import Knockout
from ladder.tournaments.formats.round_robin import RoundRobin
from ladder.tournaments.formats.swiss import LongSwiss, Swiss

BEST_OF = (1, 3, 5)
TURN_SECONDS = (20, 30, 45, 60)
CAP_MINUTES = (5, 10, 15, 30)
ARENA_MINUTES = (20, 30, 60)
USUAL_MINUTES = 30
BREAK = timedelta(seconds=20)
LONGEST_NAME = 40
ROUND_DAYS = (7, 14)
FEWEST_LEAGUE_ROUNDS = 3
MOST_LEAGUE_ROUNDS = 52
_BETWEEN_LEAGUES = timedelta(weeks=1)
# Other people's moves wait for the database, so many tables are dealt a few at a time.
TABLES_AT_A_TIME = 4


class System(StrEnum):
    """The stored name of a format."""

    KNOCKOUT_TABLES = auto()
    KNOCKOUT_DUELS = auto()
    SWISS = auto()
    ROUND_ROBIN = auto()
    ARENA = auto()
    VERSUS = auto()
    """One group's half of a match with another. Only a challenge makes one."""

    @property
    def has_rounds(self) -> bool:
        return self in _FORMATS

    @property
    def as_format(self) -> Format:
        """Of one that has rounds."""
        return _FORMATS[self]

    @property
    def most_entrants(self) -> int:
        return self.as_format.most_entrants if self.has_rounds else MOST_ENTRANTS


_FORMATS: dict[System, Format] = {
    System.KNOCKOUT_TABLES: Knockout(table_size=4),
    System.KNOCKOUT_DUELS: Knockout(table_size=2),
    System.SWISS: Swiss(),
    System.ROUND_ROBIN: RoundRobin(),
}
LEAGUE_SYSTEMS = (System.ROUND_ROBIN, System.SWISS)


@dataclass(frozen=True, slots=True)
class League:
    """Makes a tournament one of weeks. Its first day and its hour are those of its start."""

    round_days: int = ROUND_DAYS[0]
    last_day: date | None = None
    """None only in a draft."""
    recurs: bool = False

    def rounds_from(self, first_day: date) -> int:
        """How many whole rounds the dates hold, both days included."""
        assert self.last_day
        return max((self.last_day - first_day).days + 1, 0) // self.round_days

    def fits(self, first_day: date) -> bool:
        return FEWEST_LEAGUE_ROUNDS <= self.rounds_from(first_day) <= MOST_LEAGUE_ROUNDS

    def until_next(self, first_day: date) -> timedelta:
        """From its start to that of the next, if it recurs."""
        return timedelta(days=self.rounds_from(first_day) * self.round_days) + _BETWEEN_LEAGUES

    def close_of(self, round_number: int, start: datetime, zone: ZoneInfo) -> datetime:
        """At the local hour of the start, and at the latest when the last day ends."""
        assert self.last_day
        on_the_hour = start.astimezone(zone) + timedelta(days=round_number * self.round_days)
        last_midnight = datetime.combine(self.last_day + timedelta(days=1), time.min, zone)
        is_within_dates = round_number <= self.rounds_from(start.astimezone(zone).date())
        return (min(on_the_hour, last_midnight) if is_within_dates else on_the_hour).astimezone(UTC)

    def format(self, system: System, first_day: date) -> Format:
        rounds = self.rounds_from(first_day)
        return LongSwiss(rounds) if system is System.SWISS else Divisions(rounds)


@dataclass(frozen=True, slots=True)
class Plan:
    rules: Rules
    system: System = System.KNOCKOUT_TABLES
    best_of: int = 1
    turn_seconds: int = 30
    cap_minutes: int = 10
    name: str | None = None
    minutes: int = USUAL_MINUTES
    """For how long an arena deals games."""
    league: League | None = None

    @property
    def format(self) -> Format:
        return self.system.as_format

    @property
    def is_of_duels(self) -> bool:
        return not self.system.has_rounds or self.format.table_size == 2

    @property
    def best_of_choices(self) -> tuple[int, ...]:
        return BEST_OF if self.system.has_rounds and self.is_of_duels else (1,)

    @property
    def is_on_offer(self) -> bool:
        return (
            self.system is not System.VERSUS
            and self.best_of in self.best_of_choices
            and self.minutes in ARENA_MINUTES
            and self.turn_seconds in TURN_SECONDS
            and self.cap_minutes in CAP_MINUTES
            and len(self.name or "") <= LONGEST_NAME
            and (self.league is None or self.league.round_days in ROUND_DAYS)
            and (self.league is None or self.system in LEAGUE_SYSTEMS)
        )

    @property
    def most_entrants(self) -> int:
        """A league's round robin has as many divisions as it needs."""
        return MOST_ENTRANTS if self.league else self.system.most_entrants

    def longest_evening(self, starters: int) -> timedelta:
        """With every game of every round going to the time cap."""
        rounds = self.format.round_count(starters)
        return rounds * timedelta(minutes=self.best_of * self.cap_minutes) + (rounds - 1) * BREAK
