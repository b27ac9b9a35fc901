"""Everyone meets everyone once, in the order of the Berger tables."""

from dataclasses import dataclass

from ladder.tournaments.formats.format import (
    DuelsForPoints,
    NoGame,
    Position,
    Progress,
    Seats,
    Standing,
    Tiebreak,
)
from ladder.tournaments.formats.ranking import ranked


def berger_round(entrants: int, index: int) -> list[Seats]:
    """Round `index`, from 0. With an odd number, the first table is the player who rests."""
    ring = entrants - 1 + entrants % 2
    pivot = index * (ring + 1) // 2

    def seed(offset: int) -> int:
        return (pivot + offset) % ring + 1

    first: Seats = (seed(0),)
    if entrants > ring:
        first = (entrants, seed(0)) if index % 2 else (seed(0), entrants)
    return [first, *((seed(step), seed(-step)) for step in range(1, ring // 2 + 1))]


@dataclass(frozen=True)
class RoundRobin(DuelsForPoints):
    most_entrants = 12

    def round_count(self, starters: int) -> int:
        return starters - 1 + starters % 2

    def admits_late(self, starters: int, rounds_paired: int) -> bool:
        return False

    def pair(self, progress: Progress) -> list[Seats]:
        if len(progress.rounds) >= self.round_count(progress.starters) or len(progress.active) < 2:
            return []
        tables = (
            tuple(seed for seed in seats if seed not in progress.withdrawn)
            for seats in berger_round(progress.starters, len(progress.rounds))
        )
        return [seats for seats in tables if seats]

    def why_alone(self, seed: int, starters: int, round_number: int) -> NoGame:
        rests = (seed,) in berger_round(starters, round_number - 1)
        return NoGame.REST if rests else NoGame.WALKOVER

    def plays_again(self, seed: int, position: Position) -> bool:
        return any(
            seed in seats and len(seats) == 2 and position.withdrawn.isdisjoint(seats)
            for index in range(position.round_number, self.round_count(position.starters))
            for seats in berger_round(position.starters, index)
        )

    def standings(self, progress: Progress) -> list[Standing]:
        """As in FIDE's round robins, a walkover counts as a win over the opponent who was due."""
        beaten: dict[int, set[int]] = {seed: set() for seed in progress.seeds}
        for index, outcomes in enumerate(progress.rounds):
            winners = {seed for outcome in outcomes for seed in outcome.scorers}
            for seats in berger_round(progress.starters, index):
                for winner in winners.intersection(seats):
                    beaten[winner] |= set(seats) - {winner}
        points = {seed: len(losers) for seed, losers in beaten.items()}
        return ranked(
            (Standing(seed, points[seed], seed in progress.withdrawn) for seed in progress.seeds),
            {
                Tiebreak.MUTUAL_GAMES: lambda seed, tied: len(beaten[seed].intersection(tied)),
                Tiebreak.SONNEBORN_BERGER: lambda seed, _: sum(points[s] for s in beaten[seed]),
            },
        )
