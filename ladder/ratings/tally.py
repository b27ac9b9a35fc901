"""One result's effect on a ladder. Live play and a rebuild both come through here."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from ladder.ratings.elo import ELO, START, Elo, score

OPPONENTS_TO_QUALIFY = 5


class Finisher(NamedTuple):
    seat: int
    player_id: int
    place: int
    scored_against: int
    met_before: int = 0

    def is_scored_against(self, seat: int) -> bool:
        return bool(self.scored_against >> seat & 1)


class Computer(NamedTuple):
    """The opponent in a solo game. Its rating never moves."""

    rating: int
    place: int


class Figures(NamedTuple):
    """One player on one ladder."""

    rating: float
    peak: float
    games: int
    played_at: datetime
    first_opponents: tuple[int, ...]
    """Different ones, and no more than it takes to qualify."""


def enter(
    ladder: dict[int, Figures],
    finishers: Sequence[Finisher],
    table_size: int,
    at: datetime,
    elo: Elo = ELO,
    computer: Computer | None = None,
) -> dict[int, tuple[float, float]]:
    """Bring `ladder` up to date. Returns the rating before and after for each player rated."""
    newcomer = Figures(START, START, 0, at, ())
    before = {each.player_id: ladder.get(each.player_id, newcomer) for each in finishers}
    moved = {}
    for finisher in finishers:
        opponents = [other for other in finishers if finisher.is_scored_against(other.seat)]
        old = before[finisher.player_id]
        scores = [(before[o.player_id].rating, score(finisher.place, o.place)) for o in opponents]
        if computer:
            scores.append((computer.rating, score(finisher.place, computer.place)))
        if not scores:
            continue
        rating = old.rating + elo.change(old.rating, old.games, scores, table_size)
        met = old.first_opponents
        if len(met) < OPPONENTS_TO_QUALIFY:
            strangers = (other for other in opponents if not finisher.met_before >> other.seat & 1)
            new = (other.player_id for other in strangers if other.player_id not in met)
            met = (*met, *new)[:OPPONENTS_TO_QUALIFY]
        ladder[finisher.player_id] = Figures(rating, max(old.peak, rating), old.games + 1, at, met)
        moved[finisher.player_id] = old.rating, rating
    return moved
