"""A seeded bracket of duels or of tables of four, from which the top half go on."""

from dataclasses import dataclass
from itertools import groupby

from ladder.tournaments.formats.format import (
    MOST_ENTRANTS,
    NoGame,
    Outcome,
    Position,
    Progress,
    Seats,
    Standing,
    Tiebreak,
)
from ladder.tournaments.formats.ranking import ranked


def bracket_order(entrants: int) -> list[int]:
    """Seeds from the top of the bracket down. Those above `entrants` are empty chairs."""
    order = [1]
    while len(order) < entrants:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


@dataclass(frozen=True)
class Knockout:
    table_size: int
    most_entrants = MOST_ENTRANTS
    knocks_out = True

    def round_count(self, starters: int) -> int:
        return ((starters - 1) // self.table_size).bit_length() + 1

    def admits_late(self, starters: int, rounds_paired: int) -> bool:
        return False

    def pair(self, progress: Progress) -> list[Seats]:
        alive = self._alive(progress)
        if len(alive) < 2:
            return []
        position = self.bracket_positions(progress.starters, len(progress.rounds))
        in_order = sorted(alive, key=lambda seed: (position[seed], seed))
        return [tuple(seats) for _, seats in groupby(in_order, key=position.__getitem__)]

    def bracket_positions(self, starters: int, rounds_played: int) -> dict[int, int]:
        width = self.table_size << rounds_played
        return {seed: line // width for line, seed in enumerate(bracket_order(starters))}

    def why_alone(self, seed: int, starters: int, round_number: int) -> NoGame:
        return NoGame.BYE if round_number == 1 else NoGame.WALKOVER

    def plays_again(self, seed: int, position: Position) -> bool:
        rounds_left = self.round_count(position.starters) - position.round_number
        outcome = position.last_outcome
        return rounds_left > 0 and (outcome is None or seed in self.winners(outcome, rounds_left))

    def winners(self, outcome: Outcome, rounds_left: int) -> Seats:
        """The top half of the table, rounded up; from the final, the winner alone."""
        return outcome.ranking[: (len(outcome.seats) + 1) // 2 if rounds_left else 1]

    def standings(self, progress: Progress) -> list[Standing]:
        survived = self._rounds_survived(progress)
        # Among those who went out in one round, a better place at the table ranks higher.
        place = dict.fromkeys(progress.seeds, self.table_size) | {
            seed: outcome.ranking.index(seed) if seed in outcome.ranking else self.table_size
            for outcomes in progress.rounds
            for outcome in outcomes
            for seed in outcome.seats
        }
        rows = [
            Standing(
                seed,
                survived[seed],
                withdrawn=seed in progress.withdrawn,
                knocked_out=survived[seed] < len(progress.rounds),
            )
            for seed in progress.seeds
        ]
        return ranked(rows, {Tiebreak.PLACE_AT_TABLE: lambda seed, _: -place[seed]})

    def _rounds_survived(self, progress: Progress) -> dict[int, int]:
        survived = dict.fromkeys(progress.seeds, 0)
        planned = self.round_count(progress.starters)
        for number, outcomes in enumerate(progress.rounds, start=1):
            for outcome in outcomes:
                survived.update(dict.fromkeys(self.winners(outcome, planned - number), number))
        return survived

    def _alive(self, progress: Progress) -> set[int]:
        survived = self._rounds_survived(progress)
        return {seed for seed in progress.active if survived[seed] == len(progress.rounds)}
