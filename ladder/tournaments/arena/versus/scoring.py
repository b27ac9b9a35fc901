"""The score of a match: a pure function of its games. Each win is one point for its side.

Whether a game counts is settled before it is dealt, and no result is taken back. So between equal
players neither the size of a side nor anybody's pausing changes the score that it can expect.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from math import ceil
from typing import NamedTuple

WALKOVER_EVERY = timedelta(minutes=3)
"""About one game. Without walkovers, a side that is ahead could keep its lead by pausing."""
_FEWEST_IN = 2


class Game(NamedTuple):
    """Players are known by their entrants' ids."""

    match_id: int
    players: tuple[int, ...]
    winner: int | None
    """None if it was level or void."""


@dataclass(slots=True)
class Record:
    """Of one player's games that counted."""

    wins: int = 0
    losses: int = 0


@dataclass(frozen=True, slots=True)
class Tally:
    records: Mapping[int, Record]
    at_limit: frozenset[int]
    """The players whose further games are friendlies."""
    friendlies: frozenset[int]
    """By match id."""


class Turnout(NamedTuple):
    """Of a side's players whose games count."""

    entered: int
    present: int


def missing(own: Turnout, rival: Turnout) -> int:
    """How many players a side gives walkovers for. Absences on both sides cancel out.

    Each keeps half as many in as the smaller side has, so the larger one is asked no more.
    """
    quorum = max(_FEWEST_IN, ceil(min(own.entered, rival.entered) / 2))
    own_gap, rival_gap = (max(min(quorum, s.entered) - s.present, 0) for s in (own, rival))
    return max(own_gap - rival_gap, 0) if rival.present else 0


def loss_limit(minutes: int) -> int:
    """The most that one player can cost their side, whether they are outclassed or throw games."""
    return 2 + minutes // 15


def tally(games: Iterable[Game], limit: int) -> Tally:
    """`games` are in the order that they ended."""
    records, at_limit, friendlies = defaultdict[int, Record](Record), set[int](), set[int]()
    for game in games:
        if not at_limit.isdisjoint(game.players):
            friendlies.add(game.match_id)
        elif game.winner is not None:
            (loser,) = (each for each in game.players if each != game.winner)
            records[game.winner].wins += 1
            records[loser].losses += 1
            if records[loser].losses - records[loser].wins >= limit:
                at_limit.add(loser)
    return Tally(dict(records), frozenset(at_limit), frozenset(friendlies))
