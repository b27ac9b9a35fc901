"""A move to suggest, and why."""

from random import Random
from typing import NamedTuple

from core.computer import medium
from core.moves import Play, TurnMove
from core.review.merits import Kind, Merit, merits
from core.views import PlayerView

_MOST_ALTERNATIVES = 3


class Hint(NamedTuple):
    move: TurnMove
    merit: Merit


def explain(view: PlayerView, move: TurnMove, rng: Random) -> Hint:
    """What sets a move apart from the likeliest others, or else from playing nothing."""
    now = medium.situation(view)
    plays = [play for play in medium.ranked(now) if isinstance(play, Play)]
    if not plays:
        return Hint(move, Merit(Kind.NOTHING_FITS))
    others: list[TurnMove] = [play for play in plays if play != move]
    del others[_MOST_ALTERNATIVES:]
    if isinstance(move, Play):
        others.append(medium.decline(now))
    for other in others:
        merit = merits(view, move, other, rng)[0]
        if merit.kind is not Kind.TRIES_BEST:
            break
    # A hint does not name the other move, so a figure for that would be a riddle.
    return Hint(move, merit._replace(shares=merit.shares[:1]))
