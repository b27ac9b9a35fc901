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
class Entry:
    """One round on a player's card: the points, and whom they played or why they did not."""

    points: float
    against: int | Unplayed


Cards = Mapping[int, Sequence[Entry]]


class Tiebreaks(NamedTuple):
    buchholz_cut_1: float
    buchholz: float
    sonneborn_berger: float


def cards_of(progress: Progress) -> dict[int, list[Entry]]:
    """Every entrant's card in a tournament of duels, with a point for a win or a bye."""
    cards = {seed: [Entry(0, Unplayed.AWAY)] * len(progress.rounds) for seed in progress.seeds}
    for index, outcomes in enumerate(progress.rounds):
        for outcome in outcomes:
            for seed in outcome.seats:
                cards[seed][index] = _entry(seed, outcome)
    return cards


def _entry(seed: int, outcome: Outcome) -> Entry:
    if seed not in outcome.ranking:
        return Entry(0, Unplayed.FORFEITED)
    if not outcome.was_played:
        return Entry(1, Unplayed.AWARDED)
    winner, loser = outcome.ranking
    return Entry(1, loser) if seed == winner else Entry(0, winner)


def score(card: Sequence[Entry]) -> float:
    return sum(entry.points for entry in card)


def tiebreaks(seed: int, cards: Cards) -> Tiebreaks:
    card = cards[seed]
    faced = [
        (entry, _worth(cards[entry.against]) if isinstance(entry.against, int) else score(card))
        for entry in card
    ]
    worths = [worth for _, worth in faced]
    voluntary = [
        worth for entry, worth in faced if entry.against in (Unplayed.FORFEITED, Unplayed.AWAY)
    ]
    return Tiebreaks(
        buchholz_cut_1=sum(worths) - min(voluntary or worths, default=0),
        buchholz=sum(worths),
        sonneborn_berger=sum(entry.points * worth for entry, worth in faced),
    )


def _worth(card: Sequence[Entry]) -> float:
    """A player's score as it counts for their opponents."""
    present = len(card)
    while present and card[present - 1].against is Unplayed.AWAY:
        present -= 1
    return score(card[:present]) + (len(card) - present) / 2
