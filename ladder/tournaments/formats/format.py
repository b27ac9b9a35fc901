"""What every format is given and what it answers. Entrants are known by seed, 1 the strongest."""

from dataclasses import dataclass
from typing import Protocol

MOST_ENTRANTS = 256

# The seeds at one table. A table of one is a bye.
Seats = tuple[int, ...]


@dataclass(frozen=True)
class Outcome:
    """How a table ended: `ranking` is those who played, best first; the others forfeited."""

    seats: Seats
    ranking: Seats

    @property
    def was_played(self) -> bool:
        return len(self.ranking) > 1


@dataclass(frozen=True)
class Progress:
    """A tournament between two rounds. Seeds above `starters` joined late."""

    starters: int
    entrants: int
    withdrawn: frozenset[int] = frozenset()
    rounds: tuple[tuple[Outcome, ...], ...] = ()

    @property
    def seeds(self) -> range:
        return range(1, self.entrants + 1)

    @property
    def active(self) -> list[int]:
        return [seed for seed in self.seeds if seed not in self.withdrawn]


@dataclass(frozen=True)
class Standing:
    """`points` are rounds survived in a knockout. `out` means withdrawn or knocked out."""

    seed: int
    points: float
    tiebreaks: tuple[float, ...] = ()
    out: bool = False

    def sort_key(self) -> tuple[float, ...]:
        return self.out, -self.points, *(-value for value in self.tiebreaks), self.seed


class Format(Protocol):
    @property
    def most_entrants(self) -> int: ...

    @property
    def table_size(self) -> int: ...

    @property
    def knocks_out(self) -> bool:
        """Whether losers leave, so that there is a bracket with a final, and no points."""

    def bracket_positions(self, starters: int, rounds_played: int) -> dict[int, int]:
        """The table, from the top, at which each seed would play next. Empty with no bracket."""

    def round_count(self, starters: int) -> int:
        """How many rounds are planned. Withdrawals can only make it fewer."""

    def admits_late(self, starters: int, rounds_paired: int) -> bool:
        """Whether a newcomer may still come in for the next round."""

    def pair(self, progress: Progress) -> list[Seats]:
        """The tables of the next round, or none when the tournament is over."""

    def winners(self, outcome: Outcome, rounds_left: int) -> Seats:
        """Who takes a point from a table, or goes on from it."""

    def standings(self, progress: Progress) -> list[Standing]:
        """Everyone, best first. At the end the first is the champion, unless they are out."""


class DuelsForPoints:
    """What the formats in which everyone plays on have in common."""

    table_size = 2
    knocks_out = False

    def bracket_positions(self, starters: int, rounds_played: int) -> dict[int, int]:
        return {}

    def winners(self, outcome: Outcome, rounds_left: int) -> Seats:
        return outcome.ranking[:1]
