"""A league's round robin: divisions of neighbouring seeds, which each play among themselves."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import ceil

from ladder.tournaments.formats.format import (
    MOST_ENTRANTS,
    DuelsForPoints,
    NoGame,
    Position,
    Progress,
    Seats,
    Standing,
    Tiebreak,
)
from ladder.tournaments.formats.ranking import ranked
from ladder.tournaments.formats.round_robin import RoundRobin, berger_round

_FEWEST_TO_MOVE_TWO = 6
_ONCE_ROUND = RoundRobin()


@dataclass(frozen=True)
class Divisions(DuelsForPoints):
    """Everyone meets the rest of their division as many whole times as `rounds` hold."""

    rounds: int
    most_entrants = MOST_ENTRANTS

    def split(self, starters: int) -> list[range]:
        """The seeds of each division, from the top. They are as few and as even as can be."""
        largest = min(self.rounds + self.rounds % 2, _ONCE_ROUND.most_entrants)
        count = ceil(starters / largest)
        sizes = (starters // count + (index < starters % count) for index in range(count))
        return [range(*bounds) for bounds in pairwise(accumulate(sizes, initial=1))]

    def round_count(self, starters: int) -> int:
        cycle = _ONCE_ROUND.round_count(len(self.split(starters)[0]))
        return self.rounds - self.rounds % cycle

    def admits_late(self, starters: int, rounds_paired: int) -> bool:
        return False

    def pair(self, progress: Progress) -> list[Seats]:
        """A fixture against someone who has left stays, as a walkover."""
        if len(progress.active) < 2:
            return []
        tables = self._tables(progress.starters, len(progress.rounds))
        return [seats for seats in tables if not progress.withdrawn.issuperset(seats)]

    def why_alone(self, seed: int, starters: int, round_number: int) -> NoGame:
        return NoGame.REST

    def plays_again(self, seed: int, position: Position) -> bool:
        return any(
            seed in seats and len(seats) == 2 and position.withdrawn.isdisjoint(seats)
            for index in range(position.round_number, self.round_count(position.starters))
            for seats in self._tables(position.starters, index)
        )

    def standings(self, progress: Progress) -> list[Standing]:
        """Division by division. A walkover counts as a win over the opponent who was due."""
        beaten: dict[int, list[int]] = defaultdict(list)
        for outcome in (outcome for outcomes in progress.rounds for outcome in outcomes):
            for winner in outcome.scorers:
                beaten[winner] += [seed for seed in outcome.seats if seed != winner]
        tables = [
            ranked(
                (
                    Standing(seed, len(beaten[seed]), seed in progress.withdrawn, division=number)
                    for seed in seeds
                ),
                {
                    Tiebreak.MUTUAL_GAMES: lambda seed, tied: sum(s in tied for s in beaten[seed]),
                    Tiebreak.SONNEBORN_BERGER: lambda seed, _: sum(
                        len(beaten[each]) for each in beaten[seed]
                    ),
                },
            )
            for number, seeds in enumerate(self.split(progress.starters), start=1)
        ]
        for upper, lower in pairwise(tables):
            for index in range(2 if len(lower) >= _FEWEST_TO_MOVE_TWO else 1):
                if lower[index].points and not lower[index].withdrawn:
                    lower[index] = replace(lower[index], moves=-1)
                    upper[-1 - index] = replace(upper[-1 - index], moves=1)
        return [row for table in tables for row in table]

    def _tables(self, starters: int, index: int) -> list[Seats]:
        """Of round `index`, from 0. A smaller division may have finished by then."""
        divisions = self.split(starters)
        meetings = self.rounds // _ONCE_ROUND.round_count(len(divisions[0]))
        return [
            tuple(seeds[seat - 1] for seat in (seats[::-1] if index // cycle % 2 else seats))
            for seeds in divisions
            if index < meetings * (cycle := _ONCE_ROUND.round_count(len(seeds)))
            for seats in berger_round(len(seeds), index % cycle)
        ]


def next_order(standings: Sequence[Standing]) -> list[Standing]:
    """As the next league takes them, the promoted and the relegated having swapped."""
    return sorted(standings, key=lambda row: (row.division + row.moves, -row.moves))


def with_promotions_kept(
    order: Sequence[int], promised: Mapping[int, int], divisions: Sequence[range]
) -> list[int]:
    """Other numbers of players make other divisions, and the promoted must still reach theirs.

    `promised` is the division of each of the promoted. They take its last places if need be.
    """
    kept: list[int] = []
    for number, seeds in enumerate(divisions, start=1):
        left = [each for each in order if each not in kept]
        chosen = sorted(left, key=lambda each: promised.get(each) != number)[: len(seeds)]
        kept += [each for each in left if each in chosen]
    return kept
