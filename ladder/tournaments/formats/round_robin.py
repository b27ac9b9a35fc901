"""Everyone meets everyone once, in the order of the Berger tables."""

from dataclasses import dataclass

from ladder.tournaments.formats.format import DuelsForPoints, Progress, Seats, Standing
from ladder.tournaments.formats.tiebreaks import RoundResult, Unplayed, score, scoresheets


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

    def standings(self, progress: Progress) -> list[Standing]:
        """Ties go by the games among the tied, then by Sonneborn-Berger."""
        sheets = scoresheets(progress)
        if progress.starters % 2:
            # A walkover is worth a point, but the rest that everyone gets is not.
            for index in range(len(progress.rounds)):
                (resting,) = berger_round(progress.starters, index)[0]
                sheets[resting][index] = RoundResult(0, Unplayed.AWAY)
        points = {seed: score(sheet) for seed, sheet in sheets.items()}
        rows = []
        for seed, sheet in sheets.items():
            beaten = [
                points[result.against]
                for result in sheet
                if result.points and isinstance(result.against, int)
            ]
            ties = (beaten.count(points[seed]), sum(beaten))
            rows.append(Standing(seed, points[seed], ties, out=seed in progress.withdrawn))
        return sorted(rows, key=Standing.sort_key)
