"""Buchholz and Sonneborn-Berger by FIDE's tie-break regulations of 2023.

A player's own unplayed round counts as a game against someone with the player's own score.
To their opponents, the rounds a player stayed away for at the end count as draws.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ladder.tournaments.formats.format import Outcome, Progress


class Unplayed(Enum):
    AWARDED = auto()  # a bye from the pairing, or the opponent's forfeit
    FORFEITED = auto()
    AWAY = auto()  # not paired: before joining, after withdrawing, or on request


@dataclass(frozen=True)
class RoundResult:
    """One round on a player's scoresheet: the points, and whom they played or why they did not."""

    points: float
    against: int | Unplayed


Scoresheets = Mapping[int, Sequence[RoundResult]]


class Tiebreaks(NamedTuple):
    buchholz_cut_1: float
    buchholz: float
    sonneborn_berger: float


def scoresheets(progress: Progress) -> dict[int, list[RoundResult]]:
    """Every entrant's scoresheet in a tournament of duels, with a point for a win or a bye."""
    sheets = {
        seed: [RoundResult(0, Unplayed.AWAY)] * len(progress.rounds) for seed in progress.seeds
    }
    for index, outcomes in enumerate(progress.rounds):
        for outcome in outcomes:
            for seed in outcome.seats:
                sheets[seed][index] = _result(seed, outcome)
    return sheets


def _result(seed: int, outcome: Outcome) -> RoundResult:
    if seed not in outcome.ranking:
        return RoundResult(0, Unplayed.FORFEITED)
    if not outcome.was_played:
        return RoundResult(1, Unplayed.AWARDED)
    winner, loser = outcome.ranking
    return RoundResult(1, loser) if seed == winner else RoundResult(0, winner)


def score(sheet: Sequence[RoundResult]) -> float:
    return sum(result.points for result in sheet)


def tiebreaks(seed: int, sheets: Scoresheets) -> Tiebreaks:
    sheet = sheets[seed]
    faced = [
        (
            result,
            _worth(sheets[result.against]) if isinstance(result.against, int) else score(sheet),
        )
        for result in sheet
    ]
    worths = [worth for _, worth in faced]
    voluntary = [
        worth for result, worth in faced if result.against in (Unplayed.FORFEITED, Unplayed.AWAY)
    ]
    return Tiebreaks(
        buchholz_cut_1=sum(worths) - min(voluntary or worths, default=0),
        buchholz=sum(worths),
        sonneborn_berger=sum(result.points * worth for result, worth in faced),
    )


def _worth(sheet: Sequence[RoundResult]) -> float:
    """A player's score as it counts for their opponents."""
    present = len(sheet)
    while present and sheet[present - 1].against is Unplayed.AWAY:
        present -= 1
    return score(sheet[:present]) + (len(sheet) - present) / 2
