"""What every format is given and what it answers. Entrants are known by seed, 1 the strongest."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Protocol

MOST_ENTRANTS = 256

# The seeds at one table. A table of one is a bye.
Seats = tuple[int, ...]


class Tiebreak(StrEnum):
    MUTUAL_GAMES = auto()
    BUCHHOLZ_CUT_1 = auto()
    BUCHHOLZ = auto()
    SONNEBORN_BERGER = auto()
    PLACE_AT_TABLE = auto()
    WINS = auto()
    FIRST_THERE = auto()
    SEED = auto()


class NoGame(StrEnum):
    """Why a player is alone at a table."""

    BYE = auto()
    """The numbers are uneven, and it counts as a win."""
    REST = auto()
    """Everyone sits out once, for nothing."""
    WALKOVER = auto()
    """The opponent is out of the tournament."""


class EarlyEnd(StrEnum):
    TOO_FEW_LEFT = auto()
    NO_NEW_OPPONENTS = auto()


@dataclass(frozen=True)
class Outcome:
    """How a table ended: `ranking` is those who played, best first; the others forfeited."""

    seats: Seats
    ranking: Seats
    is_void: bool = False
    """The bot lost the game's data. All get the point, and a knockout goes by `ranking`."""

    @property
    def was_played(self) -> bool:
        return len(self.ranking) > 1 and not self.is_void

    @property
    def scorers(self) -> Seats:
        return self.ranking if self.is_void else self.ranking[:1]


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
    """`points` are rounds survived in a knockout."""

    seed: int
    points: float
    withdrawn: bool = False
    knocked_out: bool = False
    buchholz_cut_1: float | None = None
    above_next_by: Tiebreak | None = None
    """None unless the next in the standings has as many points."""
    division: int = 1
    moves: int = 0
    """To the next league's division: -1 is up, and 1 is down."""

    @property
    def out(self) -> bool:
        return self.withdrawn or self.knocked_out


@dataclass(frozen=True)
class Position:
    """Where one entrant stands during a round."""

    starters: int
    round_number: int
    withdrawn: frozenset[int]
    last_outcome: Outcome | None
    """Of their latest table, if that is decided."""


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

    def why_alone(self, seed: int, starters: int, round_number: int) -> NoGame:
        """Of a seed that `pair` put at a table of one."""

    def plays_again(self, seed: int, position: Position) -> bool:
        """Whether a later round than the present one may have a game for this seed."""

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
        return outcome.scorers


def early_end(standings: Sequence[Standing], rounds_played: int, planned: int) -> EarlyEnd | None:
    """Why a tournament that is over had fewer rounds than planned."""
    if rounds_played == planned:
        return None
    still_in = sum(not row.out for row in standings)
    return EarlyEnd.TOO_FEW_LEFT if still_in < 2 else EarlyEnd.NO_NEW_OPPONENTS
