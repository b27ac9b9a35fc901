"""How a tournament is played, and how long that can take."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum, auto

from core.rules import Rules
from ladder.tournaments.formats.format import MOST_ENTRANTS, Format
from ladder.tournaments.formats.knockout import Knockout
from ladder.tournaments.formats.round_robin import RoundRobin
from ladder.tournaments.formats.swiss import Swiss

BEST_OF = (1, 3, 5)
TURN_SECONDS = (20, 30, 45, 60)
CAP_MINUTES = (5, 10, 15, 30)
ARENA_MINUTES = (20, 30, 60)
USUAL_MINUTES = 30
BREAK = timedelta(seconds=20)
LONGEST_NAME = 40
# Other people's moves wait for the database, so many tables are dealt a few at a time.
TABLES_AT_A_TIME = 4


class System(StrEnum):
    """The stored name of a format."""

    KNOCKOUT_TABLES = auto()
    KNOCKOUT_DUELS = auto()
    SWISS = auto()
    ROUND_ROBIN = auto()
    ARENA = auto()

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
            self.best_of in self.best_of_choices
            and self.minutes in ARENA_MINUTES
            and self.turn_seconds in TURN_SECONDS
            and self.cap_minutes in CAP_MINUTES
            and len(self.name or "") <= LONGEST_NAME
        )

    def longest_evening(self, starters: int) -> timedelta:
        """With every game of every round going to the time cap."""
        rounds = self.format.round_count(starters)
        return rounds * timedelta(minutes=self.best_of * self.cap_minutes) + (rounds - 1) * BREAK
