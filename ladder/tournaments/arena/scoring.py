"""An arena's points and places: pure functions of the games played. Nothing else stores them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum, auto

from ladder.tournaments.formats.format import Standing, Tiebreak
from ladder.tournaments.formats.ranking import ranked

WINS_TO_DOUBLE = 2


class Verdict(StrEnum):
    WON = auto()
    LEVEL = auto()
    LOST = auto()
    UNEARNED = auto()
    """Won or level, in a game that did not count. It leaves the points and the streak alone."""
    UNPLAYED = auto()
    """They never moved, or the game was void."""


_POINTS = {Verdict.WON: 2, Verdict.LEVEL: 1}


@dataclass(frozen=True, slots=True)
class Score:
    points: int = 0
    wins: int = 0
    games: int = 0
    streak: int = 0
    gained: int = 0
    """By the last game."""
    reached_at: datetime | None = None

    @property
    def doubles_next(self) -> bool:
        return self.streak >= WINS_TO_DOUBLE

    def after(self, verdict: Verdict, at: datetime) -> "Score":
        if verdict is Verdict.UNEARNED:
            return replace(self, games=self.games + 1, gained=0)
        gained = _POINTS.get(verdict, 0) * (2 if self.doubles_next else 1)
        won = verdict is Verdict.WON
        return Score(
            points=self.points + gained,
            wins=self.wins + won,
            games=self.games + (verdict is not Verdict.UNPLAYED),
            streak=self.streak + 1 if won else 0,
            gained=gained,
            reached_at=at if gained else self.reached_at,
        )


def tally(games: Iterable[tuple[int, Verdict, datetime]]) -> dict[int, Score]:
    """By seed. `games` are in the order that they ended."""
    scores: dict[int, Score] = {}
    for seed, verdict, at in games:
        scores[seed] = scores.get(seed, Score()).after(verdict, at)
    return scores


def standings(scores: Mapping[int, Score], withdrawn: Collection[int]) -> list[Standing]:
    """Of those who have played a game, best first. Nobody is champion with no points."""

    def earliness(seed: int, _tied: Collection[int]) -> float:
        reached_at = scores[seed].reached_at
        return -reached_at.timestamp() if reached_at else 0

    rows = (
        Standing(seed, score.points, withdrawn=seed in withdrawn)
        for seed, score in scores.items()
        if score.games
    )
    tiebreaks = {Tiebreak.WINS: lambda seed, _: scores[seed].wins, Tiebreak.FIRST_THERE: earliness}
    return [replace(row, knocked_out=not row.points) for row in ranked(rows, tiebreaks)]
