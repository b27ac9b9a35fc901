"""Trying moves out on guesses at the cards that a player could not see."""

from collections.abc import Iterator
from math import exp, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from core.computer.deals import deals
from core.computer.hard import MAX_ROLLOUT, Rollouts
from core.computer.medium import next_player
from core.computer.prospects import prospects, strength
from core.engine import perform
from core.moves import Catch, TurnMove
from core.state import State
from core.views import PlayerView

HORIZON = 6
"""Beyond the search's, so that a verdict does not rest on the blind spots of one depth."""


class Guess(NamedTuple):
    """A position and the luck to play it on with. Moves are compared on the same guesses."""

    deal: State
    luck: list[float]


class Value(NamedTuple):
    chance: float
    """Of the best place that is still free: at first, of winning the hand."""
    standing: float
    """What `hard` plays for, in which the lower places and a series' points count too."""


class Estimate(NamedTuple):
    mean: float
    error: float
    """One standard error."""


class Trials:
    def __init__(self, view: PlayerView, rng: Random) -> None:
        self._view = view
        self._rng = rng
        self._deals = deals(view, rng)
        self.rollouts = Rollouts(view.seat)

    def guesses(self, count: int) -> Iterator[Guess]:
        """Fresh ones at every call."""
        for _ in range(count):
            yield Guess(next(self._deals), [self._rng.random() for _ in range(MAX_ROLLOUT)])

    def after(self, guess: Guess, move: TurnMove) -> State:
        state = guess.deal.copy()
        perform(state, self._view.seat, move)
        return state

    def value(self, guess: Guess, move: TurnMove, *, is_caught: bool = False) -> Value:
        state, seat = self.after(guess, move), self._view.seat
        if is_caught and seat in state.exposed:
            perform(state, next_player(state.places, seat, 1), Catch(seat))
        self.rollouts.play_on(state, guess.luck, HORIZON)
        rivals = [s for s, place in enumerate(guess.deal.places) if place is None and s != seat]
        return Value(_chance(state, seat, rivals), prospects(state, seat))


def estimate(samples: list[float], doubt: float) -> Estimate:
    """One imagined sample, `doubt` off the mean, keeps like results from passing for certainty."""
    mean = fmean(samples)
    spread = sum([(sample - mean) ** 2 for sample in samples]) + doubt**2
    return Estimate(mean, sqrt(spread) / len(samples))


def _chance(state: State, seat: int, rivals: list[int]) -> float:
    """That this player finishes ahead of all these rivals."""
    own = state.places[seat]
    placed = [place for rival in rivals if (place := state.places[rival]) is not None]
    if placed or own is not None:
        is_best = own is not None and all(own <= place for place in placed)
        return 1 / (1 + placed.count(own or 0)) if is_best else 0.0
    own_strength = strength(state, seat)
    return 1 / (1 + sum([exp(strength(state, rival) - own_strength) for rival in rivals]))
