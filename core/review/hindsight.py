"""Whether a deal could have been won: it is played again, with `medium` in every seat.

This is the one part of a review that uses the real cards, and it judges no move.
"""

from random import Random

from core.computer.hard import Rollouts
from core.state import State

REPLAYS = 50
_MOST_MOVES = 400


def wins_on_replay(start: State, seat: int) -> int:
    """How many of the replays this seat wins. They differ because rivals sometimes stray."""
    rollouts, rng, wins = Rollouts(seat), Random("hindsight"), 0
    for _ in range(REPLAYS):
        state = start.copy()
        rollouts.play_on(state, [rng.random() for _ in range(_MOST_MOVES)], _MOST_MOVES)
        wins += state.places[seat] == 1
    return wins
